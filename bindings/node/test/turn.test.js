import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { CodexSurfaceError } from 'codex-surface';
import { collect, deltasOf, fake, nextEvent, ofType, real, record, textOf } from './support.js';

test('a turn arrives in order, with the prompt under one id', async (t) => {
  const { surface } = await real(t);
  const events = record(surface);
  const conversation = await surface.startConversation();
  const own = record(conversation);
  const completed = nextEvent(conversation, 'turn.completed');
  await conversation.sendMessage('scenario:text');
  const { turnId } = await completed;

  assert.deepEqual(
    events.map((event) => event.seq),
    events.map((_, index) => index + 1),
  );
  const types = own.map((event) => event.type).filter((type) => /^(turn\.|message\.(appended|delta))/.test(type));
  assert.deepEqual(types, ['message.appended', 'turn.started', ...Array(4).fill('message.delta'), 'turn.completed']);
  const prompt = ofType(own, 'message.appended')[0].payload.message;
  const accepted = ofType(own, 'message.updated')[0].payload.message;
  assert.deepEqual([prompt.turnId, accepted.id, accepted.turnId], [undefined, prompt.id, turnId]);
  const answer = own.filter((event) => event.payload.phase === 'final_answer');
  assert.equal(deltasOf(answer).join(''), 'Hello, wörld 🌍');
  assert.deepEqual(JSON.parse(JSON.stringify(events)), events);
  for (const [index, event] of own.slice(1).entries()) assert.equal(event.prevSeq, own[index].seq);
});

test('run gives the answer, parses structured output and rejects a failed turn', async (t) => {
  const { surface } = await real(t);
  const conversation = await surface.startConversation();
  const result = await conversation.run('scenario:text');
  assert.deepEqual([result.status, result.text], ['completed', 'Hello, wörld 🌍']);
  assert.deepEqual(conversation.getSnapshot().messages, result.messages);
  const { output } = await conversation.run('scenario:json', { outputSchema: { type: 'object' } });
  assert.deepEqual(output, { answer: 42 });
  await assert.rejects(conversation.run('scenario:failed:invalid_prompt'), (error) => {
    assert.ok(error instanceof CodexSurfaceError);
    assert.equal(error.code, 'turn_failed');
    assert.match(error.turnError.message, /Scripted failure/);
    assert.equal(error.turnId, conversation.getSnapshot().turnIds.at(-1));
    return true;
  });
});

test('run and stream send a literal prompt as it is', async (t) => {
  const conversation = await (await real(t)).surface.startConversation();
  await conversation.run('/goal one', { literal: true });
  await collect(conversation.stream('/goal two', { literal: true }));
  const { messages, goal } = conversation.getSnapshot();
  assert.deepEqual([textOf(messages[0]), textOf(messages[2]), goal], ['/goal one', '/goal two', null]);
});

test('a prompt cut in the middle of an emoji is sent', async (t) => {
  const conversation = await (await fake(t)).startConversation();
  const { messages } = await conversation.run('half 🌍'.slice(0, -1));
  assert.equal(textOf(messages[0]), 'half \ufffd');
});

test('run denies unless a handler approves, and a handler that throws denies', async (t) => {
  const errors = [];
  const { surface, lab } = await real(t, { onListenerError: (error) => errors.push(error) });
  const conversation = await surface.startConversation();
  const events = record(conversation);
  const file = join(lab.workspace, 'approved.txt');
  const failure = new Error('no terminal');
  await conversation.run('scenario:approval');
  await conversation.run('scenario:approval', { onApproval: () => Promise.reject(failure) });
  assert.deepEqual([existsSync(file), errors], [false, [failure]]);
  await conversation.run('scenario:approval', { onApproval: async () => 'approve' });
  assert.ok(existsSync(file));
  const decisions = ofType(events, 'approval.resolved').map((event) => event.payload.decision);
  assert.deepEqual(decisions, ['deny', 'deny', 'approve']);
});

test('a handler answers a question', async (t) => {
  const { surface, lab } = await real(t);
  const conversation = await surface.startConversation();
  await conversation.run('scenario:question', {
    onClientRequest: ({ payload }) => ({ answers: { [payload.request.questions[0].id]: { answers: ['Mauve'] } } }),
  });
  assert.match(await lab.requests(), /Mauve/);
});

test('the host answers inside a stream, once', async (t) => {
  const { surface, lab } = await real(t);
  const conversation = await surface.startConversation();
  const types = [];
  for await (const event of conversation.stream('scenario:approval')) {
    types.push(event.type);
    if (event.type !== 'approval.requested') continue;
    const { id } = event.payload.approval;
    assert.equal(conversation.getSnapshot().approvals[0].id, id);
    assert.deepEqual((await conversation.resolveApproval(id, 'approve')).approvals, []);
    await assert.rejects(conversation.resolveApproval(id, 'deny'), { code: 'not_found' });
  }
  assert.equal(types.at(-1), 'turn.completed');
  assert.ok(existsSync(join(lab.workspace, 'approved.txt')));
});

test('leaving a stream interrupts its turn', async (t) => {
  const { surface } = await real(t);
  const conversation = await surface.startConversation();
  const completed = nextEvent(conversation, 'turn.completed');
  for await (const event of conversation.stream('scenario:hold:left')) if (event.type === 'message.delta') break;
  assert.equal((await completed).payload.status, 'interrupted');
});

for (const [name, start] of Object.entries({
  run: (conversation, options) => conversation.run('quiet', options),
  stream: (conversation, options) => collect(conversation.stream('quiet', options)),
})) {
  test(`${name} ends on its signal or time-out, and interrupts the turn`, async (t) => {
    const conversation = await (await fake(t)).startConversation();
    await assert.rejects(start(conversation, { signal: AbortSignal.abort() }), { code: 'cancelled' });
    assert.deepEqual((await conversation.load()).messages, []);

    const controller = new AbortController();
    const completed = nextEvent(conversation, 'turn.completed');
    nextEvent(conversation, 'message.delta').then(() => controller.abort('enough'));
    await assert.rejects(start(conversation, { signal: controller.signal }), { code: 'cancelled', cause: 'enough' });
    assert.equal((await completed).payload.status, 'interrupted');
    await assert.rejects(start(conversation, { timeoutMs: 20.5 }), { code: 'timeout' });
  });
}

test('generateText answers outside any conversation, and can be aborted', async (t) => {
  const { surface } = await real(t);
  assert.deepEqual(await surface.generateText('scenario:text'), { text: 'Hello, wörld 🌍' });
  assert.deepEqual(surface.getSnapshot().conversations, []);
  const controller = new AbortController();
  const held = surface.generateText('scenario:hold:never', { signal: controller.signal });
  controller.abort();
  await assert.rejects(held, { code: 'cancelled' });
});

test('a hundred conversations stream at once, each to its own listener', async (t) => {
  const surface = await fake(t);
  const conversations = await Promise.all(Array.from({ length: 100 }, () => surface.startConversation()));
  const recorded = conversations.map(record);
  await Promise.all(conversations.map((conversation) => conversation.run('burst:50:100')));
  for (const [index, events] of recorded.entries()) {
    assert.equal(deltasOf(events).length, 50);
    assert.ok(events.every((event) => event.conversationId === conversations[index].id));
    assert.equal(textOf(conversations[index].getSnapshot().messages[1]), deltasOf(events).join(''));
  }
});
