// A remote surface whose channel drops, stalls or leads to a new host.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createCodexConversationReplica } from 'codex-surface';
import { serveCodexSurface } from 'codex-surface/bridge';
import { connectCodexSurface } from 'codex-surface/client';
import { channelBecomes, connect, stateWhere, wire } from './remote.js';
import { collect, deltasOf, fake, nextEvent, ofType, record, textOf } from './support.js';

/** Follows a subscription as an app would, and gives a function that reads its messages. */
function follow(conversation) {
  let replica;
  conversation.subscribe(({ snapshot, event }) => {
    if (snapshot) replica = createCodexConversationReplica(snapshot);
    else replica.apply(event);
  });
  return () => replica.getSnapshot().messages;
}

for (const [how, replayBytes] of [
  ['the events that it missed', undefined],
  ['a fresh snapshot', 1],
]) {
  test(`after a drop a call fails and is not sent again, its turn goes on, and the client gets ${how}`, async (t) => {
    const surface = await fake(t, { replayBytes });
    const { remote, host } = await connect(t, surface);
    const [local, conversation] = [surface.conversation('history-3'), remote.conversation('history-3')];
    const [events, localEvents, followed] = [record(conversation), record(local), follow(conversation)];
    const [oldest] = (await conversation.load()).messages;
    const other = await remote.startConversation();
    // These come first, since a watch that is asked for after a delta gets it only if the journal has kept it.
    const deltas = [nextEvent(conversation, 'message.delta'), nextEvent(other, 'message.delta')];
    const [running, streaming] = [conversation.run('grow:10:20:wait'), other.stream('quiet')];
    await Promise.all(deltas);

    host.surface = undefined;
    host.wire.cut();
    await assert.rejects(running, (error) => error.code === 'connection_lost' && !error.unsent);
    await assert.rejects(collect(streaming), { code: 'connection_lost' });
    assert.equal(remote.getChannelState().status, 'reconnecting');
    await assert.rejects(conversation.sendMessage('never sent'), { code: 'connection_lost', unsent: true });
    const [completed] = await Promise.all([nextEvent(local, 'turn.completed'), surface.request('kit/go', {})]);
    assert.equal(completed.payload.status, 'completed');
    assert.equal(surface.conversation(other.id).getSnapshot().busy, true);

    host.surface = surface;
    await remote.caughtUp();
    await surface.caughtUp();
    const { messages } = conversation.getSnapshot();
    assert.deepEqual([messages, followed()], [local.getSnapshot().messages, messages]);
    assert.equal(messages[0], oldest);
    assert.deepEqual(
      messages
        .filter(({ role }) => role === 'user')
        .slice(3)
        .map(textOf),
      ['grow:10:20:wait'],
    );
    if (replayBytes) assert.equal(events.at(-1).type, 'conversation.resynchronized');
    else assert.deepEqual(events, localEvents);
    assert.deepEqual(host.errors, []);
  });
}

test('a client loads its conversations again on a restarted host', async (t) => {
  const first = await fake(t);
  const { remote, host } = await connect(t, first);
  const conversation = remote.conversation('history-3');
  const followed = follow(conversation);
  await conversation.run('burst:300');
  const second = await fake(t);
  host.surface = second;
  const { streamId } = second.getSnapshot();
  const loaded = stateWhere(conversation, (it) => it.streamId === streamId && it.messages.length === 6);
  await first.close();
  await loaded;
  assert.equal((await conversation.run('hello')).text, 'OK.');
  assert.deepEqual(followed(), conversation.getSnapshot().messages);
  assert.deepEqual(host.errors, []);
});

test('a client that stops reading is sent a bounded amount, and is then resynchronized', async (t) => {
  const surface = await fake(t, { maxLagBytes: 1 << 19 });
  const { remote, host } = await connect(t, surface);
  const conversation = await remote.startConversation();
  const local = surface.conversation(conversation.id);
  const [events, followed] = [record(conversation), follow(conversation)];
  await remote.caughtUp();
  host.wire.stall();
  await local.run('long:100:1');
  assert.ok(host.wire.bytes() < 2 << 20, `${host.wire.bytes()} bytes were sent`);

  // This watch starts at a state that the resynchronization overtakes.
  const late = remote.conversation('history-2');
  late.onStateChange(() => {});
  await new Promise(setImmediate);
  await surface.conversation(late.id).run('hello');
  host.wire.resume();
  await remote.caughtUp();
  await surface.caughtUp();
  // On a busy machine the serving side can also fall behind before the channel is full, which adds another.
  assert.notEqual(ofType(events, 'conversation.resynchronized').length, 0);
  for (const { id } of [conversation, late]) {
    assert.deepEqual(remote.conversation(id).getSnapshot(), surface.conversation(id).getSnapshot());
  }
  assert.deepEqual(followed(), local.getSnapshot().messages);
  assert.equal(deltasOf(await collect(conversation.stream('burst:3'))).length, 3);
});

test('a channel that goes silent is given up for another', async (t) => {
  const surface = await fake(t);
  await surface.connect();
  t.mock.timers.enable({ apis: ['setInterval'] });
  const { remote, host } = await connect(t, surface, {}, { heartbeatMs: 200 });
  const probed = new Promise((resolve) => host.wire.stall((text) => text.includes('"pong"') && resolve()));
  const lost = assert.rejects(remote.listModels(), { code: 'connection_lost', message: /silent/ });
  for (const _ of [1, 2]) t.mock.timers.tick(200);
  await probed;
  assert.equal(remote.getChannelState().status, 'open');
  t.mock.timers.tick(200);
  await Promise.all([lost, channelBecomes(remote, 'open')]);
  assert.equal(host.wires.length, 2);
});

test('a client that was given one channel ends with it', async (t) => {
  const surface = await fake(t);
  for (const [end, code] of [
    [(serving) => serving.close(), 'connection_lost'],
    [() => surface.close(), 'closed'],
  ]) {
    // Neither end can close, so the protocol has to say it.
    const { client, server } = wire();
    const serving = serveCodexSurface(surface, { ...server, close: undefined });
    const remote = await connectCodexSurface({ ...client, close: undefined });
    const [state] = await Promise.all([channelBecomes(remote, 'closed'), end(serving), serving.closed]);
    assert.equal(state.error.code, code);
    await assert.rejects(remote.connect(), { code: 'closed' });
  }
});
