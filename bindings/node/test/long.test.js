// Long turns, plans and queues: whole events, views and replicas agree, and share what did not change.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createCodexConversationReplica } from 'codex-surface';
import { collect, fake, nextEvent, ofType, ownFields, real, record } from './support.js';

const copy = (value) => JSON.parse(JSON.stringify(value));
const answersOf = (events) =>
  ofType(events, 'message.updated')
    .map((event) => event.payload.message)
    .filter((message) => message.role === 'assistant');

/** Runs a turn of each shape whose events hold a growing value. */
async function playShapes(surface, conversation) {
  for (const prompt of ['long:12:0', 'screenshots:3', 'plan:400', 'patches:4']) await conversation.run(prompt);
  await conversation.sendMessage('wait');
  for (const prompt of ['one', 'two', 'three', 'four']) await conversation.sendMessage(prompt);
  const [, second, third] = conversation.getSnapshot().queuedPrompts;
  await conversation.deleteQueuedPrompt(second.id);
  await conversation.updateQueuedPrompt(third.id, 'three again');
  await Promise.all([conversation.run('five'), surface.request('kit/go', {})]);
}

test('a turn of 300 steps on the real codex ends with a listener, a view and a replica that agree', async (t) => {
  const { surface } = await real(t, { approvalPreset: 'full-access' });
  const conversation = await surface.startConversation();
  const replica = createCodexConversationReplica(conversation.getSnapshot());
  const events = record(surface);
  let view;
  conversation.onEvent(replica.apply);
  conversation.onStateChange((snapshot) => {
    view = snapshot;
  });
  const { text, messages } = await conversation.run('scenario:long:300');

  assert.equal(text, 'Finished 300 steps.');
  assert.deepEqual(
    events.filter((event) => event.type.endsWith('resynchronized')),
    [],
  );
  assert.deepEqual(ownFields(replica.getSnapshot()), ownFields(view));
  assert.deepEqual(view.messages, messages);
  const { parts } = messages.at(-1);
  // Deltas fill the last part after the last whole message.
  assert.deepEqual(answersOf(events).at(-1).parts.slice(0, -1), parts.slice(0, -1));
  const count = (matches) => parts.filter(matches).length;
  assert.deepEqual(
    [
      count((part) => part.type === 'reasoning'),
      count((part) => part.type === 'text' && part.phase === 'commentary'),
      count((part) => part.kind === 'command'),
      count((part) => part.kind === 'fileChange'),
      count((part) => part.type === 'media'),
    ],
    [300, 300, 100, 100, 100],
  );
});

// The core keeps no copy of a message of over 256 KiB until a snapshot is read. These reads come after that point.
for (const type of ['message.updated', 'tool.updated', 'tool.completed', 'message.delta', 'turn.completed']) {
  test(`a first snapshot at a ${type} late in a long turn shows the state after that event`, async (t) => {
    const surface = await fake(t);
    const conversation = await surface.startConversation();
    let replica;
    conversation.subscribe(({ snapshot, event }) => {
      if (snapshot) replica = createCodexConversationReplica(snapshot);
      else replica.apply(event);
    });
    const pairs = [];
    let steps = 0;
    conversation.onEvent((event) => {
      if (event.type === 'tool.started') steps += 1;
      if (steps < 70 || event.type !== type || pairs.length === 2) return;
      pairs.push([conversation.getSnapshot(), replica.getSnapshot()]);
    });
    await conversation.run('long:75:0');
    assert.equal(pairs.length, type === 'turn.completed' ? 1 : 2);
    for (const [shown, expected] of pairs) assert.deepEqual(shown.messages, expected.messages);
  });
}

