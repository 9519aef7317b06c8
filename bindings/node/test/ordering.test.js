import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createCodexConversationReplica } from 'codex-surface';
import { collect, deltasOf, fake, nextEvent, ofType, ownFields, real, record, textOf } from './support.js';

const positions = (events) => events.map((event) => event.seq);
const range = (first, last) => Array.from({ length: last - first + 1 }, (_, index) => first + index);

test("an action's events are delivered before it settles", async (t) => {
  const conversation = await (await fake(t)).startConversation();
  const events = record(conversation);
  for (let round = 1; round <= 200; round++) {
    const snapshot = await conversation.rename(`Title ${round}`);
    assert.equal(ofType(events, 'conversation.summaryUpserted').at(-1).payload.summary.title, `Title ${round}`);
    assert.equal(snapshot.conversations[0].title, `Title ${round}`);
  }
  await conversation.run('burst:3000');
  assert.equal(deltasOf(events).length, 3000);
});

test('inside a listener the snapshot is the state after that very event', async (t) => {
  const { surface } = await real(t);
  const conversation = await surface.startConversation();
  const replica = createCodexConversationReplica(conversation.getSnapshot());
  const seen = [];
  conversation.onEvent((event) => {
    const snapshot = conversation.getSnapshot();
    seen.push([event, snapshot, structuredClone(snapshot), surface.getSnapshot()]);
  });
  for (const name of ['reasoning', 'patch', 'update-plan', 'approval', 'stream:200']) {
    await conversation.run(`scenario:${name}`);
  }
  await conversation.deleteTurn(conversation.getSnapshot().turnIds[2]);
  assert.ok(seen.length > 250);
  for (const [event, snapshot, copy, ofSurface] of seen) {
    assert.equal(snapshot.seq, event.seq);
    assert.deepEqual(ownFields(snapshot), ownFields(replica.apply(event)), event.type);
    assert.deepEqual(snapshot, copy, 'an earlier snapshot was mutated');
    const { conversationActivity, ...selected } = ofSurface;
    assert.deepEqual(selected, snapshot);
    assert.equal(conversationActivity?.[conversation.id]?.busy ?? false, snapshot.busy, event.type);
  }
});

test('getSnapshot and then onEvent leave no gap or overlap, even inside a listener', async (t) => {
  const surface = await fake(t);
  const conversation = await surface.startConversation();
  let count = 0;
  let start;
  surface.onEvent((event) => {
    if (event.type !== 'message.delta' || ++count !== 700) return;
    start = [conversation.getSnapshot(), record(conversation), record(surface), surface.events()];
  });
  const { text } = await conversation.run('burst:2000');
  await surface.close();
  const [snapshot, own, all, iterated] = start;
  assert.equal(textOf(snapshot.messages[1]) + deltasOf(own).join(''), text);
  assert.equal(deltasOf(own).length, 1300);
  assert.deepEqual(positions(all), range(snapshot.seq + 1, surface.getSnapshot().seq));
  assert.deepEqual(await collect(iterated), all);
});

test('snapshots share what did not change, and a host that reorders one harms no other', async (t) => {
  const surface = await fake(t);
  const conversation = surface.conversation('history-10');
  await conversation.readHistory();
  const before = conversation.getSnapshot();
  assert.equal(conversation.getSnapshot(), before);
  const messages = [...before.messages];
  before.messages.reverse();
  await conversation.run('go on');
  const after = conversation.getSnapshot();
  assert.equal(after.messages.length, 22);
  assert.ok(messages.every((message, index) => message === after.messages[index]));
  assert.equal(after.models, before.models);
  assert.equal((await conversation.select()).messages[0], surface.getSnapshot().messages[0]);
});

test('a view that nobody reads for thousands of changes is still exact', async (t) => {
  const conversation = await (await fake(t)).startConversation();
  const replica = createCodexConversationReplica(conversation.getSnapshot());
  conversation.onEvent((event) => replica.apply(event));
  for (let turn = 0; turn < 300; turn++) await conversation.run('again');
  assert.deepEqual(ownFields(conversation.getSnapshot()), ownFields(replica.getSnapshot()));
  assert.equal(conversation.getSnapshot().messages.length, 600);
});

