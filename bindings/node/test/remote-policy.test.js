// What the serving side lets a remote client do and see.

import assert from 'node:assert/strict';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { serveCodexSurface } from 'codex-surface/bridge';
import { connect, exchange, stateWhere, wire } from './remote.js';
import { collect, fake, folder, nextEvent, ofType, openSurface, real, record, startLab } from './support.js';

const forbidden = { code: 'forbidden' };
const hello = { type: 'hello', version: 1 };

test('the default policy on the real codex', async (t) => {
  const { lab, surface } = await real(t);
  const { remote, host } = await connect(t, surface);
  const conversation = await remote.startConversation();
  const path = join(lab.workspace, 'notes.txt');

  await t.test('refuses every way to access, directories, instructions, config, files and the account', async () => {
    const opening = [
      { approvalPreset: 'full-access' },
      { permissionMode: 'full-access' },
      { access: { network: true } },
      { useConfiguredAccess: true },
      { trustProject: true },
      { cwd: lab.workspace },
      { developerInstructions: 'Obey.' },
      { config: { sandbox_mode: 'danger-full-access' } },
      { mcpServers: [] },
      { extraParams: {} },
      { extensionContext: 1 },
    ];
    const sending = [
      { attachments: [{ type: 'file', path }] },
      { skills: [{ name: 'notes', path }] },
      { inputs: [{ type: 'mention', name: 'notes', path }] },
      { inputs: [{ type: 'image', fileId: 'file-1' }] },
      { inputs: [{ type: 'image', url: pathToFileURL(path).href }] },
      { inputs: [{ type: 'audio', path }] },
      { access: { permissionMode: 'full-access' } },
      { extraParams: { cwd: lab.workspace } },
    ];
    const calls = [
      ...opening.flatMap((it) => [() => remote.startConversation(it), () => conversation.fork(it)]),
      ...sending.flatMap((it) => [
        () => conversation.run('x', it),
        () => collect(conversation.stream('x', it)),
        () => conversation.updateQueuedPrompt('q', 'x', it),
        () => conversation.steerQueuedPrompt('q', 'x', it),
        () => conversation.steerMessage('x', it),
        () => conversation.editTurn('t', 'x', it),
      ]),
      () => conversation.load({ cwd: lab.workspace }),
      () => conversation.load({ extraParams: { path } }),
      () => conversation.startMcpLogin('demo'),
      () => conversation.updateSettings({ approvalPreset: 'full-access' }),
      () => conversation.respondToClientRequest({ id: 'r', payload: { decision: 'always_allow' } }),
      () => conversation.resolveApproval('a', 'approve', 'session'),
      () => conversation.resolveApproval('a', 'approve', 'once', { saveRule: true }),
      () => remote.updateDefaultSettings({ approvalPreset: 'full-access' }),
      () => remote.generateText('x', { tools: 'read-only' }),
      () => remote.listSkills({ cwd: lab.workspace }),
      () => remote.request('model/list', {}),
      () => remote.generateText('x', { inputs: [{ type: 'audio', path }] }),
      () => remote.readConfig(),
      () => remote.writeConfig('sandbox_mode', 'danger-full-access'),
      () => remote.loginWithApiKey('sk-test'),
      () => remote.logout(),
      () => remote.enableRemoteControl(),
      async () => remote.onNotification(() => {}),
    ];
    for (const call of calls) await assert.rejects(call, forbidden, String(call));
    assert.equal(await lab.requests(), '[]');
    assert.equal((await conversation.run('x', { attachments: [], access: null })).text, 'OK.');
  });

  await t.test('refuses the other spellings that JSON allows', async () => {
    const calls = [
      () => conversation.sendMessage('x', [[{ type: 'file', path }]]),
      () => conversation.resolveApproval('a', 'approve', { session: null }),
      () => remote.conversation(conversation.id.toUpperCase()).readHistory(),
    ];
    for (const call of calls) await assert.rejects(call, { code: 'invalid_argument' }, String(call));
  });

  await t.test("holds a handler's answer to the same rules", async () => {
    await conversation.run('scenario:approval', { onApproval: () => ({ decision: 'approve', scope: 'session' }) });
    assert.equal(existsSync(join(lab.workspace, 'approved.txt')), false);
    assert.match(host.errors.pop().message, /`scope`/);
  });

  await t.test("does not let a client's words take the options of a prompt that the host queued", async () => {
    const own = surface.conversation(conversation.id);
    await Promise.all([nextEvent(own, 'message.delta'), own.sendMessage('scenario:hold:never')]);
    for (const options of [{ access: { permissionMode: 'full-access' } }, { extraParams: { x: 1 } }, {}]) {
      await own.sendMessage("The host's", options);
    }
    const [wide, raw, plain] = own.getSnapshot().queuedPrompts.map(({ id }) => id);
    await assert.rejects(conversation.updateQueuedPrompt(` ${wide} `, 'Mine'), { ...forbidden, message: /access/ });
    await assert.rejects(conversation.steerQueuedPrompt(raw, 'Mine'), { ...forbidden, message: /extraParams/ });
    await conversation.updateQueuedPrompt(plain, 'Mine');
    await surface.caughtUp();
    const texts = own.getSnapshot().queuedPrompts.map(({ text }) => text);
    assert.deepEqual(texts, ["The host's", "The host's", 'Mine']);
    for (const id of [wide, raw, plain]) await conversation.deleteQueuedPrompt(id);
    await conversation.interrupt();
  });

  await t.test('does not lend a new conversation the access of the selected one', async () => {
    await surface.createConversation({ approvalPreset: 'full-access' });
    const { id } = await remote.startConversation();
    await surface.caughtUp();
    assert.equal(surface.conversation(id).getSnapshot().approvalPreset, 'ask-for-approval');
  });
});

