// The browser example on the real codex. With SCREENSHOT set to a path, it also takes the manual's picture.

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { test } from 'node:test';
import { isDeepStrictEqual } from 'node:util';
import { startRelay } from '../../examples/browser/relay.js';
import { home } from '../../scripts/layout.js';
import { fake, nextEvent, node, noServerLeft, openSurface, ownFields, real, startLab } from '../support.js';
import { newPage, pageWith } from './chromium.js';

const HOST = join(home, 'examples/browser/host.js');

async function relayOf(t, surface, conversation) {
  const relay = await startRelay(surface, conversation.id);
  t.after(relay.close);
  return relay;
}

async function open(t, url, options) {
  const page = await newPage(t, options);
  await page.addInitScript(() => {
    globalThis.received = [];
    globalThis.EventSource = class extends EventSource {
      constructor(url) {
        super(url);
        this.addEventListener('message', ({ data }) => globalThis.received.push(JSON.parse(data).type));
      }
    };
  });
  await page.goto(url);
  await state(page, 'Live');
  return page;
}

const state = (page, name) => page.getByRole('status').getByText(name, { exact: true }).waitFor();
const click = (page, name) => page.getByRole('button', { name, exact: true }).click();
const shows = (page, words) => page.locator('article:last-child').getByText(words, { exact: true }).waitFor();
const snapshotsReceived = (page) => page.evaluate(() => globalThis.received.filter((t) => t === 'snapshot').length);

async function send(page, prompt) {
  await page.getByLabel('Message').fill(prompt);
  await page.keyboard.press('Enter');
}

/** Waits for the turn that `start` leads to the end of, and then for the page to show it. */
async function finish(page, conversation, start) {
  await Promise.all([nextEvent(conversation, 'turn.completed'), start()]);
  await assertInStep(page, conversation);
}

async function assertInStep(page, conversation) {
  const link = await page.evaluateHandle(() => import('/connection.js'));
  const copied = () => link.evaluate(({ replica }) => JSON.stringify(replica?.getSnapshot() ?? null));
  const drawn = () => page.evaluate(() => new Promise(requestAnimationFrame));
  for (const deadline = Date.now() + 60_000; ; await drawn()) {
    const [ours, theirs] = [JSON.parse(await copied()) ?? {}, conversation.getSnapshot()].map(ownFields);
    if (isDeepStrictEqual(ours, theirs)) return drawn();
    if (Date.now() > deadline) assert.deepEqual(ours, theirs);
  }
}

/** The lab's directory differs on each run, so the picture calls it `~/notes`. */
async function takePicture(page, workspace) {
  await page.evaluate((workspace) => {
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) texts.currentNode.data = texts.currentNode.data.replaceAll(workspace, '~/notes');
  }, workspace);
  await page.screenshot({ path: process.env.SCREENSHOT });
}

/** Cuts the page off while `work` runs. */
async function offline(page, relay, work) {
  await page.route('**/events?*', (route) => route.abort());
  relay.server.closeAllConnections();
  await state(page, 'Reconnecting');
  await work();
  await page.unroute('**/events?*');
  await state(page, 'Live');
}