test('a listener gets each message, plan and queue whole, with nothing added to the JSON', async (t) => {
  const surface = await fake(t);
  const conversation = await surface.startConversation();
  const iterated = conversation.events();
  const seen = [];
  conversation.onEvent((event) => seen.push([event, copy(event), conversation.getSnapshot()]));
  await playShapes(surface, conversation);
  await surface.close();

  const keys = {};
  let markdown = '';
  for (const [event, json, snapshot] of seen) {
    const { type, payload } = event;
    assert.deepEqual(event, json, 'a later event changed an earlier one');
    keys[type] = [...new Set([...(keys[type] ?? []), ...Object.keys(payload)])];
    if (type === 'message.updated') {
      assert.deepEqual(
        payload.message,
        snapshot.messages.findLast(({ id }) => id === payload.message.id),
      );
    } else if (type === 'conversation.queueChanged') {
      assert.deepEqual(payload.queuedPrompts, snapshot.queuedPrompts);
    } else if (type === 'plan.delta') {
      markdown += payload.delta;
      assert.equal(payload.markdown, markdown);
    }
  }
  assert.equal(markdown.length, 400);
  assert.deepEqual(
    [keys['message.updated'], keys['conversation.queueChanged'], keys['plan.delta']],
    [['message'], ['queuedPrompts'], ['itemId', 'delta', 'markdown']],
  );
  assert.deepEqual(
    await collect(iterated),
    seen.map(([event]) => event),
  );
});

test('a part keeps its identity in events, the view and a replica, through the end of the turn', async (t) => {
  const conversation = await (await fake(t)).startConversation();
  const replicas = [1, 2].map(() => createCodexConversationReplica(conversation.getSnapshot()));
  const events = record(conversation);
  const states = [];
  conversation.onEvent((event) => {
    states.push([conversation.getSnapshot(), replicas[0].apply(event), replicas[1].apply(copy(event))]);
  });
  await conversation.run('long:10:0');

  const series = [answersOf(events), ...[0, 1, 2].map((at) => states.map((all) => all[at].messages[1]))];
  for (const [index, messages] of series.entries()) {
    const lists = messages.map((message) => message?.parts ?? []).filter((parts) => parts.length > 9);
    assert.ok(lists.length > 3);
    for (const parts of lists)
      assert.ok(
        parts.slice(0, 6).every((part, at) => part === lists[0][at]),
        `series ${index}`,
      );
  }
});

test('a finished tool part is one object in its own event and in the next message', async (t) => {
  const conversation = await (await fake(t)).startConversation();
  const heard = record(conversation);
  for (const prompt of ['long:4:0', 'long:4:20', 'screenshots:4', 'patches:1']) {
    const before = heard.length;
    const streamed = await collect(conversation.stream(prompt));
    for (const events of [heard.slice(before), streamed]) {
      const finished = ofType(events, 'tool.completed').map((event) => event.payload.toolPart);
      const { parts } = answersOf(events).at(-1);
      assert.ok(finished.length > 0 && finished.every((part) => parts.includes(part)), prompt);
    }
  }
});

test('a listener that reorders the lists it is given spoils no later event', async (t) => {
  const surface = await fake(t);
  const conversation = await surface.startConversation();
  const iterated = conversation.events();
  const seen = [];
  conversation.onEvent((event) => {
    seen.push(copy(event));
    event.payload.queuedPrompts?.reverse();
    if (event.type === 'message.updated') event.payload.message.parts.reverse();
    conversation.getSnapshot().turnIds.reverse();
  });
  await playShapes(surface, conversation);
  await surface.close();
  assert.deepEqual(seen, await collect(iterated));
});

for (const [prompt, type] of [
  ['long:30:0', 'tool.completed'],
  ['plan:400', 'plan.delta'],
]) {
  test(`whoever joins in the middle of ${prompt}, or resumes there, gets whole events`, async (t) => {
    const conversation = await (await fake(t)).startConversation();
    const events = record(conversation);
    let count = 0;
    const joined = nextEvent(conversation, type, () => {
      if (++count !== 10) return false;
      const since = conversation.getSnapshot();
      const replica = createCodexConversationReplica(since);
      conversation.onEvent(replica.apply);
      joined.late = { since, replica, listened: record(conversation), iterated: conversation.events() };
      return true;
    });
    await conversation.run(prompt);
    const { since, replica, listened, iterated } = joined.late;
    const rest = events.filter((event) => event.seq > since.seq);
    const replayed = [];
    conversation.subscribe(({ event }) => replayed.push(event), { since });
    const taken = [];
    for await (const event of iterated) if (taken.push(event) === rest.length) break;

    assert.ok(rest.length > 50);
    for (const got of [listened, replayed, taken]) assert.deepEqual(got, rest);
    const final = ownFields(conversation.getSnapshot());
    assert.deepEqual(ownFields(replica.getSnapshot()), final);
    assert.deepEqual(ownFields(createCodexConversationReplica(since).applyAll(replayed)), final);
  });
}

