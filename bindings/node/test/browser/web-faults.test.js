// The web example when things go wrong: failed turns, slips of the hand, and a lost server, channel or host.

import assert from 'node:assert/strict';
import { once } from 'node:events';
import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { WebSocket } from 'ws';
import { kit, node, noServerLeft, startLab } from '../support.js';
import { newPage } from './chromium.js';
import {
  answered,
  badge,
  box,
  button,
  click,
  HOST,
  open,
  prompts,
  ready,
  send,
  shows,
  startConversation,
  startHost,
  tapSocket,
} from './web.js';

const endings = (page) => page.locator('.ending').allTextContents();
const alert = (page, words) => page.getByRole('alert').getByText(words).waitFor();
const CUT_SHORT = 'Cut short: Codex stopped unexpectedly';

/** Gives a function that returns every text that the page has shown since, however briefly. */
async function recordTexts(page) {
  const seen = await page.evaluateHandle(() => {
    const texts = new Set();
    const observer = new MutationObserver(() => texts.add(document.body.textContent));
    observer.observe(document.body, { subtree: true, childList: true, characterData: true });
    return texts;
  });
  return () => seen.evaluate((texts) => [...texts].join('\n'));
}

test('the web example', async (t) => {
  const lab = await startLab(t);
  let host = await startHost(t, lab);
  const { url } = host;
  const page = await open(t, url);
  const step = (name, body) => t.test(name, (t) => startConversation(page).then(() => body(t)));

  await step('a Stop, a failed turn and a killed server each leave a mark that outlasts a reload', async () => {
    await send(page, 'scenario:hold:never');
    await shows(page, 'Working');
    await click(page, 'Stop');
    await shows(page, 'Stopped');
    await send(page, 'scenario:failed');
    await badge(page, 'Failed');
    await send(page, 'scenario:approval');
    await page.locator('.card').waitFor();
    await lab.kill();
    await shows(page, CUT_SHORT);
    await send(page, 'scenario:text');
    await answered(page, 'Hello, wörld 🌍');
    const marks = await endings(page);
    assert.match(marks.join('|'), /^Stopped\|Failed: .*Scripted failure\.\|Cut short[^|]*$/);
    assert.equal(await page.locator('.card, .notice').count(), 0);
    await page.reload();
    await ready(page);
    assert.deepEqual(await endings(page), marks);
  });

  await step('a reload keeps the conversation, the running turn, the queue and the draft', async () => {
    await send(page, 'scenario:hold:reload');
    await shows(page, 'Working');
    await send(page, 'Next scenario:echo');
    await page.locator('.queue').waitFor();
    await box(page).fill('Half a thought');
    await page.reload();
    await page.locator('.queue').waitFor();
    await lab.release('reload');
    await answered(page, 'Next scenario:echo');
    await shows(page, 'Working finished.');
    assert.equal(await box(page).inputValue(), 'Half a thought');
  });

  await step('an old error does not hide a new one, and a refused prompt is kept', async () => {
    await send(page, '/goal pause');
    await alert(page, /pause/);
    assert.equal(await box(page).inputValue(), '/goal pause');
    const other = await page.context().newPage();
    await other.goto(page.url());
    await send(other, 'scenario:failed');
    await page.locator('.ending').getByText('Scripted failure.').waitFor();
    await other.close();
    await send(page, 'scenario:hold:busy');
    await shows(page, 'Working');
    await send(page, '/compact');
    await alert(page, /running|busy/);
    assert.equal(await page.getByRole('alert').count(), 1);
    await click(page, 'Stop');
  });

  await t.test('a slow double-click approves one command', async (t) => {
    const page = await open(t, url, { prepare: (page) => page.clock.install({ time: 0 }) });
    await send(page, 'scenario:approval:2');
    await page.locator('.card .primary:enabled').waitFor();
    await page.clock.pauseAt(3_600_000);
    const { x, y } = await button(page, 'Approve').boundingBox();
    assert.equal(existsSync(join(lab.workspace, 'approved.txt')), false);
    await page.mouse.click(x + 9, y + 9);
    await page.locator('.tool.completed').waitFor();
    await page.locator('.card').waitFor();
    await page.clock.runFor(900);
    assert.equal(
      await page.evaluate(([x, y]) => document.elementFromPoint(x, y).textContent, [x + 9, y + 9]),
      'Approve',
    );
    await page.mouse.click(x + 9, y + 9);
    await page.clock.resume();
    await click(page, 'Deny');
    await answered(page, 'Done.');
    assert.deepEqual(await page.locator('.tool small').allTextContents(), ['completed', 'failed']);
    assert.equal(existsSync(join(lab.workspace, 'approved.txt')), true);
  });

  await step('a redraw keeps the focus, and a selection in the very text that grows', async () => {
    await send(page, 'scenario:hold:select');
    await shows(page, 'Working');
    await page.locator('.assistant p').dblclick({ position: { x: 9, y: 9 } });
    await button(page, 'Plan mode').focus();
    await lab.release('select');
    await button(page, 'Stop').waitFor({ state: 'hidden' });
    await page.evaluate(() => new Promise(requestIdleCallback));
    const held = await page.evaluate(() => [String(getSelection()), document.activeElement.textContent]);
    assert.deepEqual(held, ['Working', 'Plan mode']);
    await box(page).click();
    await shows(page, 'Working finished.');
  });

  await step('eight tabs of one browser all follow and send', async () => {
    const tabs = [page];
    while (tabs.length < 8) {
      tabs.push(await page.context().newPage());
      await tabs.at(-1).goto(page.url());
      await ready(tabs.at(-1));
    }
    await send(tabs[7], 'scenario:text');
    for (const tab of tabs) await answered(tab, 'Hello, wörld 🌍');
    for (const tab of tabs.slice(1)) await tab.close();
  });

  await t.test('a prompt comes back to the box only if it did not arrive', async (t) => {
    const tap = tapSocket();
    const sender = await open(t, url, { prepare: tap.prepare });
    await page.goto(sender.url());
    tap.toPage = () => undefined;
    await send(sender, 'Once');
    await shows(page, 'Once');
    await tap.cut();
    await answered(sender, 'OK.');
    await ready(sender);
    assert.deepEqual([await box(sender).inputValue(), await sender.getByRole('alert').count()], ['', 0]);

    const lost = new Promise((resolve) => {
      tap.toHost = (frame) => (frame.includes('Once') ? resolve() : frame);
    });
    await send(sender, 'Once');
    await lost;
    await tap.cut();
    await alert(sender, 'did not arrive');
    assert.deepEqual([await box(sender).inputValue(), await prompts(sender)], ['Once', ['Once']]);
  });

  await t.test('a wrong token and another origin are refused, and only the page is served', async (t) => {
    const { origin, hash } = new URL(url);
    const stranger = await newPage(t);
    await stranger.goto(`${origin}/#token=${'x'.repeat(32)}`);
    await alert(stranger, 'did not accept');
    await stranger.goto(url);
    await ready(stranger);

    const { webSocketProtocols } = await import('codex-surface/client');
    const protocols = webSocketProtocols(new URLSearchParams(hash.slice(1)).get('token'));
    const socket = new WebSocket(`${origin.replace('http', 'ws')}/codex`, protocols, { origin: `${origin}0` });
    await assert.rejects(once(socket, 'open'), /403/);
    assert.equal((await fetch(`${origin}/host.js`)).status, 404);
    assert.match((await fetch(origin)).headers.get('content-security-policy'), /frame-ancestors 'none'/);
  });

  await step('an open page goes on with a restarted host, and Ctrl-C leaves nothing running', async () => {
    await send(page, 'Before scenario:echo');
    await answered(page, 'Before');
    await send(page, 'scenario:hold:restart');
    await shows(page, 'Working');
    await host.stop('SIGKILL');
    await page.getByRole('status').getByText('Reconnecting').waitFor();
    await box(page).fill('After scenario:echo');
    await box(page).press('Enter');
    await noServerLeft(lab);
    host = await startHost(t, lab);
    assert.equal(host.url, url);
    await shows(page, 'Interrupted');
    await ready(page);
    await box(page).press('Enter');
    await answered(page, 'After');
    assert.deepEqual(await prompts(page), ['Before scenario:echo', 'scenario:hold:restart', 'After scenario:echo']);

    assert.deepEqual(await host.stop('SIGINT'), { code: 0, stderr: '' });
    await page.getByRole('status').getByText('Reconnecting').waitFor();
    host = await startHost(t, lab);
    await send(page, 'Again scenario:echo');
    await answered(page, 'Again');

    const second = await startHost(t, lab);
    for (const part of ['port', 'hash']) assert.notEqual(new URL(second.url)[part], new URL(url)[part]);
    for (const { stop } of [host, second]) assert.deepEqual(await stop('SIGINT'), { code: 0, stderr: '' });
    await noServerLeft(lab);
  });
});

test("a crash never shows the server's stderr", async (t) => {
  const lab = await startLab(t);
  const withCodex = (path) => ({ ...lab.process, env: { ...lab.process.env, CODEX_BIN: path } });
  // The server starts again only once the page has shown that it stopped.
  const [command, held] = ['codex', 'codex.held'].map((name) => join(lab.workspace, name));
  const script = `#!/bin/sh\nwhile [ -e "$0.held" ]; do sleep 0.05; done\nexec ${JSON.stringify(kit)} "$@"\n`;
  writeFileSync(command, script, { mode: 0o755 });
  const page = await open(t, (await startHost(t, { process: withCodex(command) })).url);
  const texts = await recordTexts(page);
  writeFileSync(held, '');
  await send(page, 'crash');
  await page.getByRole('status').getByText('Codex has stopped').waitFor();
  rmSync(held);
  await page.locator('.ending').waitFor();
  await ready(page);
  assert.match(await texts(), /Codex has stopped/);
  assert.doesNotMatch(await texts(), /fake codex crashed/);
  await assert.rejects(node([HOST], withCodex(join(lab.workspace, 'missing'))), /codex_not_found: /);
});
