import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fake, nextEvent, real, record, textOf } from './support.js';

test('with nothing selected, a twin rejects, does nothing or sets the defaults', async (t) => {
  const { surface } = await real(t);
  for (const name of ['interrupt', 'compactConversation', 'clearGoal']) {
    assert.equal((await surface[name]()).activeConversationId, null);
  }
  for (const name of ['steerMessage', 'renameConversation', 'deleteTurn', 'forkTurn', 'deleteQueuedPrompt']) {
    await assert.rejects(surface[name]('x'), { code: 'invalid_state' }, name);
  }
  await assert.rejects(surface.readConversationHistory(), { code: 'invalid_state' });
  await assert.rejects(surface.sendMessage(' \n'), { code: 'invalid_argument', message: /prompt/ });
  const snapshot = await surface.updateConversationSettings({ modelId: 'scripted-code-mode' });
  assert.deepEqual([snapshot.selectedModelId, snapshot.conversations], ['scripted-code-mode', []]);
  assert.equal((await surface.createConversation()).selectedModelId, 'scripted-code-mode');
});

test('prompts sent together with nothing selected share one new conversation, in order', async (t) => {
  const surface = await fake(t);
  const [, snapshot] = await Promise.all([surface.sendMessage('quiet'), surface.sendMessage('second')]);
  assert.equal(snapshot.conversations.length, 1);
  assert.equal(textOf(surface.getSnapshot().messages[0]), 'quiet');
  const [queued] = surface.getSnapshot().queuedPrompts;
  assert.equal(queued.text, 'second');
  assert.equal((await surface.updateQueuedPrompt(queued.id, 'third')).queuedPrompts[0].text, 'third');
  assert.deepEqual((await surface.deleteQueuedPrompt(queued.id)).queuedPrompts, []);
  const completed = nextEvent(surface, 'turn.completed');
  await surface.interrupt();
  assert.equal((await completed).payload.status, 'interrupted');
});

test('twins act on the selected conversation, and handles leave the selection alone', async (t) => {
  const { surface } = await real(t);
  const first = await surface.startConversation();
  const { turnId } = await first.run('one');
  await first.run('two');
  const second = await surface.startConversation();
  assert.equal((await first.rename('First')).activeConversationId, first.id);
  assert.equal(surface.getSnapshot().activeConversationId, second.id);
  assert.deepEqual((await surface.readConversationPromptHistory(first.id)).prompts, ['one', 'two']);

  assert.equal((await surface.selectConversation(first.id)).messages.length, 4);
  assert.equal((await surface.updateConversationSettings({ planMode: true })).planMode, true);
  assert.deepEqual([first.getSnapshot().planMode, second.getSnapshot().planMode], [true, false]);
  const fork = await surface.forkConversation(first.id);
  assert.equal(fork.conversation, surface.conversation(fork.conversationId));
  assert.deepEqual([fork.snapshot.messages.length, surface.getSnapshot().activeConversationId], [4, first.id]);
  const forked = await surface.forkTurn(turnId);
  assert.deepEqual(forked.turnIds, [turnId]);
  assert.notEqual(forked.activeConversationId, first.id);
});

test('a handle is the same object until it is forgotten or removed', async (t) => {
  const { surface } = await real(t);
  const conversation = await surface.startConversation();
  const { id } = conversation;
  await conversation.run('hello');
  assert.equal(surface.conversation(` ${id} `), conversation);

  const [events, states] = [record(conversation), []];
  conversation.onStateChange((snapshot) => states.push(snapshot));
  surface.forgetConversation(id);
  assert.equal(events.findLast((event) => event.type === 'conversation.historyReplaced').payload.reason, 'resync');
  assert.deepEqual([conversation.getSnapshot().messages, surface.getSnapshot().activeConversationId], [[], null]);
  const again = surface.conversation(id);
  assert.notEqual(again, conversation);
  assert.equal((await again.load()).messages.length, 2);
  assert.deepEqual(states, []);

  assert.deepEqual((await surface.archiveConversation(id)).conversations, []);
  assert.notEqual(surface.conversation(id), again);
  assert.deepEqual(surface.getConversationSnapshot(id).messages, []);
});

test('history pages into the same transcript that readHistory gives', async (t) => {
  const surface = await fake(t);
  const conversation = surface.conversation('history-60');
  let { messages, historyState } = await conversation.load();
  assert.ok(historyState.hasOlder);
  while (conversation.getSnapshot().historyState.hasOlder) {
    messages = [...(await conversation.loadOlderHistory()).messages, ...messages];
  }
  assert.equal(messages.length, 120);
  assert.deepEqual(conversation.getSnapshot().messages, messages);
  assert.deepEqual((await surface.readConversationHistory(conversation.id)).messages, messages);
});

test('an interrupt reaches the turn of a conversation that is still being made', async (t) => {
  const { surface } = await real(t);
  const ended = nextEvent(surface, 'turn.completed');
  await Promise.all([surface.sendMessage('scenario:hold:never'), surface.interrupt()]);
  assert.equal((await ended).payload.status, 'interrupted');
});

test('a stream that nobody reads yet still connects, and listeners hear its turn', async (t) => {
  const surface = await fake(t);
  const ended = nextEvent(surface, 'turn.completed');
  const stream = surface.conversation('history-1').stream('hi');
  await ended;
  assert.equal((await stream.next()).value.type, 'message.appended');
});