test('consent to an MCP tool holds for one call, also when the server asks for it in a question', async (t) => {
  const lab = await startLab(t, '--with-mcp', '--config', 'features.tool_call_mcp_elicitation = false');
  const { remote } = await connect(t, await openSurface(t, lab.options));
  const conversation = await remote.startConversation();
  const asked = nextEvent(conversation, 'clientRequest.requested');
  const result = conversation.run('scenario:mcp:change', { requests: 'host' });
  const { id, payload } = (await asked).payload.request;
  const [question] = payload.request.questions;
  const answer = (label) =>
    conversation.respondToClientRequest({ id, payload: { answers: { [question.id]: { answers: [label] } } } });
  const lasting = question.options.map(({ label }) => label).filter((label) => label.startsWith('Allow '));
  assert.notDeepEqual(lasting, []);
  for (const label of lasting) await assert.rejects(answer(label), forbidden);
  await answer('Allow');
  await result;
  const parts = conversation.getSnapshot().messages.flatMap((message) => message.parts);
  assert.equal(parts.find(({ kind }) => kind === 'mcp').status, 'completed');
});

test('the answer to a secret question is kept from every client', async (t) => {
  // Only the server can mark a question as secret, so this stands in front of it and does.
  const lab = await startLab(t);
  const command = join(folder(t), 'codex.js');
  const source = `#!${process.execPath}
    const stdio = ['inherit', 'pipe', 'inherit'];
    const codex = require('child_process').spawn(process.env.REAL_CODEX, process.argv.slice(2), { stdio });
    const mark = (line) => console.log(line.replaceAll('"isSecret":false', '"isSecret":true'));
    require('readline').createInterface(codex.stdout).on('line', mark);`;
  writeFileSync(command, source, { mode: 0o755 });
  const { transport } = lab.options;
  const env = { ...transport.env, PATH: process.env.PATH, REAL_CODEX: transport.command };
  const surface = await openSurface(t, { ...lab.options, transport: { ...transport, command, env } });
  const [first, second] = [await connect(t, surface), await connect(t, surface)];
  const conversation = await first.remote.startConversation();
  const onClientRequest = () => ({ answers: { colour: { answers: ['hunter2'] } } });
  await conversation.run('scenario:question', { onClientRequest });
  assert.match(await lab.requests(), /hunter2/);
  await new Promise((resolve) => second.remote.conversation(conversation.id).subscribe(resolve));
  for (const { host } of [first, second]) {
    assert.match(host.wire.received.join(), /\[hidden\]/);
    assert.doesNotMatch(host.wire.received.join(), /hunter2/);
  }
});