test('a listener that follows a time with none gets whole values', async (t) => {
  const surface = await fake(t);
  const conversation = await surface.startConversation();
  await conversation.sendMessage('wait');
  const stop = conversation.onEvent(() => {});
  await conversation.sendMessage('heard');
  stop();
  await conversation.sendMessage('unheard');
  const replica = createCodexConversationReplica(conversation.getSnapshot());
  const events = record(conversation);
  await conversation.sendMessage('heard again');
  const texts = ({ queuedPrompts }) => queuedPrompts.map(({ text }) => text);
  assert.deepEqual(texts(ofType(events, 'conversation.queueChanged')[0].payload), ['heard', 'unheard', 'heard again']);
  assert.deepEqual(texts(replica.applyAll(events)), ['heard', 'unheard', 'heard again']);
});

test('deltas keep their own ids across batches, also after a time with no listener and after a lost batch', async (t) => {
  const errors = [];
  const surface = await fake(t, { onListenerError: (error) => errors.push(error.code) });
  const conversations = [await surface.startConversation(), await surface.startConversation()];
  const runAll = () => Promise.all(conversations.map((conversation) => conversation.run('burst:3000:2')));
  const loseBatch = async () => {
    const stop = surface.onEvent(() => {});
    failNextParse(t, '{"rows"');
    await runAll();
    await surface.caughtUp();
    stop();
  };
  for (const between of [runAll, loseBatch, () => {}]) {
    const events = [];
    const stop = surface.onEvent((event) => events.push(event));
    const results = await runAll();
    await surface.caughtUp();
    stop();
    for (const [place, { turnId, messages, text }] of results.entries()) {
      const own = ofType(events, 'message.delta').filter((event) => event.conversationId === conversations[place].id);
      const ids = own.map((event) => [event.turnId, event.payload.messageId, event.payload.itemId].join());
      assert.deepEqual(new Set(ids), new Set([[turnId, messages[1].id, messages[1].parts[0].itemId].join()]));
      assert.equal(own.map((event) => event.payload.delta).join(''), text);
    }
    await between();
    await surface.caughtUp();
  }
  assert.deepEqual(errors, ['internal']);
});

test('a view that is read only now and then is exact, and keeps the parts that did not change', async (t) => {
  const conversation = await (await fake(t)).startConversation();
  const [views, expected] = [[], []];
  const replica = createCodexConversationReplica(conversation.getSnapshot());
  let steps = 0;
  conversation.onEvent((event) => {
    replica.apply(event);
    // The first gaps are too long for their changes to be recorded, and the last is not.
    if (event.type !== 'tool.completed' || ![1, 30, 90, 110].includes(++steps)) return;
    views.push(conversation.getSnapshot().messages[1].parts);
    expected.push(replica.getSnapshot().messages[1].parts);
  });
  await conversation.run('long:110:0');
  assert.equal(views.length, 4);
  assert.deepEqual(views, expected);
  for (const [place, parts] of views.slice(0, -1).entries()) {
    assert.ok(parts.every((part, index) => part === views[place + 1][index]));
  }
});

test('a replica that lacks the message still takes a whole event for it', async (t) => {
  const conversation = await (await fake(t)).startConversation();
  const seen = [];
  conversation.onEvent((event) => seen.push([event, conversation.getSnapshot()]));
  await conversation.run('long:10:0');
  const at = seen.findLastIndex(([event]) => event.type === 'message.updated');
  const replica = createCodexConversationReplica({ ...seen[at - 1][1], messages: [] });
  assert.deepEqual(replica.apply(seen[at][0]).messages, [seen[at][0].payload.message]);
});

