import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { after } from 'node:test';
import { chromium } from 'playwright-core';

const executablePath = process.env.CHROMIUM_BIN;
if (!executablePath) throw new Error('Run `cargo xtask test wasm`, or set CHROMIUM_BIN.');

const args = ['--disable-gpu', '--disable-quic', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'];
const browser = await chromium.launch({ executablePath, args });
after(() => browser.close());

/** A blank page in a profile of its own. The test fails if a script in that profile throws. */
export async function newPage(t, options) {
  const context = await browser.newContext(options);
  const errors = [];
  context.setDefaultTimeout(Number(process.env.PAGE_TIMEOUT_MS ?? 90_000));
  context.on('weberror', (thrown) => errors.push(thrown.error()));
  t.after(async () => {
    await context.close();
    assert.deepEqual(errors, []);
  });
  return context.newPage();
}

/** A page from an origin of its own, which has run `script`. */
export async function pageWith(t, script) {
  const server = createServer((request, response) => {
    const isScript = request.url === '/script.js';
    response.setHeader('content-type', `text/${isScript ? 'javascript' : 'html'}; charset=utf-8`);
    response.end(isScript ? script : '<script src="/script.js"></script>');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.after(() => server.close().closeAllConnections());
  const page = await newPage(t);
  await page.goto(`http://127.0.0.1:${server.address().port}`);
  return page;
}
