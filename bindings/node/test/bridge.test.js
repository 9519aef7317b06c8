import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { createCodexConversationReplica } from 'codex-surface/core';
import * as bridge from 'codex-surface/core/surface-bridge';
import { fake, nextEvent, ownFields, real, textOf } from './support.js';

const { invokeCodexConversationBridgeOperation: invoke, invokeCodexSurfaceBridgeOperation: invokeOnSurface } = bridge;

test('the replica bridge keeps a replica exact across a JSON boundary', async (t) => {
  const { surface } = await real(t);
  const conversation = await surface.startConversation();
  const selected = await surface.startConversation();
  const { id } = conversation;
  let replica;
  bridge.subscribeCodexConversationReplicaBridge(surface, id, (sent) => {
    const { type, snapshot, event } = JSON.parse(JSON.stringify(sent));
    if (type === 'snapshot') replica = createCodexConversationReplica(snapshot);
    else replica.apply(event);
  });
  assert.equal(replica.conversationId, id);
  const both = new Set();
  const stop = bridge.subscribeCodexConversationBridge(surface, id, ({ type }) => both.add(type));
  assert.equal(both.size, 0);

  const asked = nextEvent(conversation, 'approval.requested');
  await invoke(surface, id, 'sendMessage', ['scenario:approval', null]);
  const { payload, turnId } = await asked;
  const completed = nextEvent(conversation, 'turn.completed');
  await invoke(surface, id, 'resolveApproval', [payload.approval.id, 'deny']);
  await completed;
  stop();
  await invoke(surface, id, 'updateConversationSettings', [{ planMode: true, serviceTier: null }]);
  const fork = await invoke(surface, id, 'forkTurn', [turnId]);

  assert.deepEqual(ownFields(replica.getSnapshot()), ownFields(await invoke(surface, id, 'getSnapshot', [])));
  assert.deepEqual([fork.turnIds, fork.activeConversationId === id], [[turnId], false]);
  assert.deepEqual([...both], ['event', 'snapshot']);
  assert.equal((await invokeOnSurface(surface, 'getSnapshot', [])).activeConversationId, selected.id);
  assert.equal((await invokeOnSurface(surface, 'selectConversation', [id])).planMode, true);
});

test('events raised during set-up follow the snapshot, and a throw there unsubscribes', async (t) => {
  const surface = await fake(t);
  const conversation = await surface.startConversation();
  await conversation.run('hello');
  const order = [];
  const stop = bridge.subscribeCodexConversationReplicaBridge(surface, conversation.id, ({ type }) => {
    if (type === 'snapshot') surface.forgetConversation(conversation.id);
    order.push(type);
  });
  stop();
  assert.deepEqual(order.slice(0, 2), ['snapshot', 'event']);

  const failing = t.mock.fn(() => assert.fail('no window'));
  assert.throws(() => bridge.subscribeCodexConversationReplicaBridge(surface, conversation.id, failing), /no window/);
  await conversation.run('hello');
  assert.equal(failing.mock.callCount(), 1);
});

test('bad operations are refused with a TypeError before they reach the surface', async () => {
  const untouched = new Proxy({}, { get: () => assert.fail('the surface was reached') });
  const circular = {};
  circular.self = circular;
  const cases = [
    [/operation/, 'close', []],
    [/operation/, 'constructor', []],
    [/operation/, 'request', ['fs/readFile']],
    [/0 arguments/, 'clearGoal', [1]],
    [/keepCommands/, 'interrupt', [{ keepCommands: 'yes' }]],
    [/prompt/, 'sendMessage', ['', { attachments: [] }]],
    [/1 to 2 arguments/, 'sendMessage', []],
    [/array/, 'sendMessage', 'x'],
    [/1 arguments/, 'forkTurn', ['turn', { cwd: '/' }]],
    [/prompt/, 'sendMessage', [' ']],
    [/plain object/, 'sendMessage', ['x', new Date()]],
    [/plain object/, 'updateConversationSettings', [[]]],
    [/unknown key "cwd"/, 'sendMessage', ['x', { cwd: '/' }]],
    [/unknown key "__proto__"/, 'sendMessage', ['x', JSON.parse('{"__proto__":{}}')]],
    [/planMode/, 'sendMessage', ['x', { planMode: 'yes' }]],
    [/outputSchema/, 'sendMessage', ['x', { outputSchema: { a: () => {} } }]],
    [/outputSchema/, 'sendMessage', ['x', { outputSchema: circular }]],
    [/unknown key "path"/, 'sendMessage', ['x', { attachments: [{ type: 'file', path: '/secret' }] }]],
    [/resolveAttachment/, 'sendMessage', ['x', { attachments: [{ type: 'file', reference: 'r' }] }]],
    [/decision/, 'resolveApproval', ['id', 'maybe']],
    [/scope/, 'resolveApproval', ['id', 'approve', 'always']],
    [/tokenBudget/, 'setGoal', ['win', 0]],
    [/target.type/, 'startReview', [{ target: { type: 'toString' } }]],
    [/target.sha/, 'startReview', [{ target: { type: 'commit' } }]],
    [/answers.q.answers/, 'respondToClientRequest', [{ id: 'r', payload: { answers: { q: { answers: 'a' } } } }]],
  ];
  for (const [message, name, args] of cases) {
    await assert.rejects(invoke(untouched, 'id', name, args), { name: 'TypeError', message }, String(message));
    await assert.rejects(invokeOnSurface(untouched, name, args), { name: 'TypeError', message }, String(message));
  }
  await assert.rejects(invoke(untouched, ' ', 'interrupt', []), { name: 'TypeError', message: /conversationId/ });
  await assert.rejects(invoke(untouched, 'id', 'logout', []), TypeError);
  await assert.rejects(invoke(untouched, 'id', 'setGoal', [], { operationLabel: 'ipc:goal' }), /ipc:goal/);
  for (const key of ['cwd', 'config', 'mcpServers', 'permissionMode', 'baseInstructions']) {
    await assert.rejects(invokeOnSurface(untouched, 'createConversation', [{ [key]: 'x' }]), /unknown key/);
  }
});

