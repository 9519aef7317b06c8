// A prompt's content: the helpers of an editor, and sending it.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { invokeCodexConversationBridgeOperation } from 'codex-surface';
import {
  normalizePromptContent,
  promptContentDispatchText,
  promptContentText,
  replacePromptContentRange,
  slicePromptContent,
  trimPromptContent,
} from 'codex-surface/core/surface';
import { connect } from './remote.js';
import { fake, fixture, nextEvent, real, textOf } from './support.js';

const text = (text) => Object.freeze({ type: 'text', text });
const ada = Object.freeze({ type: 'mention', kind: 'custom', id: '7', label: 'Ada', value: 'ada' });

test('the helpers read each example as the core does', () => {
  for (const { content, prompt, visible, dispatch } of fixture('prompt-content.json')) {
    const parts = trimPromptContent(content);
    assert.deepEqual([promptContentText(parts), promptContentDispatchText(parts, prompt)], [visible, dispatch]);
  }
});

test('normalizing copies, joins and checks', () => {
  const given = [text('a'), text(''), text('b'), { ...ada, groupId: 'g', icon: 'x' }, text('')];
  assert.deepEqual(normalizePromptContent(given), [text('ab'), { ...ada, groupId: 'g' }]);
  assert.deepEqual(trimPromptContent([text(' \r\n'), ada, text(' ')]), [ada]);
  const mentions = [{ kind: 'user' }, { id: '' }, { label: 7 }, { groupId: 7 }].map((it) => [{ ...ada, ...it }]);
  for (const bad of ['text', null, [null], new Array(1), [{ type: 'text' }], ...mentions]) {
    assert.throws(() => normalizePromptContent(bad), { name: 'TypeError', message: /^content/ });
  }
});

test('a range counts UTF-16 units, and a mention that it cuts becomes text', () => {
  const parts = Object.freeze([text('🌍 '), ada, text('!')]);
  assert.deepEqual(slicePromptContent(parts, 3), [ada, text('!')]);
  assert.deepEqual(slicePromptContent(parts, 0, 5), [text('🌍 Ad')]);
  assert.deepEqual(slicePromptContent(parts, 5, 2), []);
  assert.deepEqual(replacePromptContentRange(parts, 0, 2, [ada]), [ada, text(' '), ada, text('!')]);
  assert.deepEqual(replacePromptContentRange(parts, 4, 0, [text('-')]), [text('🌍 A-da!')]);
});

test('content reaches the model spelt out, through a bridge too, and survives a retry', async (t) => {
  const { surface } = await real(t);
  const conversation = await surface.startConversation();
  const content = [text('scenario:echo '), ada, text(' '), ada];
  const invoke = async (name, ...args) => {
    const ended = nextEvent(conversation, 'turn.completed');
    await invokeCodexConversationBridgeOperation(surface, conversation.id, name, args);
    const { turnId } = await ended;
    const { messages } = conversation.getSnapshot();
    assert.deepEqual(messages.map(textOf), ['scenario:echo Ada Ada', 'scenario:echo @ada @ada']);
    assert.deepEqual(messages[0].metadata.promptContent, content);
    return turnId;
  };
  await invoke('retryTurn', await invoke('sendMessage', promptContentText(content), { content }));
});

test('a remote client may mention only what is the host app’s own', async (t) => {
  const { remote } = await connect(t, await fake(t));
  const conversation = await remote.startConversation();
  assert.deepEqual((await conversation.run('Ada', { content: [ada] })).messages[0].metadata.promptContent, [ada]);
  for (const kind of ['file', 'skill', 'plugin']) {
    await assert.rejects(conversation.run('Ada', { content: [{ ...ada, kind }] }), { code: 'forbidden' });
  }
});
