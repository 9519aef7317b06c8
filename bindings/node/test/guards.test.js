// The checks for a host's own WebSockets and Electron windows, on imitations of Node's and Electron's objects.

import assert from 'node:assert/strict';
import { EventEmitter } from 'node:events';
import { test } from 'node:test';
import { installCodexWindowPolicy, isAllowedCodexWebSocketOrigin, isCodexRendererSender } from 'codex-surface/bridge';

test('only one origin that is on the list is allowed', () => {
  const own = 'https://app.example';
  const allows = (origin) => isAllowedCodexWebSocketOrigin({ headers: { origin } }, [own]);
  assert.equal(allows(own), true);
  for (const other of [undefined, 'null', `${own}:8443`, `${own}, ${own}`, [own]]) assert.equal(allows(other), false);
  assert.throws(() => isAllowedCodexWebSocketOrigin({ headers: {} }, own), { code: 'invalid_argument' });
});

test('only the main frame of the own page is the renderer', () => {
  const isRenderer = (url, rendererUrl) => {
    const frame = { url };
    assert.equal(isCodexRendererSender({ sender: { mainFrame: {} }, senderFrame: frame }, rendererUrl), false);
    return isCodexRendererSender({ sender: { mainFrame: frame }, senderFrame: frame }, rendererUrl);
  };
  for (const [url, rendererUrl, expected] of [
    ['file:///My%20App/index.html?a#b', 'file:///My App/index.html', true],
    ['file:///My%20App/other.html', 'file:///My App/index.html', false],
    ['http://localhost:5173/chat/1', 'http://localhost:5173/', true],
    ['http://localhost:5174/', 'http://localhost:5173/', false],
    ['app://other/', 'app://main/', false],
    ['', 'app://main/', false],
  ]) {
    assert.equal(isRenderer(url, rendererUrl), expected, url);
  }
});

test('a window stays on its page, and only web, mail and telephone links leave the app', () => {
  const window = new EventEmitter();
  window.setWindowOpenHandler = (open) => Object.assign(window, { open });
  const opened = [];
  installCodexWindowPolicy(window, { rendererUrl: 'file:///app/index.html', openExternal: (url) => opened.push(url) });
  const isBlocked = (url) => {
    const event = new Event('will-navigate', { cancelable: true });
    window.emit('will-navigate', event, url);
    return event.defaultPrevented;
  };

  assert.equal(isBlocked('file:///app/index.html#settings'), false);
  for (const url of ['https://docs.example/', 'tel:123', 'file:///notes.txt', 'notes://open', 'no address']) {
    assert.deepEqual([isBlocked(url), window.open({ url })], [true, { action: 'deny' }]);
  }
  assert.deepEqual(opened, ['https://docs.example/', 'https://docs.example/', 'tel:123', 'tel:123']);
});
