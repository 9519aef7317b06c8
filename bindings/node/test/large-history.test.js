// Summaries, content by reference, the release of idle conversations, and the converters.

import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import {
  ConversationContentTransport,
  codexItemToMediaPart,
  codexItemToSurfaceMessage,
  codexItemToToolPart,
  codexThreadToSurfaceMessages,
  codexTurnToSurfaceMessages,
  createCodexConversationReplica,
  invokeCodexSurfaceBridgeOperation,
} from 'codex-surface';
import { projectOf } from './manual.js';
import { connect } from './remote.js';
import { fake, nextEvent, node, ofType, ownFields, real, record } from './support.js';

async function readWhole(read) {
  const chunks = [];
  for (let offset = 0; offset !== null; ) {
    const chunk = await read(offset);
    chunks.push(Buffer.from(chunk.data, 'base64'));
    offset = chunk.nextOffset;
  }
  return Buffer.concat(chunks).toString();
}

test('a summary fills in, for a replica of whole events and for one of compact events', async (t) => {
  const surface = await fake(t, { historyItemsView: 'summary' });
  await surface.selectConversation('worked-3');
  const conversation = surface.conversation('worked-3');
  const before = conversation.getSnapshot();
  const followers = [false, true].map((compact) => {
    const follower = { replica: createCodexConversationReplica(before), sizes: [] };
    const follow = ({ event }) => {
      if (event) follower.replica.apply(event);
      if (event?.payload.reason === 'details') follower.sizes.push(event.payload.messages.length);
    };
    conversation.subscribe(follow, { compact });
    return follower;
  });

  await surface.loadTurnHistory('turn-1');
  const after = await invokeCodexSurfaceBridgeOperation(surface, 'loadTurnHistory', ['turn-2', 'worked-3']);
  assert.deepEqual(
    after.turns.map((turn) => turn.itemsView),
    ['summary', 'full', 'full'],
  );
  assert.equal(after.messages[3].parts.length, 16);
  assert.equal(after.messages[1], before.messages[1]);
  for (const { replica } of followers) assert.deepEqual(ownFields(replica.getSnapshot()), ownFields(after));
  assert.deepEqual(
    followers.map(({ sizes }) => sizes.join(' ')),
    ['6 6 6 6', '0 2 0 2'],
  );
});

test('a remote client opens megabytes of history in kilobytes, and reads what it wants of them', async (t) => {
  const { remote, host } = await connect(t, await fake(t));
  const [pictured, printed] = ['pictured-7', 'printed-3'].map((id) => remote.conversation(id));
  const events = record(printed);
  record(pictured);
  for (const it of [pictured, printed]) await it.load({ historyItemsView: 'summary', contentByReference: true });
  await pictured.loadOlderHistory();
  const { messages } = await printed.loadTurnHistory('turn-1');
  assert.ok(host.wire.bytes() < 60_000, `${host.wire.bytes()} bytes`);
  assert.deepEqual(ofType(events, 'conversation.historyReplaced').at(-1).payload.messages, messages);

  const { body, bodyContent } = messages[3].parts.find((part) => part.type === 'tool');
  const output = await readWhole((offset) => remote.readConversationContent(printed.id, bodyContent.contentId, offset));
  assert.deepEqual([output, body], ['00000001'.repeat(125_000), output.slice(0, 4096)]);
  const { url, width } = pictured.getSnapshot().messages[2].parts[1].attachment;
  assert.deepEqual([url.split(':', 2), width], [['conversation-image', 'pictured-7'], 640]);
  assert.match(await pictured.resolveContent(url), /^data:image\/png;base64,iVBOR\w{27}(00000001){125000}$/);
  await assert.rejects(printed.resolveContent(url), { code: 'not_found' });
});

test('a relay makes the references that the core makes, and the converters the messages', async (t) => {
  const { lab, surface } = await real(t);
  const conversation = await surface.startConversation();
  const { id } = conversation;
  writeFileSync(join(lab.workspace, 'notes.txt'), `${'línea '.repeat(12_000)}\n`);
  const inputs = [{ type: 'image', data: readFileSync(join(lab.workspace, 'pixel.png')) }];
  await conversation.run('scenario:patch-many', { inputs });
  surface.forgetConversation(id);
  const inline = await surface.conversation(id).load();

  const transport = new ConversationContentTransport(id);
  const projected = transport.project(inline);
  assert.equal(projected.turns, inline.turns);
  const { contentId } = projected.messages[1].parts[0].fileChanges[0].diffContent;
  const { diff } = inline.messages[1].parts[0].fileChanges[0];
  assert.equal(await readWhole((offset) => transport.read(inline, contentId, offset)), diff);
  assert.equal(await surface.conversation(id).resolveContent(contentId), diff);
  assert.throws(() => transport.read(inline.turns, contentId, 0), { code: 'not_found' });
  assert.throws(() => transport.read(inline, contentId, -1), { code: 'invalid_argument' });
  surface.forgetConversation(id);
  assert.deepEqual((await surface.conversation(id).load({ contentByReference: true })).messages, projected.messages);

  const { data: turns } = await surface.request('thread/turns/list', { threadId: id, itemsView: 'full' });
  const [prompt, change] = turns[0].items;
  assert.deepEqual(codexThreadToSurfaceMessages({ id, turns }), inline.messages);
  assert.deepEqual(codexTurnToSurfaceMessages(id, turns[0]), inline.messages);
  assert.equal(codexItemToSurfaceMessage(id, turns[0], prompt).metadata.itemId, prompt.id);
  assert.deepEqual(codexItemToToolPart(change), inline.messages[1].parts[0]);
  assert.equal(codexItemToMediaPart(change), null);
  assert.throws(() => codexItemToToolPart(change, { cdw: '/' }), { code: 'invalid_argument' });
});

test('a released conversation keeps its handle and its context, also once it has left the list', async (t) => {
  const contexts = [];
  const extensions = [{ configureConversation: ({ extensionContext }) => void contexts.push(extensionContext) }];
  const surface = await fake(t, { releaseIdleAfterMs: 1, conversationLimit: 1, extensions });
  const extensionContext = new Map();
  const conversation = await surface.startConversation({ extensionContext });
  await conversation.run('one');
  const removed = nextEvent(surface, 'conversation.summaryRemoved', (it) => it.conversationId === conversation.id);
  await surface.startConversation();
  await removed;
  assert.deepEqual(conversation.getSnapshot().messages, []);

  record(conversation);
  await conversation.run('two');
  assert.equal(conversation.getSnapshot().messages.length, 4);
  assert.equal(contexts.at(-1), extensionContext);
});

test('the sample of the manual prints the output of a stored turn', async (t) => {
  const project = await projectOf(t, 'docs/large-histories.md');
  const { lab, surface } = await real(t);
  await (await surface.startConversation()).run('scenario:exec:echo marmalade');
  await surface.close();
  assert.match(await node([join(project, 'large.js')], lab.process), /^marmalade\n/m);
});