test('the chat page', async (t) => {
  const { lab, surface } = await real(t);
  const conversation = await surface.startConversation();
  const relay = await relayOf(t, surface, conversation);
  const page = await open(t, relay.url);

  await t.test('streams text, and catches up from events alone after a drop', async () => {
    await send(page, 'scenario:hold:drop');
    await shows(page, 'Working');
    await page.locator('article.user').evaluate((row) => row.setAttribute('data-seen', ''));
    await offline(page, relay, async () => {
      await Promise.all([nextEvent(conversation, 'turn.completed'), lab.release('drop')]);
      await conversation.run('scenario:text');
      assert.deepEqual(await page.locator('article').allTextContents(), ['scenario:hold:drop', 'Working']);
    });
    await assertInStep(page, conversation);
    const texts = ['Working finished.', 'Let me look.', 'Hello, wörld 🌍'];
    assert.deepEqual(await page.locator('.assistant .text').allTextContents(), texts);
    assert.equal(await snapshotsReceived(page), 1);
    assert.equal(await page.locator('[data-seen]').count(), 1, 'an untouched row is not drawn again');
  });

  await t.test('shows markup as text', async () => {
    await finish(page, conversation, () => send(page, '<i>mine</i> scenario:markup'));
    const [prompt, answer] = (await page.locator('article').allTextContents()).slice(-2);
    assert.equal(prompt, '<i>mine</i> scenario:markup');
    assert.match(answer, /^<b>bold<\/b> &amp; <script>.*<\/script> <img src=x onerror=/);
    assert.equal(await page.locator('article :is(i, b, script, img)').count(), 0);
    assert.equal(await page.title(), 'Codex');
  });

  await t.test('runs a command only once it is approved', async () => {
    for (const [label, status, ran] of [
      ['Deny', 'failed', false],
      ['Approve', 'completed', true],
    ]) {
      await send(page, 'scenario:approval');
      assert.match(await page.locator('.card pre').textContent(), /touch approved\.txt/);
      assert.equal(existsSync(join(lab.workspace, 'approved.txt')), false);
      await finish(page, conversation, () => click(page, label));
      assert.equal(existsSync(join(lab.workspace, 'approved.txt')), ran);
      assert.equal(await page.locator('.tool .state').last().textContent(), status);
      assert.equal(await page.locator('.card').count(), 0);
    }
  });

  await t.test('answers a question', async () => {
    await send(page, 'scenario:question');
    await page.getByLabel('Which colour?').fill('Mauve');
    await finish(page, conversation, () => click(page, 'Answer'));
    assert.match(await lab.requests(), /Mauve/);
  });

  await t.test('stops a turn', async () => {
    await send(page, 'scenario:hold:never');
    await shows(page, 'Working');
    await finish(page, conversation, () => click(page, 'Stop'));
    assert.equal(conversation.getSnapshot().turns.at(-1).status, 'interrupted');
  });

  await t.test('keeps a prompt that the host refuses, and says why', async () => {
    await send(page, '   ');
    await page.getByRole('alert').getByText('sendMessage').waitFor();
    assert.equal(await page.getByLabel('Message').inputValue(), '   ');
  });
});

test('a page that missed more than the host keeps starts again from a snapshot', async (t) => {
  const surface = await fake(t, { replayBytes: 65_536 });
  const conversation = await surface.startConversation();
  const relay = await relayOf(t, surface, conversation);
  const page = await open(t, relay.url);
  await offline(page, relay, () => conversation.run('burst:2000'));
  await assertInStep(page, conversation);
  assert.deepEqual(await page.evaluate(() => globalThis.received), ['snapshot', 'snapshot']);
  assert.equal((await page.locator('.assistant').textContent()).length, 10_000);
});

test('a stored conversation goes on, shows its tools and loads its older turns', async (t) => {
  const lab = await startLab(t, '--default-scenario', 'demo');
  const prompts = Array.from({ length: 8 }, (_, index) => `Prompt ${index} scenario:echo`);
  const first = await openSurface(t, lab.options);
  const stored = await first.startConversation();
  for (const prompt of prompts) await stored.run(prompt);
  await first.close();

  const surface = await openSurface(t, lab.options);
  const conversation = surface.conversation(stored.id);
  await conversation.load();
  const { url } = await relayOf(t, surface, conversation);
  const page = await open(t, url, { viewport: { width: 900, height: 1040 }, deviceScaleFactor: 1.5 });
  await assertInStep(page, conversation);
  assert.deepEqual(await page.locator('.user').allTextContents(), prompts.slice(3));

  await finish(page, conversation, () => send(page, 'Summarise my notes in SUMMARY.md'));
  assert.match(await page.locator('.tool.completed', { hasText: 'cat notes.txt' }).textContent(), /2 notes\.txt/);
  await send(page, 'Mark it as approved (scenario:approval)');
  await page.locator('.card').waitFor();
  await assertInStep(page, conversation);
  if (process.env.SCREENSHOT) await takePicture(page, lab.workspace);

  await click(page, 'Load older');
  await page.getByRole('button', { name: 'Load older' }).waitFor({ state: 'hidden' });
  await finish(page, conversation, () => click(page, 'Deny'));
  assert.deepEqual((await page.locator('.user').allTextContents()).slice(0, -2), prompts);
});