test('onStateChange reports changes of its own conversation and of the surface', async (t) => {
  const surface = await fake(t);
  const [watched, other] = [await surface.startConversation(), await surface.startConversation()];
  const [states, ofSurface] = [[], []];
  const stop = watched.onStateChange((snapshot) => states.push(snapshot));
  surface.onStateChange((snapshot) => ofSurface.push(snapshot));
  await watched.run('burst:500');
  assert.deepEqual(states.at(-1).messages, watched.getSnapshot().messages);

  await other.rename('Other');
  assert.ok(states.at(-1).conversations.some((summary) => summary.title === 'Other'));
  await Promise.all([other.sendMessage('grow:10:100:wait'), nextEvent(other, 'message.delta')]);
  states.length = 0;
  const quiet = [];
  other.onEvent((event) => event.type === 'message.delta' && quiet.push(states.length));
  await Promise.all([surface.request('kit/go', {}), nextEvent(other, 'turn.completed')]);
  assert.equal(quiet.at(-1), quiet[1], "another conversation's deltas are no change");
  assert.deepEqual(ofSurface.at(-1).messages, other.getSnapshot().messages);

  stop();
  states.length = 0;
  await watched.run('more');
  assert.deepEqual(states, []);
});

test('subscribe gives one snapshot and then events, or replays from since', async (t) => {
  const surface = await fake(t);
  const conversation = await surface.startConversation();
  const [first, again, foreign, whole] = [[], [], [], []];
  conversation.subscribe((notification) => first.push(notification));
  assert.deepEqual(first, [
    { type: 'snapshot', conversationId: conversation.id, snapshot: conversation.getSnapshot() },
  ]);
  const since = first[0].snapshot;
  await conversation.run('burst:20');

  conversation.subscribe((notification) => again.push(notification), { since });
  surface.subscribe((notification) => whole.push(notification), { since });
  conversation.subscribe((notification) => foreign.push(notification), { since: { streamId: 'other', seq: 1 } });
  await conversation.run('burst:20');
  assert.deepEqual(again, first.slice(1));
  assert.deepEqual(positions(whole.map(({ event }) => event)), range(since.seq + 1, surface.getSnapshot().seq));
  assert.equal(foreign[0].snapshot.messages.length, 2);
  assert.throws(() => surface.subscribe(() => {}, { sinse: since }), { code: 'invalid_argument', message: /sinse/ });
});

test('a stalled iterator is told what it missed and ends up exact', async (t) => {
  const surface = await fake(t, { replayBytes: 10_000, maxLagBytes: 100_000 });
  const conversation = await surface.startConversation();
  const [prompt, stalled] = [1, 2].map(() => createCodexConversationReplica(conversation.getSnapshot()));
  const [live, unread] = [record(conversation), conversation.events()];
  for (let turn = 0; turn < 40; turn++) await conversation.run('burst:50');
  await surface.close();
  const events = await collect(unread);
  assert.equal(ofType(events, 'conversation.resynchronized').length, 1);
  assert.equal(deltasOf(live).length, 2000);
  assert.deepEqual(ownFields(stalled.applyAll(events)), ownFields(conversation.getSnapshot()));
  assert.deepEqual(ownFields(prompt.applyAll(live)), ownFields(conversation.getSnapshot()));
});

test('listeners that fall off the journal are resynchronized, and so are the snapshots', async (t) => {
  const surface = await fake(t, { replayBytes: 1000, maxLagBytes: 1000 });
  const others = await Promise.all(Array.from({ length: 10 }, () => surface.startConversation()));
  const conversation = await surface.startConversation();
  const replica = createCodexConversationReplica(conversation.getSnapshot());
  const events = record(surface);
  // Forgetting publishes at once, and nothing is read while a listener runs. So even a quick host falls behind.
  conversation.onEvent((event) => {
    replica.apply(event);
    for (const { id } of others.splice(0)) surface.forgetConversation(id);
  });
  const { text } = await conversation.run('burst:20000');
  assert.ok(ofType(events, 'surface.resynchronized').length > 0);
  assert.equal(textOf(conversation.getSnapshot().messages[1]), text);
  assert.deepEqual(ownFields(replica.getSnapshot()), ownFields(conversation.getSnapshot()));
});

test('events() ends on return or on its signal while it waits', async (t) => {
  const surface = await fake(t);
  const left = surface.events();
  const waiting = left.next();
  await left.return();
  assert.deepEqual(await waiting, { done: true, value: undefined });
  const controller = new AbortController();
  const aborted = collect(surface.events({ signal: controller.signal }));
  controller.abort();
  await assert.rejects(aborted, { code: 'cancelled' });
});