test('a compact subscription sends each piece once, beside listeners that get whole events', async (t) => {
  const surface = await fake(t);
  const conversation = await surface.startConversation();
  const since = conversation.getSnapshot();
  const whole = record(conversation);
  const [own, ofSurface, replayed] = [[], [], []];
  conversation.subscribe(({ event }) => event && own.push(copy(event)), { compact: true });
  surface.subscribe(({ event }) => event?.conversationId && ofSurface.push(event), { compact: true });
  await playShapes(surface, conversation);
  conversation.subscribe(({ event }) => replayed.push(event), { since, compact: true });

  const places = (events) => events.map(({ type, seq, prevSeq }) => [type, seq, prevSeq]);
  assert.deepEqual(places(own), places(whole));
  assert.deepEqual([ofSurface, replayed], [own, own]);
  const referring = (events) =>
    new Set(events.filter(({ payload }) => payload.kept || payload.appended).map(({ type }) => type));
  assert.deepEqual(referring(whole), new Set());
  assert.deepEqual(
    referring(own),
    new Set(['message.updated', 'plan.delta', 'conversation.diffUpdated', 'conversation.queueChanged']),
  );
  const [ofCompact, ofWhole] = [since, since].map(createCodexConversationReplica);
  for (const [index, event] of own.entries()) {
    const { messages, queuedPrompts } = ofCompact.apply(event);
    assert.deepEqual(ofCompact.getSnapshot(), ofWhole.apply(copy(whole[index])), event.type);
    const change = ofCompact.getChanges().at(-1);
    assert.doesNotMatch(JSON.stringify(ofCompact.getChanges()), /"(kept|keepsBody)":/);
    if (change?.type === 'messageReplaced') assert.deepEqual(change.message, messages[change.index]);
    if (change?.type === 'partSet') assert.deepEqual(change.part, messages[change.index].parts[change.partIndex]);
    if (change?.field === 'queuedPrompts') assert.deepEqual(change.value, queuedPrompts);
  }
  assert.deepEqual(ownFields(ofCompact.getSnapshot()), ownFields(conversation.getSnapshot()));
  assert.deepEqual(createCodexConversationReplica(since).applyAll(own), ofCompact.getSnapshot());
});

test('after hundreds of steps that nobody read, the snapshot is exact and keeps its earlier messages', async (t) => {
  const conversation = await (await fake(t)).startConversation();
  await conversation.run('long:2:0');
  const before = conversation.getSnapshot();
  const { messages } = await conversation.run('long:600:0');
  const after = conversation.getSnapshot();
  assert.deepEqual([after.busy, after.messages.slice(2)], [false, messages]);
  assert.ok(messages[1].parts.length > 1800);
  assert.ok(before.messages.every((message, index) => message === after.messages[index]));
  assert.equal(after.skills, before.skills);
});

/** Makes the next `JSON.parse` of a text that starts like this fail, as it would with no memory left. */
function failNextParse(t, start) {
  const { parse } = JSON;
  const mock = t.mock.method(JSON, 'parse', (text) => {
    if (!text.startsWith(start)) return parse(text);
    mock.mock.restore();
    throw new RangeError('no room');
  });
}

test('a read that fails has a code, and leaves no view stale', async (t) => {
  const surface = await fake(t);
  const conversation = await surface.startConversation();
  for (const read of [() => surface.getSnapshot(), () => conversation.getSnapshot()]) {
    read();
    const { messages } = await conversation.run('long:2:0');
    for (let view = 0; view < 2; view++) {
      failNextParse(t, view === 0 ? '{"changes"' : '{"snapshot"');
      assert.throws(read, { name: 'CodexSurfaceError', code: 'internal', message: /no room/ });
    }
    assert.deepEqual([read().busy, read().messages.slice(-2)], [false, messages]);
  }
});

test('a batch that cannot be read is reported, and later events are whole', async (t) => {
  const errors = [];
  const surface = await fake(t, { onListenerError: (error) => errors.push(error.code) });
  const conversation = await surface.startConversation();
  const events = record(conversation);
  await conversation.sendMessage('wait');
  await conversation.sendMessage('first');
  failNextParse(t, '{"rows"');
  await conversation.sendMessage('lost');
  const { queuedPrompts } = await conversation.sendMessage('third');
  assert.deepEqual([errors, queuedPrompts.length], [['internal'], 3]);
  assert.deepEqual(ofType(events, 'conversation.queueChanged').at(-1).payload, { queuedPrompts });
});
