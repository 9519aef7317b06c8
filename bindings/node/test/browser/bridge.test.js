// A page that keeps its own replica, from the bridge's functions on the real codex. It uses no bundler.

import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { invokeCodexConversationBridgeOperation, subscribeCodexConversationReplicaBridge } from 'codex-surface/core';
import { dist } from '../../scripts/layout.js';
import { fake, nextEvent, openSurface, ownFields, real, record, startLab, textOf } from '../support.js';
import { newPage } from './chromium.js';

const IMPORT_MAP = '{ "imports": { "codex-surface/core": "/core/index.js", "#reducer": "/browser/reducer.js" } }';
const POLICY = `script-src 'self' 'wasm-unsafe-eval' 'sha256-${createHash('sha256').update(IMPORT_MAP).digest('base64')}'`;

/** Runs in the page. */
async function receive(texts) {
  const { createCodexConversationReplica } = await import('codex-surface/core');
  for (const notification of texts.map((text) => JSON.parse(text))) {
    if (notification.type === 'event') globalThis.replica.apply(notification.event);
    else globalThis.replica = createCodexConversationReplica(notification.snapshot);
  }
  return JSON.stringify(globalThis.replica.getSnapshot());
}

async function pageWithPackage(t) {
  const page = await newPage(t);
  // The test answers every request itself, so nothing listens at this address.
  await page.route('**/*', (route) => {
    const { pathname } = new URL(route.request().url());
    if (pathname.endsWith('.js')) return route.fulfill({ path: join(dist, 'esm', pathname) });
    const headers = { 'content-type': 'text/html', 'content-security-policy': POLICY };
    return route.fulfill({ headers, body: `<script type="importmap">${IMPORT_MAP}</script>` });
  });
  await page.goto('http://127.0.0.1/');
  return page;
}

async function relayToPage(t, surface, conversation) {
  const page = await pageWithPackage(t);
  const waiting = [];
  let held;
  const relay = {
    page,
    snapshotsSent: 0,
    subscribe() {
      const send = (notification) => {
        if (notification.type === 'snapshot') relay.snapshotsSent++;
        waiting.push(JSON.stringify(notification));
      };
      relay.drop = subscribeCodexConversationReplicaBridge(surface, conversation.id, send, {
        since: held,
        compact: true,
      });
    },
    invoke: (name, ...args) => invokeCodexConversationBridgeOperation(surface, conversation.id, name, args),
    /** Hands the page what waits, and checks that its replica equals the host's. Gives the page's snapshot. */
    async sync() {
      const expected = conversation.getSnapshot();
      held = JSON.parse(await page.evaluate(receive, waiting.splice(0)));
      assert.deepEqual(ownFields(held), ownFields(expected));
      return held;
    },
    /** Invokes an operation, waits for the event that it leads to, and syncs. */
    async until(type, name, ...args) {
      await Promise.all([nextEvent(conversation, type), relay.invoke(name, ...args)]);
      return relay.sync();
    },
  };
  relay.subscribe();
  await relay.sync();
  return relay;
}

