// What the web example offers, on the real codex. With SCREENSHOT set to a path, it also takes the README's picture.

import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { openSurface, startLab } from '../support.js';
import {
  answered,
  badge,
  box,
  button,
  click,
  open,
  prompts,
  ready,
  send,
  shows,
  startConversation,
  startHost,
  tapSocket,
} from './web.js';

const focused = (page) => page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent);

async function tabTo(page, name, key = 'Shift+Tab') {
  for (let presses = 0; (await focused(page)) !== name; presses++) {
    assert.ok(presses < 60, `the keyboard does not reach ${name}`);
    await page.keyboard.press(key);
  }
}

test('the web example', async (t) => {
  const lab = await startLab(t);
  const { url } = await startHost(t, lab);
  const exists = (file) => existsSync(join(lab.workspace, file));
  const page = await open(t, url);
  const step = (name, body) => t.test(name, (t) => startConversation(page).then(() => body(t)));

  await step('draws Markdown, and nothing that the model or the user writes becomes HTML', async () => {
    const requests = [];
    page.on('request', (request) => requests.push(request.url()));
    await send(page, '<i>mine</i> scenario:markup');
    await answered(page, /<b>bold<\/b> & <script>.*<\/script> <img src=x onerror=/);
    assert.deepEqual(await prompts(page), ['<i>mine</i> scenario:markup']);
    assert.equal(await page.locator(':is(article, nav, header) :is(i, b, script, img)').count(), 0);
    await send(page, "**strong** [a](javascript:document.title='x') ![pixel](/leak)\n\n|h|\n|-|\n|c|\n\nscenario:echo");
    await answered(page, 'scenario:echo');
    assert.deepEqual(await page.locator('.assistant :is(strong, td)').allTextContents(), ['strong', 'c']);
    assert.equal(await page.locator('article :is(img, [href])').count(), 0);
    assert.deepEqual([requests, await page.title()], [[], 'Codex']);
  });

  await step('shows commands and diffs', async () => {
    await send(page, 'scenario:exec:echo out; exit 3');
    await answered(page, /out/);
    await page.locator('summary', { hasText: /^runecho out; exit 3exit 3$/ }).click();
    await page.locator('.tool pre').getByText('out').waitFor();
    await send(page, 'scenario:patch');
    await answered(page, 'Done.');
    const changed = page.locator('.tool', { hasText: /^updatenew\.txt\+1 −1/ });
    assert.deepEqual(await changed.locator('.removed, .added').allTextContents(), ['-alpha\n', '+beta\n']);
  });

  await step('badges tell what other conversations wait for, a sub-agent included', async () => {
    await send(page, 'scenario:hold:badge');
    await badge(page, 'Working');
    await startConversation(page);
    await send(page, 'Helped scenario:subagent:approval');
    await badge(page, 'Approve');
    await startConversation(page);
    assert.deepEqual(await page.locator('.badge').allTextContents(), ['Approve', 'Working']);
    await lab.release('badge');
    await page.locator('.badge.busy').waitFor({ state: 'hidden' });
    await page.getByRole('link', { name: 'Helped' }).click();
    await page.getByText('A sub-agent asks').waitFor();
    await click(page, 'Deny');
    await answered(page, 'Done.');
    assert.deepEqual([await page.locator('.badge').count(), exists('approved.txt')], [0, false]);
  });

  await step('queues prompts, which can be removed or sent at once', async () => {
    await send(page, 'scenario:hold:queue');
    await shows(page, 'Working');
    for (const prompt of ['Removed', 'Later scenario:echo', 'Now']) await send(page, prompt);
    const queued = (text) => page.locator('.queue li', { hasText: text });
    // A row that comes or goes moves the others, which loses a click that is under way.
    await queued(/^QueuedNow/).waitFor();
    await click(queued('Removed'), 'Remove');
    await queued('Removed').waitFor({ state: 'hidden' });
    await click(queued(/^QueuedNow/), 'Send now');
    await shows(page, 'Now');
    await lab.release('queue');
    await answered(page, 'Later scenario:echo');
    assert.deepEqual(await prompts(page), ['scenario:hold:queue', 'Now', 'Later scenario:echo']);
  });

  await step('the model picker chooses the model', async () => {
    await page.getByLabel('Model').selectOption('scripted-code-mode');
    await send(page, 'Hello');
    await answered(page, 'OK.');
    assert.match(JSON.stringify(JSON.parse(await lab.requests()).at(-1)), /"model":"scripted-code-mode"/);
    assert.equal(await page.getByLabel('Model').inputValue(), 'scripted-code-mode');
  });

  await step('plan mode has a sign and a way out', async () => {
    const toggle = (pressed) => page.getByRole('button', { name: 'Plan mode', pressed });
    await send(page, '/plan scenario:proposed-plan');
    await toggle(true).waitFor();
    await answered(page, 'Outro.');
    // Markdown is drawn a little after its text arrives.
    await page.locator('.plan').getByText('two').waitFor();
    assert.deepEqual(await page.locator('.plan li').allTextContents(), ['one', 'two']);
    await toggle(true).click();
    await toggle(false).waitFor();
  });

  await step('a question has real options, and its answer can be read back', async () => {
    await send(page, 'scenario:question');
    await badge(page, 'Answer');
    await page.getByRole('radio', { name: 'Blue Use Blue' }).check();
    await click(page, 'Answer');
    await answered(page, 'Done.');
    assert.match(await lab.requests(), /answers[\\":[]+Blue/);
    await page.reload();
    assert.equal(await page.locator('.asked').textContent(), 'Which colour?Blue');
    await send(page, 'scenario:async-question');
    await page.getByLabel('Your own answer to: Why?').fill('Because');
    await answered(page, 'Done.');
    await click(page, 'Answer');
    await shows(page, 'Because');
    assert.equal(await page.locator('.asked').last().textContent(), 'Which colour?Why?');
  });

  await t.test('a secret answer is never shown', async (t) => {
    // The model cannot mark a question as secret; only the server can.
    const tap = tapSocket();
    tap.toPage = (frame) => frame.replaceAll('"isSecret":false', '"isSecret":true');
    const page = await open(t, url, { prepare: tap.prepare });
    await send(page, 'scenario:question');
    await page.locator('input[type=password]').fill('hunter2');
    await page.keyboard.press('Enter');
    await answered(page, 'Done.');
    assert.equal(await page.locator('.asked').textContent(), 'Which colour?••••••');
  });

  await step('works by keyboard alone, and the focus is never dropped', async () => {
    const type = (text) => page.keyboard.type(`${text}\n`);
    await tabTo(page, 'Message', 'Tab');
    await type('Keys scenario:ask:touch keys.txt');
    await page.locator('.card .primary:enabled').waitFor();
    assert.equal(await focused(page), 'Message');
    await tabTo(page, 'Approve');
    await page.keyboard.press('Enter');
    await answered(page, /exited with code 0/);
    assert.deepEqual([await focused(page), exists('keys.txt')], ['Message', true]);

    await type('scenario:question');
    await button(page, 'Skip').waitFor();
    await tabTo(page, 'Your own answer to: Which colour?');
    await type('Mauve');
    await answered(page, 'Done.');
    await type('scenario:hold:keys');
    await shows(page, 'Working');
    await tabTo(page, 'Stop', 'Tab');
    await page.keyboard.press('Space');
    await shows(page, 'Stopped');
    await button(page, 'Stop').waitFor({ state: 'hidden' });
    assert.equal(await focused(page), 'Message');
    await tabTo(page, 'Hello');
    await page.keyboard.press('Enter');
    await shows(page, 'OK.');
  });

  await t.test('at phone width nothing overflows, and long queued prompts leave Stop on the screen', async (t) => {
    const page = await open(t, url, { viewport: { width: 360, height: 600 }, hasTouch: true, isMobile: true });
    await send(page, `scenario:ask:echo ${'wide'.repeat(400)}`);
    await page.locator('.card').waitFor();
    for (const long of ['x'.repeat(5000), 'line\n'.repeat(300), ...'123456']) await send(page, long);
    await page.locator('.queue li').nth(7).waitFor();
    await box(page).fill('draft\n'.repeat(100));
    const { x, y, width, height } = await button(page, 'Stop').boundingBox();
    assert.ok(x >= 0 && y >= 0 && x + width <= 360 && y + height <= 600, `Stop is at ${x}, ${y}`);
    const overflows = (all) => all.filter((one) => one.scrollWidth > one.clientWidth).map((one) => one.className);
    assert.deepEqual(await page.locator('html, .scroller, .waiting, .composer').evaluateAll(overflows), []);
    await page.touchscreen.tap(x + width / 2, y + height / 2);
    await page.locator('.ending').getByText('Stopped').waitFor();

    await click(page, 'Conversations');
    await page.getByRole('link', { name: 'Hello' }).tap();
    await page.getByRole('navigation').waitFor({ state: 'hidden' });
    await shows(page, 'OK.');
  });
});

test('stored conversations go on, and load their older turns', async (t) => {
  const lab = await startLab(t, '--default-scenario', 'demo');
  const earlier = Array.from({ length: 7 }, (_, index) => `Prompt ${index} scenario:echo`);
  const surface = await openSurface(t, lab.options);
  const titles = ['Tidy the changelog', 'Upgrade the linter', 'Name the release', 'Find the flaky test'];
  for (const [index, title] of titles.entries()) {
    const conversation = await surface.startConversation();
    for (const prompt of index === 0 ? earlier : earlier.slice(0, 1)) await conversation.run(prompt);
    await conversation.rename(title);
  }
  await surface.close();

  const { url } = await startHost(t, lab);
  const page = await open(t, url, { viewport: { width: 1240, height: 980 }, deviceScaleFactor: 1.5 });
  const visit = async (title) => {
    await page.getByRole('link', { name: title }).click();
    await page.getByRole('heading', { name: title }).waitFor();
    await ready(page);
  };
  await visit(titles[0]);
  assert.deepEqual(await prompts(page), earlier.slice(2));
  await click(page, 'Load older');
  await shows(page, earlier[0]);
  await send(page, 'scenario:text');
  await answered(page, 'Hello, wörld 🌍');
  assert.deepEqual(await prompts(page), [...earlier, 'scenario:text']);
  assert.equal(await button(page, 'Load older').count(), 0);

  if (!process.env.SCREENSHOT) return;
  for (const [index, scenario] of ['failed', 'question', 'hold:picture'].entries()) {
    await visit(titles[index + 1]);
    await send(page, `scenario:${scenario}`);
    await badge(page, ['Failed', 'Answer', 'Working'][index]);
  }
  await visit('Untitled');
  await takePicture(page, lab.workspace);
});

/** The picture calls the lab's directory `~/notes`, and leaves out the words that choose a scenario. */
async function takePicture(page, workspace) {
  await send(page, 'Summarise my notes in SUMMARY.md');
  await answered(page, /was scripted/);
  await send(page, 'Good. Commit it scenario:ask:git commit -m "Summarise the notes" SUMMARY.md');
  await page.locator('.card .primary:enabled').waitFor();
  await page.evaluate((workspace) => {
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    for (let text = texts.nextNode(); text; text = texts.nextNode()) {
      text.data = text.data.replaceAll(workspace, '~/notes').replace(/ scenario:.*/, '.');
    }
  }, workspace);
  await page.mouse.move(0, 0);
  await page.screenshot({ path: process.env.SCREENSHOT, animations: 'disabled' });
}
