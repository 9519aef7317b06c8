// What a remote surface has of the local one: methods, events and state.

import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { createCodexConversationReplica } from 'codex-surface';
import { root } from '../scripts/layout.js';
import { connect, stateWhere } from './remote.js';
import { collect, deltasOf, fake, nextEvent, node, ofType, real, record, textOf } from './support.js';

/** Runs `work` on a remote handle, and holds its events and snapshots against the local handle's. */
async function assertMirrors(surface, remote, id, work) {
  const [local, copy] = [surface.conversation(id), remote.conversation(id)];
  // Both listeners have to start after the same event.
  do await remote.caughtUp();
  while (copy.getSnapshot().seq !== local.getSnapshot().seq);
  const seen = [local, copy].map((handle) => {
    const steps = [];
    handle.onEvent((event) => steps.push({ event, last: handle.getSnapshot().messages.at(-1)?.parts.at(-1) }));
    return steps;
  });
  await work(copy);
  // Something may still be published between the two, so this compares as far as the client has come.
  await remote.caughtUp();
  await surface.caughtUp();
  assert.ok(seen[1].length > 5);
  for (const [index, step] of seen[1].entries()) assert.deepEqual(step, seen[0][index]);
  while (copy.getSnapshot().seq !== local.getSnapshot().seq) await remote.caughtUp();
  assert.deepEqual(copy.getSnapshot(), local.getSnapshot());
  assert.deepEqual(remote.getSnapshot(), surface.getSnapshot());
  assert.equal(seen[1].length, seen[0].length);
}

test('a remote surface on the real codex', async (t) => {
  const { lab, surface } = await real(t, { streamReasoning: true });
  const { remote, host } = await connect(t, surface);

  await t.test('has the same events, and the same state after each', async () => {
    const { id } = await remote.startConversation();
    await assertMirrors(surface, remote, id, async (conversation) => {
      for (const name of ['long:4', 'shell', 'patch', 'update-plan']) await conversation.run(`scenario:${name}`);
      await Promise.all([nextEvent(conversation, 'message.delta'), conversation.sendMessage('scenario:hold:mirror')]);
      await conversation.sendMessage('first in the queue');
      const { queuedPrompts } = await conversation.sendMessage('second in the queue');
      await conversation.deleteQueuedPrompt(queuedPrompts[0].id);
      await conversation.steerMessage('a steer');
      await lab.release('mirror');
      const { turnId } = await conversation.run('scenario:proposed-plan', { planMode: true });
      await conversation.deleteTurn(turnId);
    });
    assert.deepEqual(host.errors, []);
  });

  await t.test('runs and streams, with handlers, signals and the same codes', async () => {
    const conversation = await remote.startConversation();
    const approved = () => existsSync(join(lab.workspace, 'approved.txt'));
    await conversation.run('scenario:approval');
    assert.equal(approved(), false);
    await conversation.run('scenario:approval', { onApproval: () => 'approve' });
    assert.equal(approved(), true);
    assert.equal(deltasOf(await collect(conversation.stream('scenario:text'))).join(''), 'Let me look.Hello, wörld 🌍');

    const failure = await conversation.run('scenario:failed').catch((error) => error);
    assert.deepEqual([failure.code, typeof failure.turnError.message], ['turn_failed', 'string']);
    await assert.rejects(conversation.steerMessage('now'), { code: 'invalid_state' });
    await assert.rejects(conversation.sendMessage('x', { modle: 'y' }), { code: 'invalid_argument', message: /modle/ });
    await assert.rejects(conversation.sendMessage('x', { planMode: 1 }), { code: 'invalid_argument' });
    await assert.rejects(remote.resolveApproval('none', 'deny'), { code: 'not_found' });

    const controller = new AbortController();
    nextEvent(conversation, 'message.delta').then(() => controller.abort());
    let completed = nextEvent(conversation, 'turn.completed');
    await assert.rejects(conversation.run('scenario:hold:a', { signal: controller.signal }), { code: 'cancelled' });
    assert.equal((await completed).payload.status, 'interrupted');
    completed = nextEvent(conversation, 'turn.completed');
    for await (const event of conversation.stream('scenario:hold:b')) if (event.type === 'message.delta') break;
    assert.equal((await completed).payload.status, 'interrupted');
  });

  await t.test('is told that a conversation waits, without watching it', async () => {
    const local = await surface.startConversation();
    const waits = stateWhere(remote, (it) => it.conversationActivity?.[local.id]?.status === 'waitingForApproval');
    await local.sendMessage('scenario:ask:echo unwatched');
    const [request] = (await waits).conversationActivity[local.id].requests;
    assert.deepEqual(remote.conversation(local.id).getSnapshot().approvals, []);
    const completed = nextEvent(local, 'turn.completed');
    await remote.resolveApproval(request.id, 'deny');
    await completed;
  });
});

