// Bytes, a turn's own access, streamed reasoning and typed tool details, across the boundary.

import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { createCodexConversationReplica, invokeCodexConversationBridgeOperation } from 'codex-surface';
import { ofType, ownFields, real, record } from './support.js';

test('an image is sent from any view of its bytes', async (t) => {
  const { lab, surface } = await real(t);
  const conversation = await surface.startConversation({ ephemeral: true });
  const file = readFileSync(join(lab.workspace, 'pixel.png'));
  for (const data of [file, new Uint8Array([0, ...file, 0]).subarray(1, -1), file.toString('base64')]) {
    const { messages } = await conversation.run('', { inputs: [{ type: 'image', data }] });
    assert.equal(messages[0].parts[0].attachment.url, `data:image/png;base64,${file.toString('base64')}`);
  }
  await assert.rejects(conversation.run('', { inputs: [{ type: 'image', data: [1, 2] }] }), {
    code: 'invalid_argument',
    message: /expected bytes/,
  });
});

test('a replica follows streamed reasoning and terminal input, and a turn has access of its own', async (t) => {
  const { lab, surface } = await real(t, { streamReasoning: true });
  const conversation = await surface.startConversation();
  const replica = createCodexConversationReplica(conversation.getSnapshot());
  conversation.onEvent((event) => replica.apply(event));
  const events = record(conversation);

  await conversation.run('scenario:long:2');
  const deltas = ofType(events, 'reasoning.delta').map((event) => event.payload.delta);
  assert.equal(deltas.join(''), '**Taking step 0****Taking step 1**');
  const { messages } = await conversation.run('scenario:stdin');
  assert.deepEqual(messages[1].parts[0].command.terminalInput, ['you\n']);
  for (const access of [{ permissionMode: 'read-only' }, undefined]) {
    await conversation.run('scenario:write', { access });
    assert.equal(existsSync(join(lab.workspace, 'made.txt')), !access);
  }
  assert.deepEqual(ownFields(replica.getSnapshot()), ownFields(conversation.getSnapshot()));

  for (const [name, args] of [
    ['sendMessage', ['Hi', { access: { network: true } }]],
    ['sendMessage', ['Hi', { inputs: [{ type: 'audio', path: join(lab.workspace, 'notes.txt') }] }]],
    ['updateConversationSettings', [{ access: { network: true } }]],
  ]) {
    await assert.rejects(invokeCodexConversationBridgeOperation(surface, conversation.id, name, args), /unknown key/);
  }
});

test('a background command is ended, and the list is paged', async (t) => {
  const { surface } = await real(t);
  const first = await surface.startConversation();
  await first.run('scenario:tool:exec_command:{"cmd":"sleep 301","tty":true,"yield_time_ms":250}');
  const [{ itemId, command }] = await first.listBackgroundCommands();
  assert.equal(command, 'sleep 301');
  await first.endBackgroundCommands([itemId]);
  assert.deepEqual(await first.listBackgroundCommands(), []);

  const second = await surface.startConversation();
  await second.run('hello');
  const options = { limit: 1, sortBy: 'createdAt', oldestFirst: true };
  const page = await surface.listConversationPage(options);
  const next = await surface.listConversationPage({ ...options, cursor: page.nextCursor });
  const ids = [...page.conversations, ...next.conversations].map(({ id }) => id);
  assert.deepEqual(ids, [first.id, second.id]);
});
