// One benchmark case on the fake server, through the public API. It prints one line of JSON for `cargo xtask bench`.

import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { createCodexConversationReplica, createCodexSurface } from 'codex-surface';
import { shape } from './shapes.js';

const DELTA_BYTES = 5;
const LONG_HISTORY = 'history-5000';
const releaseIdleAfterMs = process.argv.at(-1) === 'released' ? 50 : undefined;
const surface = createCodexSurface({ transport: { command: process.env.CODEX_SURFACE_KIT }, releaseIdleAfterMs });

function cpuSince(start) {
  const { user, system } = process.cpuUsage(start);
  return user + system;
}

/** Reads every delta. `reached` resolves when `mark` characters have come, and `ended` with how many there were. */
function consume(conversation, replica, mark) {
  let length = 0;
  let reach;
  let end;
  conversation.onEvent((event) => {
    replica?.apply(event);
    if (event.type === 'message.delta') {
      length += event.payload.delta.length;
      if (length === mark) reach();
    } else if (event.type === 'turn.completed') end(length);
  });
  return { reached: new Promise((resolve) => (reach = resolve)), ended: new Promise((resolve) => (end = resolve)) };
}

async function open(thread) {
  if (thread === 'new') return surface.startConversation();
  await surface.conversation(thread).readHistory();
  // An action resolves with a snapshot. The first one is paid for once, and has its own row.
  surface.conversation(thread).getSnapshot();
  return surface.conversation(thread);
}

async function burst(deltas, thread, count) {
  const conversations = [];
  while (conversations.length < count) conversations.push(await open(thread));
  const ends = conversations.map((conversation) => consume(conversation).ended);
  const start = process.cpuUsage();
  for (const conversation of conversations) await conversation.sendMessage(`burst:${deltas / count}:${count}`);
  const lengths = await Promise.all(ends);
  const cpuUs = cpuSince(start);
  assert.deepEqual(new Set(lengths), new Set([(deltas / count) * DELTA_BYTES]));
  return { cpuUs };
}

async function grow(bytes, deltas, consumer) {
  const conversation = await open('new');
  const replica = consumer === 'replica' ? createCodexConversationReplica(conversation.getSnapshot()) : undefined;
  const { reached, ended } = consume(conversation, replica, bytes);
  await conversation.sendMessage(`grow:${bytes}:${deltas}:wait`);
  await reached;
  const start = process.cpuUsage();
  await surface.request('kit/go', {});
  const length = await ended;
  const cpuUs = cpuSince(start);
  assert.equal(replica?.getSnapshot().messages.at(-1).parts[0].text.length ?? length, bytes + deltas * DELTA_BYTES);
  return { cpuUs };
}

/** Microseconds a delta, for the replica and for a reducer that finds the message and copies the list. */
async function replicaApply() {
  const conversation = await open(LONG_HISTORY);
  const replica = createCodexConversationReplica(conversation.getSnapshot());
  const events = [];
  conversation.onEvent((event) => events.push(event));
  await conversation.run('burst:10000');
  const isDelta = (event) => event.type === 'message.delta';
  const deltas = events.filter(isDelta);
  replica.applyAll(events.slice(0, events.findIndex(isDelta)));
  const each = (apply) => {
    const start = process.cpuUsage();
    for (const event of deltas) apply(event);
    return cpuSince(start) / deltas.length;
  };
  let baseline = replica.getSnapshot();
  const oursUs = each(replica.apply);
  const baselineUs = each(({ seq, payload }) => {
    const index = baseline.messages.findIndex((message) => message.id === payload.messageId);
    const messages = [...baseline.messages];
    const [part] = messages[index].parts;
    messages[index] = { ...messages[index], parts: [{ ...part, text: part.text + payload.delta }] };
    baseline = { ...baseline, seq, messages };
  });
  assert.deepEqual(replica.getSnapshot().messages.at(-1), baseline.messages.at(-1));
  return { oursUs, baselineUs };
}

/** The first snapshot of a long conversation, and the median of those taken after each delta of a turn. */
async function snapshot() {
  const conversation = surface.conversation(LONG_HISTORY);
  await conversation.readHistory();
  const timed = () => {
    const start = performance.now();
    assert.ok(conversation.getSnapshot().messages.length >= 10_000);
    return (performance.now() - start) * 1000;
  };
  const firstUs = timed();
  const later = [];
  conversation.onEvent((event) => event.type === 'message.delta' && later.push(timed()));
  await conversation.run('burst:21');
  return { firstUs, afterChangeUs: quantile(later, 0.5) };
}

function quantile(values, share) {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length * share)];
}

async function paced(deltas, rate) {
  const conversation = await open('new');
  const delays = [];
  conversation.onEvent(({ type, payload }) => {
    if (type === 'message.delta') delays.push((performance.timeOrigin + performance.now()) * 1000 - payload.delta);
  });
  await conversation.run(`paced:${deltas}:${rate}`);
  assert.equal(delays.length, deltas);
  return { p50Us: quantile(delays, 0.5), p99Us: quantile(delays, 0.99) };
}

async function idle(seconds) {
  const conversation = await open('new');
  consume(conversation);
  await conversation.run('hi');
  const start = process.cpuUsage();
  await setTimeout(seconds * 1000);
  return { cpuUs: cpuSince(start) };
}

/** Opens a conversation with its content by reference, and pages back to its first turn. */
async function openByReference(thread, turns, historyItemsView) {
  const conversation = surface.conversation(`${thread}-${turns}`);
  await conversation.load({ historyItemsView, contentByReference: true });
  while (conversation.getSnapshot().historyState.hasOlder) await conversation.loadOlderHistory();
  assert.equal(conversation.getSnapshot().turns.length, Number(turns));
  return { peakRssKib: Number(/VmHWM:\s*(\d+)/.exec(readFileSync('/proc/self/status', 'utf8'))[1]) };
}

async function soak(turns, ending) {
  const samples = [];
  let first;
  for (let turn = 1; turn <= turns; turn++) {
    const conversation = await open('new');
    assert.equal((await conversation.run('hi')).text, 'OK.');
    if (ending === 'forgotten') surface.forgetConversation(conversation.id);
    first ??= conversation;
    if (turn % Math.ceil(turns / 10) === 0) {
      const [threads, fds] = ['task', 'fd'].map((folder) => readdirSync(`/proc/self/${folder}`).length);
      const loaded = (await surface.request('thread/loaded/list')).data.length;
      samples.push({ turns: turn, rssKib: process.memoryUsage.rss() / 1024, threads, fds, loaded });
    }
  }
  assert.equal((await first.run('hi')).text, 'OK.');
  return { samples };
}

const cases = {
  burst,
  grow,
  'replica-apply': replicaApply,
  snapshot,
  paced,
  idle,
  open: openByReference,
  soak,
  shape: shape.bind(null, surface),
};
const [name, ...words] = process.argv.slice(2);
try {
  console.log(JSON.stringify(await cases[name](...words.map((word) => Number(word) || word))));
} finally {
  await surface.close();
}