test('the relay refuses', async (t) => {
  const { lab, surface } = await real(t);
  const conversation = await surface.startConversation();
  const relay = await relayOf(t, surface, conversation);
  const { origin, port, hash } = new URL(relay.url);
  const token = hash.slice(1);
  await Promise.all([nextEvent(conversation, 'approval.requested'), conversation.sendMessage('scenario:approval')]);
  const approve = JSON.stringify({
    name: 'resolveApproval',
    args: [conversation.getSnapshot().approvals[0].id, 'approve'],
  });
  const ask = async (path, headers, body) => {
    const sent = request(origin + path, { method: body ? 'POST' : 'GET', headers, agent: false }).end(body);
    const [response] = await once(sent, 'response');
    response.destroy();
    return response.statusCode;
  };
  const [events, operations] = [`/events?token=${token}`, `/operations?token=${token}`];

  await t.test("a missing or wrong token, and another run's", async (t) => {
    const other = new URL((await relayOf(t, surface, conversation)).url).hash.slice(1);
    for (const query of ['', '?token=', `?token=${token}x`, `?token=${'é'.repeat(token.length)}`, `?token=${other}`]) {
      assert.equal(await ask(encodeURI(`/events${query}`), {}), 401);
      assert.equal(await ask(encodeURI(`/operations${query}`), { origin }, approve), 401);
    }
    const page = await newPage(t);
    await page.goto(`${origin}/#${other}`);
    await state(page, 'Refused');
    assert.equal(await page.locator('article, .card').count(), 0);
  });

  await t.test('another Origin or Host, even with the token', async (t) => {
    for (const headers of [{ origin: 'null' }, { origin: `${origin}0` }, { origin, host: `example.test:${port}` }]) {
      for (const path of ['/', events]) assert.equal(await ask(path, headers), 403);
      assert.equal(await ask(operations, headers, approve), 403);
    }
    assert.equal(await ask(operations, {}, approve), 403);
    const page = await pageWith(t, '');
    const answered = once(relay.server, 'request');
    const post = ([url, body]) => fetch(url, { method: 'POST', mode: 'no-cors', body }).catch(() => {});
    await page.evaluate(post, [origin + operations, approve]);
    assert.equal((await answered)[1].statusCode, 403);
  });

  await t.test('what a page has no need of, and bad input', async () => {
    const preset = JSON.stringify({ name: 'updateConversationSettings', args: [{ approvalPreset: 'full-access' }] });
    assert.equal(await ask(operations, { origin }, preset), 403);
    for (const body of ['{', 'null', '{"name":"sendMessage","args":[7]}']) {
      assert.equal(await ask(operations, { origin }, body), 400);
    }
    assert.equal(await ask(operations, { origin, 'content-length': 2 << 20 }, '{}'), 413);
    assert.equal(await ask(`${events}&streamId=x&seq=minus`, {}), 400);
    assert.equal(await ask(`/sdk/index.js?token=${token}`, {}), 404);
  });

  assert.equal(conversation.getSnapshot().approvals.length, 1);
  assert.equal(existsSync(join(lab.workspace, 'approved.txt')), false);
  assert.equal(await ask(events, {}), 200);
  assert.equal(await ask(operations, { origin }, approve), 204);
  assert.deepEqual(conversation.getSnapshot().approvals, []);
});

test('the host prints an address that works, and leaves nothing running at Ctrl-C', async (t) => {
  const lab = await startLab(t);
  const host = spawn(process.execPath, [HOST], lab.process);
  t.after(() => host.kill());
  const ended = Promise.all([once(host, 'exit'), text(host.stderr)]);
  const lines = createInterface(host.stdout)[Symbol.asyncIterator]();
  assert.match((await lines.next()).value ?? (await ended)[1], /^Conversation /);
  const page = await open(t, (await lines.next()).value.replace('Open ', ''));
  await send(page, 'scenario:text');
  await shows(page, 'Hello, wörld 🌍');
  host.kill('SIGINT');
  assert.deepEqual(await ended, [[0, null], '']);
  await noServerLeft(lab);
  await assert.rejects(node([HOST, '01a2af34-0000-7000-8000-000000000000'], lab.process), /not_found: /);
});