test('no operation takes trustProject or useConfiguredAccess', async () => {
  const untouched = new Proxy({}, { get: () => assert.fail('the surface was reached') });
  for (const key of ['trustProject', 'useConfiguredAccess']) {
    for (const name of bridge.codexSurfaceBridgeOperations) {
      for (let before = 0; before < 4; before++) {
        const args = [...Array(before).fill('text'), { [key]: true }];
        await assert.rejects(invokeOnSurface(untouched, name, args), TypeError, name);
      }
    }
  }
});

test('only the host turns a reference into an attachment', async (t) => {
  const { surface, lab } = await real(t);
  const { id } = await surface.startConversation();
  const image = { type: 'image', path: join(lab.workspace, 'pixel.png'), name: 'Pixel' };
  const args = ['look', { attachments: [{ type: 'image', reference: 'picked-1', detail: 'low' }] }];
  const send = (resolveAttachment) => invoke(surface, id, 'sendMessage', args, { resolveAttachment });
  const wrong = [
    { type: 'file' },
    { name: 'n'.repeat(1025) },
    { previewUrl: 'data:image/svg+xml;base64,AAAA' },
    { previewUrl: `data:image/png;base64,${'A'.repeat(16 * 1024 * 1024)}` },
  ];
  for (const fault of wrong)
    await assert.rejects(
      send(() => ({ ...image, ...fault })),
      TypeError,
    );
  const { messages } = await send(async ({ reference }) => reference === 'picked-1' && image);
  const { attachment } = messages[0].parts.find((part) => part.type === 'attachment');
  assert.deepEqual([attachment.name, attachment.path], ['Pixel', image.path]);
});

test('every operation has its arity and a method', async (t) => {
  const surface = await fake(t);
  const names = (arity) =>
    bridge.codexConversationBridgeOperations.filter((name) => bridge.codexSurfaceBridgeArities[name].join() === arity);
  assert.deepEqual(
    ['0,0', '0,1', '1,1', '1,2', '1,3', '2,3'].map((arity) => names(arity).length),
    [7, 2, 7, 4, 1, 3],
  );
  for (const name of bridge.codexSurfaceBridgeOperations) assert.equal(typeof surface[name], 'function', name);
  const checks = [bridge.isCodexConversationBridgeOperation, bridge.isCodexSurfaceBridgeOperation];
  assert.deepEqual(
    ['interrupt', 'logout', 'generateText'].map((name) => checks.filter((check) => check(name)).length),
    [2, 1, 0],
  );
});

for (const subscribe of [bridge.subscribeCodexConversationReplicaBridge, bridge.subscribeCodexConversationBridge]) {
  test(`with compact, ${subscribe.name} sends a long turn in fewer bytes than the server did`, async (t) => {
    const surface = await fake(t);
    const conversation = await surface.startConversation();
    const written = async () => (await surface.request('kit/written', {})).bytes;
    const before = await written();
    const sent = [];
    const stop = subscribe(surface, conversation.id, (one) => sent.push(JSON.stringify(one)), { compact: true });
    await conversation.run('long:50:0');
    stop();
    const [{ snapshot }, ...rest] = sent.map((json) => JSON.parse(json));
    const final = createCodexConversationReplica(snapshot).applyAll(rest.map(({ event }) => event));
    assert.deepEqual(ownFields(final), ownFields(conversation.getSnapshot()));
    assert.ok(Buffer.byteLength(sent.join('')) < (await written()) - before);
    assert.throws(() => subscribe(surface, conversation.id, () => {}, { compcat: true }), /compcat/);
  });
}

test('an image needs no words, and a literal prompt is no command', async (t) => {
  const { surface, lab } = await real(t, { autoSelectFirstConversation: false });
  const resolveAttachment = () => ({ type: 'image', path: join(lab.workspace, 'pixel.png') });
  const send = async (...args) => {
    const completed = nextEvent(surface, 'turn.completed');
    await invokeOnSurface(surface, 'sendMessage', args, { resolveAttachment });
    await completed;
    return surface.getSnapshot().messages.findLast(({ role }) => role === 'user');
  };
  const image = await send('', { attachments: [{ type: 'image', reference: 'picked' }] });
  assert.deepEqual(
    image.parts.map(({ type }) => type),
    ['attachment'],
  );
  assert.match(await lab.requests(), /input_image/);
  assert.equal(textOf(await send('/goal win', { literal: true })), '/goal win');
  assert.equal(surface.getSnapshot().goal, null);
});
