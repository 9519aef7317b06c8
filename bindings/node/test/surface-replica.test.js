import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createCodexConversationReplica, createCodexSurfaceReplica } from 'codex-surface/core';
import { fake, nextEvent, real, record } from './support.js';

const throughJson = (value) => JSON.parse(JSON.stringify(value));

test("a surface replica shows what the surface does after every event, a sub-agent's request included", async (t) => {
  const { surface } = await real(t);
  const replica = createCodexSurfaceReplica(throughJson(surface.getSnapshot()));
  const own = ({ seq, status, authentication, conversations, models, activeConversationId, conversationActivity }) => [
    seq,
    status,
    authentication,
    conversations,
    models,
    activeConversationId,
    conversationActivity,
  ];
  const pairs = [];
  surface.onEvent((event) => pairs.push([replica.apply(throughJson(event)), surface.getSnapshot()].map(own)));
  const badge = (conversation) => replica.getSnapshot().conversationActivity?.[conversation.id];

  const failing = await surface.startConversation();
  await assert.rejects(failing.run('scenario:http:400'));
  const failed = badge(failing);
  assert.equal(failed.status, 'failed');

  const root = await surface.startConversation({ model: 'scripted-agents-v2' });
  const window = createCodexConversationReplica(root.getSnapshot());
  root.onEvent((event) => window.apply(throughJson(event)));
  const asked = nextEvent(root, 'conversation.subagentRequestsChanged');
  const ended = nextEvent(root, 'turn.completed');
  await root.sendMessage('scenario:subagent-v2:approval');
  await asked;
  assert.equal(badge(root).status, 'waitingForApproval');
  await root.resolveApproval(window.getSnapshot().subagentRequests.approvals[0].id, 'approve');
  await ended;

  assert.equal(badge(root), undefined);
  assert.equal(badge(failing), failed, 'an entry that nothing touched keeps its identity');
  assert.ok(!('subagentRequests' in window.getSnapshot()) && !('conversationActivity' in root.getSnapshot()));
  assert.deepEqual(replica.getSnapshot().messages, []);
  for (const [copy, original] of pairs) assert.deepEqual(copy, original);
});

test('a surface replica refuses a gap and malformed data, and keeps equal rows over replace', async (t) => {
  const surface = await fake(t);
  const replica = createCodexSurfaceReplica(surface.getSnapshot());
  const events = record(surface);
  await (await surface.startConversation()).run('Hello');

  const gap = events.filter((event) => event.type !== 'message.delta');
  assert.throws(() => replica.applyAll(gap), { code: 'sequence_gap' });
  for (const call of [() => replica.apply(undefined), () => replica.applyAll('x'), () => createCodexSurfaceReplica()]) {
    assert.throws(call, { code: 'invalid_argument' }, String(call));
  }
  const { conversations } = replica.applyAll(events);
  assert.deepEqual(conversations, surface.getSnapshot().conversations);
  assert.ok(replica.getChanges().some((change) => change.type === 'conversationsSpliced'));
  assert.equal(replica.replace(throughJson(surface.getSnapshot())).conversations, conversations);
});

test("the surface's snapshot has every conversation's activity, however seldom it is read", async (t) => {
  const surface = await fake(t);
  const replica = createCodexSurfaceReplica(surface.getSnapshot());
  surface.onEvent(replica.apply);
  const conversations = [];
  while (conversations.length < 3) conversations.push(await surface.startConversation());
  const [first, second, third] = conversations;
  const stop = async (conversation) => {
    const ended = nextEvent(conversation, 'turn.completed');
    await conversation.interrupt();
    await ended;
  };

  // Each action reads its own conversation's snapshot, and none reads the surface's.
  for (const [busy, act] of [
    [[first, second], () => Promise.all([first.sendMessage('quiet'), second.sendMessage('quiet')])],
    [[second], () => third.sendMessage('quiet').then(() => Promise.all([stop(third), stop(first)]))],
    [[second], () => stop(second).then(() => second.sendMessage('quiet'))],
    [[], () => stop(second)],
  ]) {
    await act();
    for (const conversation of conversations)
      assert.equal(conversation.getSnapshot().busy, busy.includes(conversation));
    const { conversationActivity } = surface.getSnapshot();
    assert.deepEqual(Object.keys(conversationActivity ?? {}).sort(), busy.map(({ id }) => id).sort());
    assert.deepEqual(conversationActivity, replica.getSnapshot().conversationActivity);
  }
});