test("a page's replica", async (t) => {
  const { lab, surface } = await real(t);
  const conversation = await surface.startConversation();
  const relay = await relayToPage(t, surface, conversation);

  await t.test('streams text, and catches up from events alone after a drop', async () => {
    await relay.until('message.delta', 'sendMessage', 'scenario:hold:drop');
    const prompt = await relay.page.evaluateHandle(() => globalThis.replica.getSnapshot().messages[0]);
    relay.drop();
    await Promise.all([nextEvent(conversation, 'turn.completed'), lab.release('drop')]);
    await conversation.run('scenario:text');
    relay.subscribe();
    const { messages } = await relay.sync();
    assert.deepEqual([messages[1], messages[3]].map(textOf), ['Working finished.', 'Let me look.Hello, wörld 🌍']);
    assert.equal(relay.snapshotsSent, 1);
    assert.equal(await prompt.evaluate((kept) => kept === globalThis.replica.getSnapshot().messages[0]), true);
  });

  await t.test('follows approvals, a question and a stop', async () => {
    for (const [decision, status] of Object.entries({ deny: 'failed', approve: 'completed' })) {
      const { approvals } = await relay.until('approval.requested', 'sendMessage', 'scenario:approval');
      const { messages } = await relay.until('turn.completed', 'resolveApproval', approvals[0].id, decision);
      assert.equal(messages.at(-1).parts[0].status, status);
      assert.equal(existsSync(join(lab.workspace, 'approved.txt')), decision === 'approve');
    }
    const { clientRequests } = await relay.until('clientRequest.requested', 'sendMessage', 'scenario:question');
    const payload = { answers: { colour: { answers: ['Mauve'] } } };
    await relay.until('turn.completed', 'respondToClientRequest', { id: clientRequests[0].id, payload });
    assert.match(await lab.requests(), /Mauve/);
    await relay.until('message.delta', 'sendMessage', 'scenario:hold:never');
    assert.equal((await relay.until('turn.completed', 'interrupt')).turns.at(-1).status, 'interrupted');
    for (const prompt of ['   ', 7]) await assert.rejects(relay.invoke('sendMessage', prompt), TypeError);
  });
});

test("a page's surface replica keeps the list and its badges, and no transcript", async (t) => {
  const { surface } = await real(t);
  const [start, events] = [surface.getSnapshot(), record(surface)];
  const [failing, waiting] = [await surface.startConversation(), await surface.startConversation()];
  await assert.rejects(failing.run('scenario:failed'));
  await Promise.all([nextEvent(waiting, 'approval.requested'), waiting.sendMessage('scenario:approval')]);
  const [expected, text] = [surface.getSnapshot(), JSON.stringify({ start, events })];

  const page = await pageWithPackage(t);
  const held = await page.evaluate(async (text) => {
    const { createCodexSurfaceReplica } = await import('codex-surface/core');
    const { start, events } = JSON.parse(text);
    return createCodexSurfaceReplica(start).applyAll(events);
  }, text);
  for (const key of ['seq', 'status', 'models', 'conversations', 'conversationActivity']) {
    assert.deepEqual(held[key], expected[key], key);
  }
  const badges = [failing, waiting].map(({ id }) => held.conversationActivity[id].status);
  assert.deepEqual([badges, held.messages], [['failed', 'waitingForApproval'], []]);
});

test('a page that missed more than the host keeps starts again from a snapshot', async (t) => {
  const surface = await fake(t, { replayBytes: 65_536 });
  const conversation = await surface.startConversation();
  const relay = await relayToPage(t, surface, conversation);
  relay.drop();
  await conversation.run('burst:2000');
  relay.subscribe();
  assert.equal(textOf((await relay.sync()).messages[1]).length, 10_000);
  assert.equal(relay.snapshotsSent, 2);
});

test('a stored conversation goes on, with its tools, and loads its older turns', async (t) => {
  const lab = await startLab(t);
  const prompts = Array.from({ length: 6 }, (_, index) => `Prompt ${index}`);
  const first = await openSurface(t, lab.options);
  const stored = await first.startConversation();
  for (const prompt of prompts) await stored.run(prompt);
  await first.close();

  const surface = await openSurface(t, lab.options);
  const conversation = surface.conversation(stored.id);
  await conversation.load();
  const relay = await relayToPage(t, surface, conversation);
  const promptsIn = ({ messages }) => messages.filter(({ role }) => role === 'user').map(textOf);
  const worked = await relay.until('turn.completed', 'sendMessage', 'scenario:demo');
  assert.match(worked.messages.at(-1).parts.find(({ kind }) => kind === 'command').body, /2 notes\.txt/);
  assert.deepEqual(promptsIn(worked), [...prompts.slice(1), 'scenario:demo']);
  await relay.invoke('loadOlderConversationHistory');
  assert.deepEqual(promptsIn(await relay.sync()), [...prompts, 'scenario:demo']);
});
