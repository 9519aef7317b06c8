import assert from 'node:assert/strict';
import { delimiter, dirname, join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import * as sdk from 'codex-surface';
import { collect, fake, folder, kit } from './support.js';

const naming = (name) => ({ name: 'CodexSurfaceError', code: 'invalid_argument', message: new RegExp(name) });
const tool = { name: 'a', description: 'A tool', inputSchema: {}, execute: () => '' };

test('a wrong or misspelt surface option throws an error that names it', () => {
  const cases = [
    ['options', 'fast'],
    ['cwdd', { cwdd: '.' }],
    ['conversationLimit', { conversationLimit: 'many' }],
    ['conversationLimit', { conversationLimit: Number.NaN }],
    ['approvalPreset', { approvalPreset: 'always' }],
    ['codexHome', { codexHome: 'relative' }],
    ['transport', { transport: 'stdio' }],
    ['comand', { transport: { comand: 'codex' } }],
    ['onStdErr', { transport: { onStdErr() {} } }],
    ['onExit', { transport: { onExit: true } }],
    ['env', { transport: { env: new Map() } }],
    ['onError', { onError() {} }],
    ['onListenerError', { onListenerError: 'log' }],
    ['extensions', { extensions: {} }],
    ['dynamicTool', { extensions: [{ dynamicTool: [] }] }],
    ['execute', { extensions: [{ dynamicTools: [{ ...tool, execute: undefined }] }] }],
    ['schema', { extensions: [{ dynamicTools: [{ ...tool, schema: {} }] }] }],
  ];
  for (const [name, options] of cases) assert.throws(() => sdk.createCodexSurface(options), naming(name), name);
});

test('a wrong argument rejects with an error that names it, and sends nothing', async (t) => {
  const surface = await fake(t);
  const conversation = await surface.startConversation();
  const circular = {};
  circular.self = circular;
  const cases = [
    ['prompt', () => conversation.sendMessage(' ')],
    ['prompt', () => conversation.sendMessage(7)],
    ['prompt', () => conversation.run()],
    ['prompt', () => collect(conversation.stream(''))],
    ['modle', () => conversation.run('hi', { modle: 'x' })],
    ['modle', () => collect(conversation.stream('hi', { modle: 'x' }))],
    ['onApprove', () => conversation.run('hi', { onApprove() {} })],
    ['signal', () => conversation.run('hi', { signal: true })],
    ['signal', () => conversation.sendMessage('hi', { signal: AbortSignal.abort() })],
    ['AbortSignal', () => conversation.run('hi', new AbortController().signal)],
    ['Promise', () => surface.startConversation(Promise.resolve({}))],
    ['circular', () => conversation.sendMessage('hi', { outputSchema: circular })],
    ['tokenBudget', () => conversation.setGoal('win', 5n)],
    ['decision', () => conversation.resolveApproval('id', 'yes')],
    ['mcpServer', () => surface.createConversation({}, { mcpServer: [] })],
    ['options', () => surface.createConversation('fast', {})],
  ];
  for (const [name, call] of cases) await assert.rejects(call, naming(name), name);
  for (const id of ['', ' ', 7, undefined]) assert.throws(() => surface.conversation(id), naming('conversationId'));
  assert.throws(() => surface.onEvent('listener'), naming('listener'));
  assert.throws(() => surface.events({ sginal: null }), naming('sginal'));
  assert.deepEqual((await conversation.load()).messages, []);
});

test('an error does not quote text that was given in place of an object', async (t) => {
  const surface = await fake(t);
  await assert.rejects(
    surface.readRemoteControlPairingStatus('the-code'),
    (error) => !error.message.includes('the-code'),
  );
  assert.throws(
    () => sdk.createCodexSurface({ transport: { env: 'KEY=the-key' } }),
    /env: invalid type: string, expected/,
  );
});

test('a file URL stands for its path', async (t) => {
  const cwd = folder(t);
  const conversation = await (await fake(t)).startConversation({ cwd: pathToFileURL(cwd) });
  assert.equal(conversation.getSnapshot().conversations[0].cwd, cwd);
});

test('a closed surface is idle', async (t) => {
  const surface = await fake(t);
  await surface.connect();
  await Promise.all([surface.close(), surface.close()]);
  assert.equal(surface.getSnapshot().status, 'idle');
});

test('a missing codex gives an error that says how to install it', async (t) => {
  const command = join(folder(t), 'codex');
  const surface = new sdk.CodexSurface({ transport: { command } });
  await assert.rejects(surface.connect(), { code: 'codex_not_found', message: /npm install -g @openai\/codex/ });
  assert.equal(sdk.discoverCodexExecutable({ command }), null);
  assert.throws(() => sdk.resolveCodexRuntime({ command }), { code: 'codex_not_found' });
});

test('discovery tells the command and the PATH that a surface would use', (t) => {
  const first = folder(t);
  const env = { PATH: [first, dirname(process.execPath)].join(delimiter), EXTRA: 'kept' };
  assert.equal(sdk.discoverCodexExecutable(), process.env.CODEX_BIN);
  const entries = sdk.codexRuntimePathEntries({ env });
  assert.ok(entries.includes(first));
  const runtime = sdk.resolveCodexRuntime({ command: kit, env, onExit() {} });
  assert.deepEqual([runtime.command, runtime.env.PATH, runtime.env.EXTRA], [kit, entries.join(delimiter), 'kept']);
  assert.deepEqual(sdk.withCodexRuntimePath(env), runtime.env);
});
