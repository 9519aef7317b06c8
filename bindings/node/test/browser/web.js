// Starts the web example's host, and works its page as a user would.

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { home } from '../../scripts/layout.js';
import { newPage } from './chromium.js';

export const HOST = join(home, 'examples/web/host.js');

/** `stop(signal)` resolves with the host's exit code and stderr. */
export async function startHost(t, lab, script = HOST) {
  const host = spawn(process.execPath, [script], lab.process);
  const ended = Promise.all([once(host, 'exit'), text(host.stderr)]).then(([[code], stderr]) => ({ code, stderr }));
  const stop = (signal) => {
    host.kill(signal);
    return ended;
  };
  t.after(() => stop('SIGKILL'));
  const { value } = await createInterface(host.stdout)[Symbol.asyncIterator]().next();
  assert.match(value ?? (await ended).stderr, /^Open /);
  return { url: value.slice('Open '.length), stop };
}

/** Opens the example on a new conversation. `prepare(page)` runs before the page loads. */
export async function open(t, url, { prepare, ...options } = {}) {
  const page = await newPage(t, options);
  await prepare?.(page);
  await page.goto(url);
  await ready(page);
  await startConversation(page);
  return page;
}

export async function startConversation(page) {
  const earlier = await page.locator('#prompt').elementHandle();
  if (await button(page, 'Conversations').isVisible()) await click(page, 'Conversations');
  await click(page, 'New conversation');
  await earlier.waitForElementState('hidden');
  await ready(page);
}

export const button = (page, name) => page.getByRole('button', { name, exact: true });
export const click = (page, name) => button(page, name).click();
export const box = (page) => page.getByLabel('Message', { exact: true });
export const ready = (page) => page.locator('.composer [type=submit][aria-disabled=false]').waitFor();
export const prompts = (page) => page.locator('article.user').allTextContents();
export const shows = (page, words) => page.getByRole('log').getByText(words, { exact: true }).last().waitFor();
export const badge = (page, words) => page.locator('nav [aria-current] .badge', { hasText: words }).waitFor();

export async function send(page, prompt) {
  await ready(page);
  await box(page).fill(prompt);
  await box(page).press('Enter');
}

/** Waits until the last message ends with `words` and the conversation is free. */
export async function answered(page, words) {
  await page.locator('article.assistant:last-child').getByText(words).last().waitFor();
  await button(page, 'Stop').waitFor({ state: 'hidden' });
}

/** Puts the test between the page and the host. A frame that `toHost` or `toPage` maps to nothing is lost. */
export function tapSocket() {
  const sockets = [];
  const tap = {
    toHost: (frame) => frame,
    toPage: (frame) => frame,
    prepare: (page) =>
      page.routeWebSocket(/\/codex$/, (client) => {
        const server = client.connectToServer();
        const forward = (to, frame) => frame && to.send(frame);
        client.onMessage((frame) => forward(server, tap.toHost(frame)));
        server.onMessage((frame) => forward(client, tap.toPage(frame)));
        sockets.push(client, server);
      }),
    /** Drops the connection. The next one is left alone. */
    async cut() {
      await Promise.all(sockets.splice(0).map((socket) => socket.close()));
      tap.toHost = tap.toPage = (frame) => frame;
    },
  };
  return tap;
}
