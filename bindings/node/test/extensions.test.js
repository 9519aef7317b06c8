import assert from 'node:assert/strict';
import { AsyncLocalStorage } from 'node:async_hooks';
import { chmodSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { fake, folder, kit, ofType, real, record } from './support.js';

const tool = (name, execute) => ({ name, description: `The ${name} tool`, inputSchema: { type: 'object' }, execute });

test('host tools get their arguments and the very context object', async (t) => {
  const calls = [];
  class Doubler {
    name = 'double';
    description = 'Doubles a number';
    inputSchema = { type: 'object' };
    factor = 2;
    async execute(call) {
      calls.push(call);
      return { content: [{ type: 'text', text: `is ${call.arguments.n * this.factor}` }] };
    }
  }
  const dynamicTools = [new Doubler(), tool('plain', () => 'just text'), tool('broken', () => assert.fail('no luck'))];
  const { surface } = await real(t, { extensions: [{ dynamicTools }], onListenerError() {} });
  const extensionContext = { window: new Map(), open() {} };
  extensionContext.self = extensionContext;
  const { activeConversationId } = await surface.createConversation({}, { extensionContext });
  const conversation = surface.conversation(activeConversationId);

  const { text, turnId } = await conversation.run('scenario:tool:double:{"n":21}');
  assert.match(text, /is 42/);
  assert.deepEqual([calls[0].conversationId, calls[0].turnId], [conversation.id, turnId]);
  assert.equal(calls[0].extensionContext, extensionContext);
  assert.match((await conversation.run('scenario:tool:plain')).text, /just text/);
  const failed = await conversation.run('scenario:tool:broken');
  assert.match(failed.text, /no luck/);
  assert.equal(failed.messages[1].parts.find((part) => part.type === 'tool').status, 'failed');
});

test("a tool's plain data reaches the model as JSON text, and its error reaches the host", async (t) => {
  const errors = [];
  const failure = new Error('no luck');
  const results = { object: { rows: [1, 'é'] }, list: [1, 2], number: 42, lookalike: { content: 'text' } };
  const dynamicTools = [
    ...Object.entries(results).map(([name, result]) => tool(name, () => result)),
    tool('echo', (call) => structuredClone(call)),
    tool('broken', () => Promise.reject(failure)),
    tool('map', () => new Map([[1, 2]])),
  ];
  const { surface } = await real(t, { extensions: [{ dynamicTools }], onListenerError: (error) => errors.push(error) });
  const conversation = await surface.startConversation();
  const answer = async (name) => (await conversation.run(`scenario:tool:${name}`)).text;
  for (const [name, result] of Object.entries(results))
    assert.ok((await answer(name)).includes(JSON.stringify(result)), name);
  assert.match(await answer('echo'), /"name":"echo"/);
  assert.deepEqual(errors, []);
  assert.match(await answer('broken'), /no luck/);
  assert.match(await answer('map'), /Map/);
  assert.equal(errors[0], failure);
  assert.deepEqual([errors.length, errors[1].code], [2, 'invalid_argument']);
});

test('configureConversation runs in order before start, fork and resume', async (t) => {
  const contexts = [];
  const extensions = [
    { configureConversation: (context) => void contexts.push(context) },
    { configureConversation: async () => ({ developerInstructions: 'First rule.' }) },
    { configureConversation: () => ({ developerInstructions: 'Second rule.' }) },
  ];
  const { surface, lab } = await real(t, { extensions });
  const [first, second] = [Symbol('first'), () => {}];
  const conversation = await surface.startConversation({ threadSource: 'test', extensionContext: first });
  await conversation.run('hello');
  assert.match(await lab.requests(), /First rule\.\\n\\nSecond rule\./);
  await conversation.fork({}, { extensionContext: second });
  surface.forgetConversation(conversation.id);
  await conversation.load({ extensionContext: second });
  surface.forgetConversation(conversation.id);
  await conversation.load();

  assert.deepEqual(
    contexts.map((context) => [context.operation, context.extensionContext]),
    [
      ['start', first],
      ['start', second],
      ['resume', second],
      ['resume', undefined],
    ],
  );
  assert.equal(contexts[0].createOptions.threadSource, 'test');
  assert.equal(contexts[2].conversationId, conversation.id);
});

test('a configurer that waits for its own conversation is refused, and another caller is not', async (t) => {
  let calls;
  const configureConversation = async ({ conversationId }) => {
    if (!conversationId) return;
    await null;
    const own = surface.conversation(conversationId);
    calls = await Promise.allSettled([own.readHistory(), own.stream('never').result()]);
  };
  const surface = await fake(t, { extensions: [{ configureConversation }] });
  const conversation = surface.conversation('history-1');
  const [, result] = await Promise.all([conversation.load(), conversation.run('hello')]);
  assert.deepEqual([result.text, ...calls.map(({ reason }) => reason.code)], ['OK.', 'invalid_state', 'invalid_state']);
});

test('a conversation has its tools and its very context again after unarchiving', async (t) => {
  const [{ surface }, extensionContext, seen] = [await real(t), Symbol('mine'), []];
  const tools = [tool('own', (call) => String(seen.push(call.extensionContext)))];
  const conversation = await surface.startConversation({ tools, extensionContext });
  await conversation.run('hello');
  await surface.archiveConversation(conversation.id);
  await surface.unarchiveConversation(conversation.id);
  await conversation.run('scenario:tool:own');
  assert.deepEqual(seen, [extensionContext]);
});

test('a configurer that throws fails the action', async (t) => {
  const surface = await fake(t, { extensions: [{ configureConversation: () => assert.fail('not today') }] });
  await assert.rejects(surface.createConversation(), { code: 'callback_failed', message: /not today/ });
});

test('onUnknownNotification gets a method from a later server', { skip: process.platform === 'win32' }, async (t) => {
  const command = join(folder(t), 'codex');
  writeFileSync(command, `#!/bin/sh\necho '{"method":"future/news","params":{"n":1}}'\nexec "$KIT" "$@"\n`);
  chmodSync(command, 0o755);
  const unknown = [];
  const onUnknownNotification = (notification) => unknown.push(notification);
  await (await fake(t, { transport: { command, env: { KIT: kit } }, onUnknownNotification })).connect();
  assert.deepEqual(unknown, [{ method: 'future/news', params: { n: 1 } }]);
});

test('a handler runs in the async context of its run, and a tool in that of no caller', async (t) => {
  const user = new AsyncLocalStorage();
  const seen = [];
  const who = tool('who', () => String(seen.push(user.getStore())));
  const { surface } = await real(t, { extensions: [{ dynamicTools: [who] }] });
  const conversation = await user.run('first', () => surface.startConversation());
  await user.run('second', () => conversation.run('scenario:tool:who'));
  const onApproval = () => seen.push(user.getStore()) && 'deny';
  await user.run('third', () => conversation.run('scenario:approval', { onApproval }));
  assert.deepEqual(seen, [undefined, 'third']);
});

test('an answer that is no decision denies, and is reported', async (t) => {
  const errors = [];
  const { surface } = await real(t, { onListenerError: (error) => errors.push(error.message) });
  const conversation = await surface.startConversation();
  const events = record(surface);
  await conversation.run('scenario:approval', { onApproval: () => true });
  assert.match(errors.join(), /`onApproval` returned true/);
  assert.equal(ofType(events, 'approval.resolved')[0].payload.decision, 'deny');
  assert.ok(ofType(events, 'surface.diagnostic').some((event) => event.payload.code === 'handler_failed'));
});