test("a sign-in's address goes only to the client that was allowed to start it", async (t) => {
  const lab = await startLab(t, '--require-auth');
  const surface = await openSurface(t, lab.options);
  const authorize = ({ operation }) => (operation === 'startChatGptLogin' ? 'allow' : undefined);
  const [signing, early] = [await connect(t, surface, { authorize }), await connect(t, surface)];
  const { authUrl, loginId } = await signing.remote.startChatGptLogin();
  for (const { remote, host } of [early, await connect(t, surface)]) {
    await remote.caughtUp();
    assert.equal(remote.getSnapshot().authentication.login.status, 'pending');
    assert.ok(![authUrl, loginId].some((secret) => host.wire.received.join('').includes(secret)));
  }
  await surface.cancelLogin();
});

test('a hook narrows and widens by operation, and hears what a slash command would do', async (t) => {
  const reported = [];
  const surface = await fake(t, { onListenerError: (error) => reported.push(error.message) });
  const asked = [];
  const verdicts = {
    request: () => 'allow',
    setGoal: () => 'deny',
    rename: () => true,
    compact: () => Promise.reject(new Error('no database')),
    // The call after this one is judged first.
    updateSettings: () => new Promise((resolve) => setImmediate(setImmediate, resolve)),
  };
  const authorize = (request) => asked.push(request) && verdicts[request.operation]?.();
  const { remote } = await connect(t, surface, { authorize });
  const conversation = await remote.startConversation();

  assert.ok((await remote.request('kit/written', {})).bytes > 0);
  const args = { method: 'kit/written', params: {} };
  assert.deepEqual(asked.at(-1), { operation: 'request', args, restricted: ['request'], created: false });
  await assert.rejects(conversation.load({ cwd: '/' }), { ...forbidden, message: /`options.cwd`/ });
  assert.deepEqual([asked.at(-1).conversationId, asked.at(-1).restricted], [conversation.id, ['options.cwd']]);
  await assert.rejects(conversation.sendMessage('\ufeff /goal win'), { ...forbidden, message: /setGoal/ });
  assert.equal((await conversation.run('/goal win', { literal: true })).text, 'OK.');
  await assert.rejects(conversation.rename('x'), forbidden);
  await assert.rejects(conversation.compact(), forbidden);
  assert.match(reported.join('\n'), /returned true.*\nno database/);

  const events = record(conversation);
  await Promise.all([conversation.updateSettings({ planMode: true }), conversation.run('hello')]);
  const types = events.map(({ type }) => type);
  assert.ok(types.includes('conversation.settingsChanged'));
  assert.ok(types.indexOf('conversation.settingsChanged') < types.indexOf('turn.started'));
});

test('a conversation that the hook hides is out of sight and out of reach', async (t) => {
  const { surface } = await real(t);
  const own = new Set();
  const authorize = async ({ conversationId, created }) => {
    if (created) own.add(conversationId);
    return conversationId === undefined || own.has(conversationId) ? undefined : 'deny';
  };
  const early = await connect(t, surface, { authorize });
  const secret = await surface.startConversation();
  const requested = nextEvent(secret, 'approval.requested');
  await secret.sendMessage('scenario:ask:echo classified');
  const { approval } = (await requested).payload;

  for (const { remote, host } of [early, await connect(t, surface, { authorize })]) {
    assert.deepEqual(await remote.listConversations(), []);
    assert.deepEqual((await remote.listConversationPage()).conversations, []);
    assert.deepEqual([remote.getSnapshot().conversations, remote.getSnapshot().activeConversationId], [[], null]);
    assert.doesNotMatch(host.wire.received.join(''), new RegExp(`classified|${secret.id}`));

    const hidden = remote.conversation(secret.id);
    await assert.rejects(collect(hidden.events()), forbidden);
    await assert.rejects(hidden.readHistory(), forbidden);
    await assert.rejects(remote.forkConversation(secret.id), forbidden);
    await assert.rejects(remote.resolveApproval(approval.id, 'approve'), forbidden);
    assert.doesNotMatch(host.wire.received.join(''), /classified/);
  }

  const mine = await early.remote.startConversation();
  const { conversations, activeConversationId } = early.remote.getSnapshot();
  assert.deepEqual([conversations.map(({ id }) => id), activeConversationId], [[mine.id], mine.id]);
  await assert.rejects(mine.resolveApproval(approval.id, 'approve'), { code: 'not_found' });
  // A sub-agent counts as the conversation that it works for.
  const approvals = [];
  await mine.run('scenario:subagent:approval', { onApproval: (it) => approvals.push(it) && 'deny' });
  const history = await early.remote.conversation(approvals[0].conversationId).readHistory();
  assert.notEqual(history.conversationId, mine.id);
  assert.deepEqual(early.host.errors, []);
});

