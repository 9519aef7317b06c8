import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { createCodexConversationReplica } from 'codex-surface/core/conversation-replica';
import { dist } from '../scripts/layout.js';
import { fixture } from './support.js';

const { snapshot, events, final } = fixture('recording.json');

function frozen(value) {
  if (typeof value === 'object' && value !== null && !Object.isFrozen(value)) Object.values(value).forEach(frozen);
  return Object.freeze(value);
}

test('the shared recording replays to its final snapshot, at once or by events, mutating nothing', () => {
  assert.deepEqual(createCodexConversationReplica(snapshot).applyAll(events), final);
  const replica = createCodexConversationReplica(frozen(snapshot));
  for (const event of events) frozen(replica.apply(frozen(event)));
  assert.deepEqual(replica.getSnapshot(), final);
  assert.equal(replica.conversationId, final.activeConversationId);
});

test('a delta gives one new message and leaves every other field as it was', () => {
  const replica = createCodexConversationReplica(snapshot);
  const index = events.findLastIndex((event) => event.type === 'message.delta');
  const before = replica.applyAll(events.slice(0, index));
  const after = replica.apply(events[index]);
  const changed = after.messages.filter((message) => !before.messages.includes(message)).map(({ id }) => id);
  assert.deepEqual(changed, [events[index].payload.messageId]);
  assert.deepEqual(
    Object.keys(after).filter((key) => after[key] !== before[key]),
    ['seq', 'messages'],
  );
  assert.equal(replica.apply(events[index]), after, 'a repeated event is ignored');
});

test('a missed event is reported and changes nothing, until replace', () => {
  const replica = createCodexConversationReplica(snapshot);
  const before = replica.getSnapshot();
  assert.throws(() => replica.applyAll(events.toSpliced(3, 1)), { name: 'CodexSurfaceError', code: 'sequence_gap' });
  assert.equal(replica.getSnapshot(), before);
  assert.deepEqual(replica.replace(final), final);
  assert.equal(replica.getSnapshot().messages[0], final.messages[0]);
});

test('an unknown type only moves the position, and a recording may lack positions', () => {
  const { seq, streamId, ...bare } = snapshot;
  const replica = createCodexConversationReplica(bare);
  const before = replica.getSnapshot();
  const { prevSeq, ...envelope } = events[0];
  assert.deepEqual(replica.apply({ ...envelope, type: 'future.news' }), { ...before, seq: envelope.seq });
});

test("another conversation's data and malformed data are refused", () => {
  const replica = createCodexConversationReplica(snapshot);
  const calls = [
    () => replica.apply({ ...events[0], conversationId: 'other' }),
    () => replica.replace({ ...final, activeConversationId: 'other' }),
    () => replica.apply({ ...events[0], seq: 1n }),
    () => replica.apply(undefined),
    () => replica.applyAll('events'),
    () => createCodexConversationReplica(),
    () => createCodexConversationReplica({ ...snapshot, activeConversationId: null }),
  ];
  for (const call of calls) assert.throws(call, { code: 'invalid_argument' }, String(call));
});

test('the core modules import nothing but each other and the reducer', () => {
  const core = join(dist, 'esm/core');
  const files = readdirSync(core, { recursive: true }).filter((file) => file.endsWith('.js'));
  const outside = files.flatMap((file) => {
    const imports = [...readFileSync(join(core, file), 'utf8').matchAll(/(?:from|import) '([^']+)';/g)];
    const isInside = (path) => path.startsWith('.') && join(core, dirname(file), path).startsWith(core);
    return imports.map(([, path]) => path).filter((path) => !isInside(path));
  });
  assert.deepEqual(outside, ['#reducer']);
});

test('it reports what the last events changed', () => {
  const replica = createCodexConversationReplica(snapshot);
  const at = events.findLastIndex((event) => event.type === 'message.delta');
  replica.applyAll(events.slice(0, at));
  replica.apply(events[at]);
  const changes = replica.getChanges().map(({ type, text }) => [type, text]);
  assert.deepEqual(changes, [['textAppended', events[at].payload.delta]]);
  replica.apply(events[at]);
  assert.deepEqual(replica.getChanges(), []);
});

/** A replica in the middle of a text, and a function that makes the delta after a position. */
function growing() {
  const at = events.findLastIndex((event) => event.type === 'message.delta');
  const last = events[at];
  const replica = createCodexConversationReplica(snapshot);
  replica.applyAll(events.slice(0, at + 1));
  const next = (prevSeq, payload) => ({ ...last, prevSeq, seq: prevSeq + 2, payload: { ...last.payload, ...payload } });
  return { replica, next, start: last.seq };
}

test('deltas applied one by one give what the reducer gives for them all', () => {
  const { replica, next, start } = growing();
  const whole = growing().replica;
  const payloads = [
    {},
    { delta: '' },
    { delta: '🌍' },
    { itemId: 'other' },
    { itemId: 'other' },
    { messageId: 'new' },
    {},
    {},
  ];
  for (const [index, payload] of payloads.entries()) {
    const event = next(start + 2 * index, payload);
    assert.deepEqual(replica.apply(event), whole.applyAll([event]));
    assert.deepEqual(replica.getChanges(), whole.getChanges());
  }
  const { seq } = replica.getSnapshot();
  const end = { ...events.findLast(({ type }) => type === 'turn.completed'), prevSeq: seq, seq: seq + 1 };
  assert.deepEqual(replica.apply(end), whole.apply(end));
});

test('in the middle of a text, a bad or repeated delta changes nothing and loses nothing', () => {
  const { replica, next, start } = growing();
  const good = [next(start, { delta: 'one' }), next(start + 2, { delta: 'two' })];
  const expected = growing().replica.applyAll(good);
  const faults = [
    ['sequence_gap', next(start + 3)],
    ['invalid_argument', { ...good[1], conversationId: 'other' }],
    ['invalid_argument', { ...good[1], seq: start + 3.5 }],
    ['invalid_argument', { ...good[1], payload: undefined }],
    ['invalid_argument', next(start + 2, { delta: 7 })],
    ['invalid_argument', next(start + 2, { delta: '🌍'[0] })],
  ];
  for (const [code, event] of faults) {
    const { replica } = growing();
    const before = replica.apply(good[0]);
    assert.throws(() => replica.apply(event), { code });
    assert.equal(replica.apply(good[0]), before);
    assert.deepEqual(replica.apply(good[1]), expected);
  }
  replica.apply(good[0]);
  replica.replace(snapshot);
  assert.deepEqual(replica.applyAll(events), final);
});

test('a field that loses its value leaves the snapshot, as in a fresh one', () => {
  const access = { approvalMode: 'ask', permissionMode: 'read-only', writableRoots: [], network: false };
  const replica = createCodexConversationReplica({ ...snapshot, access });
  const payload = { missedFrom: snapshot.seq + 1, missedTo: final.seq, snapshot: final };
  assert.deepEqual(replica.apply({ ...events.at(-1), type: 'conversation.resynchronized', payload }), final);
});
