// The manual's whole client, on the real codex.

import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { projectOf } from '../manual.js';
import { startLab } from '../support.js';
import { newPage } from './chromium.js';
import { box, button, click, startHost } from './web.js';

test("the manual's client runs two conversations", async (t) => {
  const [lab, project] = await Promise.all([startLab(t), projectOf(t, 'docs/browser.md')]);
  const { url } = await startHost(t, lab, join(project, 'host.js'));
  const page = await newPage(t);
  const send = (prompt) =>
    box(page)
      .fill(prompt)
      .then(() => box(page).press('Enter'));
  const shows = (words) => page.locator('article').getByText(words, { exact: true }).waitFor();
  await page.goto(url);

  await click(page, 'New');
  await send('scenario:approval');
  await button(page, 'Approve').waitFor();
  await click(page, 'New');
  await button(page, 'Approve').waitFor({ state: 'hidden' });
  await send('scenario:question');
  await page.getByLabel('Which colour?').fill('Mauve');
  await click(page, 'Answer');
  await shows('Done.');
  assert.match(await lab.requests(), /Mauve/);

  await send('scenario:hold:never');
  await shows('Working');
  await page.reload();
  await click(page, 'Stop');
  await button(page, 'Stop').waitFor({ state: 'hidden' });

  await click(page, 'scenario:approval waitingForApproval');
  await click(page, 'Approve');
  await shows('Done.');
  assert.equal(existsSync(join(lab.workspace, 'approved.txt')), true);
});