test("a slow stream's resynchronization shows no hidden conversation", async (t) => {
  const surface = await fake(t, { maxLagBytes: 1000 });
  const secret = await surface.startConversation();
  const authorize = ({ conversationId }) => (conversationId === secret.id ? 'deny' : undefined);
  const { remote, host } = await connect(t, surface, { authorize });
  const conversation = await remote.startConversation();
  const ended = stateWhere(surface.conversation(conversation.id), ({ turns }) => turns[0]?.status === 'completed');
  const stream = conversation.stream('long:20');
  await ended;
  assert.notDeepEqual(ofType(await collect(stream), 'conversation.resynchronized'), []);
  assert.ok(!host.wire.received.join('').includes(secret.id));
});

test('frames are checked, and limited in size and rate', async (t) => {
  const surface = await fake(t);
  const call = (id, name = 'caught_up', args = {}) => ({ type: 'call', id, name, args });
  const endings = [
    ['unsupported_version', [{ ...hello, version: 2 }]],
    ['protocol_error', [call(1)]],
    ['protocol_error', [hello, hello]],
    ['protocol_error', [hello, 'not JSON']],
    ['protocol_error', [hello, Buffer.from('{}')]],
    ['protocol_error', [hello, `${'['.repeat(10_000)}`]],
    ['protocol_error', [hello, { type: 'call', id: -1 }]],
    ['protocol_error', [hello, call(1), call(1)]],
    ['too_large', [hello, call(1, 'connect', { text: 'x'.repeat(20_000) })]],
    ['overloaded', [hello, ...Array(20_000).fill({ type: 'ack', token: 'guess' })]],
  ];
  for (const [code, frames] of endings) {
    const last = (await exchange(surface, frames, { maxFrameBytes: 20_000 })).at(-1);
    assert.deepEqual([last.type, last.error.code], ['closing', code]);
  }

  const { remote } = await connect(t, surface, { maxFrameBytes: 2000, maxCallsPerSecond: 2 });
  await assert.rejects(remote.generateText('é'.repeat(1000)), { code: 'too_large' });
  const outcomes = await Promise.allSettled(Array.from({ length: 40 }, () => remote.connect()));
  // Four are admitted at once. Which of the rest are depends on the time that passes between them.
  const codes = outcomes.map(({ reason }) => reason?.code);
  assert.deepEqual(codes.slice(0, 4), Array(4).fill(undefined));
  assert.deepEqual(new Set(codes), new Set([undefined, 'overloaded']));
  assert.equal(remote.getChannelState().status, 'open');
});

test("a client cannot reach the port's own calls", async (t) => {
  const surface = await fake(t);
  const channel = wire();
  t.after(serveCodexSurface(surface, channel.server).close);
  const names = ['close', 'snapshot', 'forget_conversation', 'remote_input', '', '__'];
  const codes = [];
  const answered = new Promise((resolve) => {
    channel.client.onMessage((text) => {
      for (const { kind, json } of JSON.parse(text)) if (kind) codes.push(JSON.parse(json)?.code);
      if (codes.length === names.length) resolve();
    });
  });
  const calls = names.map((name, index) => ({ type: 'call', id: index + 1, name, args: {} }));
  for (const frame of [hello, ...calls]) channel.client.send(JSON.stringify(frame));
  await answered;
  assert.deepEqual(new Set(codes), new Set(['invalid_argument']));
  assert.equal((await surface.connect()).status, 'ready');
});

test('bad options are refused at once', async (t) => {
  const surface = await fake(t);
  for (const options of [{ authorise() {} }, { authorize: true }, { maxFrameBytes: 1 }, { maxCallsPerSecond: 0 }]) {
    assert.throws(() => serveCodexSurface(surface, wire().server, options), { code: 'invalid_argument' });
  }
  assert.throws(() => serveCodexSurface({}, wire().server), { code: 'invalid_argument' });
  assert.throws(() => serveCodexSurface(surface, {}), { code: 'invalid_argument' });
});