test('each piece of a long turn crosses once', async (t) => {
  const surface = await fake(t);
  const { remote, host } = await connect(t, surface);
  // The most that each may cost, as a multiple of its events in compact form.
  const turns = { 'long:30:0': 1.5, 'burst:2000': 0.2, 'plan:5000': 2, 'patches:60:0': 2 };
  for (const [prompt, limit] of Object.entries(turns)) {
    const { id } = await remote.startConversation();
    let compact = 0;
    const count = ({ event }) => {
      compact += JSON.stringify(event ?? '').length;
    };
    surface.conversation(id).subscribe(count, { compact: true });
    const before = host.wire.bytes();
    await assertMirrors(surface, remote, id, async (conversation) => {
      await Promise.all([nextEvent(conversation, 'turn.completed'), conversation.sendMessage(prompt)]);
    });
    const ratio = (host.wire.bytes() - before) / compact;
    assert.ok(ratio < limit, `${prompt} cost ${ratio} times its compact events`);
  }
});

test('a conversation is sent only while it is watched', async (t) => {
  const surface = await fake(t);
  const { remote, host } = await connect(t, surface);
  const everything = record(remote);
  const conversation = remote.conversation('worked-5');
  const loaded = await conversation.load();
  await surface.conversation('worked-5').run('burst:50');
  await remote.caughtUp();
  assert.deepEqual(loaded.messages, []);
  assert.deepEqual(ofType(everything, 'message.delta'), []);
  assert.doesNotMatch(host.wire.received.join(''), /"role"/);

  const notifications = [];
  const stop = conversation.subscribe((notification) => notifications.push(notification), { compact: true });
  await conversation.run('burst:3');
  const [first, ...later] = notifications;
  const replica = createCodexConversationReplica(first.snapshot);
  replica.applyAll(later.map(({ event }) => event));
  await surface.caughtUp();
  assert.deepEqual(replica.getSnapshot().messages, surface.conversation('worked-5').getSnapshot().messages);
  assert.equal(deltasOf(everything).length, 3);

  // Neither taking a listener off and on, nor watching again what has not moved, fetches the transcript.
  await remote.caughtUp();
  const { messages } = conversation.getSnapshot();
  const before = host.wire.bytes();
  stop();
  conversation.onStateChange(() => {})();
  await remote.caughtUp();
  const stopAgain = conversation.onStateChange(() => {});
  await remote.caughtUp();
  assert.ok(host.wire.bytes() - before < 1000);
  assert.equal(conversation.getSnapshot().messages, messages);
  assert.equal(conversation.getSnapshot(), conversation.getSnapshot());

  stopAgain();
  await remote.caughtUp();
  await surface.conversation('worked-5').run('burst:50');
  await remote.caughtUp();
  assert.equal(deltasOf(everything).length, 3);
});

test('a new listener gets the events that were published while its watch was on the way', async (t) => {
  const surface = await fake(t);
  const { remote, host } = await connect(t, surface);
  const conversation = await remote.startConversation();
  host.wire.stall();
  await surface.conversation(conversation.id).run('burst:4');
  const events = conversation.events();
  host.wire.resume();
  const seen = [];
  for await (const event of events) if (seen.push(event) && event.type === 'turn.completed') break;
  assert.equal(deltasOf(seen).length, 4);
  assert.equal(textOf(conversation.getSnapshot().messages.at(-1)).length, 20);
});

test('closing a client leaves the surface open', async (t) => {
  const surface = await fake(t);
  const { remote } = await connect(t, surface);
  const conversation = await remote.startConversation();
  const [running, events] = [conversation.run('quiet'), collect(conversation.events())];
  await nextEvent(conversation, 'message.delta');
  await remote.close();
  await assert.rejects(running, { code: 'closed' });
  await assert.rejects(remote.connect(), { code: 'closed' });
  assert.deepEqual(deltasOf(await events), ['Working']);
  assert.deepEqual(remote.getChannelState(), { status: 'closed' });
  assert.equal((await (await surface.startConversation()).run('hello')).text, 'OK.');
});

test('the client loads no native code, in either module system', async () => {
  const loadsAddon = `console.log(process.report.getReport().sharedObjects.some((file) => file.endsWith('.node')))`;
  const check = (name) => `require('${name}'); import('${name}').then(() => ${loadsAddon})`;
  assert.equal(await node(['--eval', check('codex-surface/client')], { cwd: root }), 'false\n');
  assert.equal(await node(['--eval', check('codex-surface/bridge')], { cwd: root }), 'true\n');
});
