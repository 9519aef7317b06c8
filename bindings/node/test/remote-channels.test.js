// The ready channels. Electron cannot be installed here, so its IPC and its sandboxed preload are imitated.

import assert from 'node:assert/strict';
import { EventEmitter, once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { createRequire } from 'node:module';
import { test } from 'node:test';
import { runInNewContext } from 'node:vm';
import { serveCodexElectron, serveCodexSurface } from 'codex-surface/bridge';
import { serveCodexWebSocket } from 'codex-surface/bridge/ws';
import * as client from 'codex-surface/client';
import { WebSocket } from 'ws';
import { channelBecomes } from './remote.js';
import { fake } from './support.js';

const { connectCodexSurface, electronChannel, messagePortChannel, webSocketChannel, webSocketProtocols } = client;
const token = 'a long, unguessable tökén';

async function assertRuns(remote) {
  assert.equal((await (await remote.startConversation()).run('hello')).text, 'OK.');
}

async function listen(t, surface, options) {
  const server = createServer().listen(0, '127.0.0.1');
  const serving = serveCodexWebSocket(surface, server, { token, ...options });
  t.after(() => serving.close().then(() => server.close()));
  await once(server, 'listening');
  const host = `127.0.0.1:${server.address().port}`;
  const sockets = [];
  const connect = async ({ given = token, path = '/codex', origin } = {}) => {
    const open = () => new WebSocket(`ws://${host}${path}`, webSocketProtocols(given), { origin });
    const remote = await connectCodexSurface(() => webSocketChannel(sockets[sockets.push(open()) - 1]));
    t.after(() => remote.close());
    return remote;
  };
  return { host, sockets, connect };
}

test('a WebSocket needs the token and a known origin, and is opened again after a drop', async (t) => {
  const surface = await fake(t);
  const { host, sockets, connect } = await listen(t, surface, { maxFrameBytes: 2000 });
  for (const given of ['', 'wrong', `${token}x`]) {
    await assert.rejects(connect({ given }), { code: 'authentication_required' });
  }
  for (const origin of ['https://elsewhere.example', 'null', `http://${host}.elsewhere.example`]) {
    await assert.rejects(connect({ origin }), { code: 'connection_lost', message: /403/ });
  }
  await assert.rejects(connect({ path: '/other' }), { code: 'connection_lost', message: /404/ });

  const remote = await connect({ origin: `http://${host}` });
  await assertRuns(remote);
  for (const drop of [(socket) => socket.terminate(), (socket) => socket.send('x'.repeat(3000))]) {
    drop(sockets.at(-1));
    await channelBecomes(remote, 'open');
    await assertRuns(remote);
  }

  const listed = await listen(t, surface, { origins: ['https://app.example', 'app://main'] });
  await assert.rejects(listed.connect({ origin: `http://${listed.host}` }), { message: /403/ });
  await assertRuns(await listed.connect({ origin: 'app://main' }));
});

test('the WebSocket helper does not start without a good token and origins', async (t) => {
  const surface = await fake(t);
  for (const options of [
    undefined,
    { token: 'short' },
    { token, origins: ['https://app.example/'] },
    { token, x: 1 },
  ]) {
    assert.throws(() => serveCodexWebSocket(surface, createServer(), options), { code: 'invalid_argument' });
  }
});

test('a MessagePort carries a surface, and either end closes it', async (t) => {
  const surface = await fake(t);
  for (const closer of ['client', 'server']) {
    const { port1, port2 } = new MessageChannel();
    const serving = serveCodexSurface(surface, messagePortChannel(port1));
    const remote = await connectCodexSurface(messagePortChannel(port2));
    await assertRuns(remote);
    await Promise.all([
      channelBecomes(remote, 'closed'),
      serving.closed,
      (closer === 'client' ? remote : serving).close(),
    ]);
  }
});

/** A window that has run the preload in a context where only `electron` can be required. */
function openWindow(ipcMain, url) {
  const ipcRenderer = new EventEmitter();
  const post =
    (to, event) =>
    (channel, ...message) =>
      setImmediate(() => to.emit(channel, event(), ...structuredClone(message)));
  const contents = Object.assign(new EventEmitter(), { mainFrame: { url }, isDestroyed: () => false });
  contents.send = post(ipcRenderer, () => ({ sender: ipcRenderer }));
  ipcRenderer.send = post(ipcMain, () => ({ sender: contents, senderFrame: contents.mainFrame }));
  const contextBridge = { exposeInMainWorld: (name, api) => Object.assign(globalThis, { [name]: api }) };
  const require = (name) => (name === 'electron' ? { contextBridge, ipcRenderer } : assert.fail(name));
  runInNewContext(readFileSync(createRequire(import.meta.url).resolve('codex-surface/preload'), 'utf8'), { require });
  return { contents, ipcRenderer };
}

test("Electron's IPC serves a trusted page's main frame, until the page goes", async (t) => {
  const surface = await fake(t);
  const ipcMain = new EventEmitter();
  assert.throws(() => serveCodexElectron(surface, ipcMain, {}), { code: 'invalid_argument' });
  const serving = serveCodexElectron(surface, ipcMain, { isTrustedUrl: (url) => url === 'app://main/' });
  await assert.rejects(connectCodexSurface(electronChannel), { code: 'invalid_state' });
  openWindow(ipcMain, 'https://elsewhere.example/');
  await assert.rejects(connectCodexSurface(electronChannel), { code: 'forbidden' });

  const { contents, ipcRenderer } = openWindow(ipcMain, 'app://main/');
  const inFrame = { sender: contents, senderFrame: { url: 'app://main/' } };
  ipcMain.emit('codex-surface', inFrame, 'frame', '{"type":"hello","version":1}');
  assert.deepEqual(contents.eventNames(), []);
  const remotes = [await connectCodexSurface(electronChannel), await connectCodexSurface(electronChannel)];
  for (const remote of remotes) await assertRuns(remote);

  contents.mainFrame.url = 'https://elsewhere.example/';
  contents.emit('did-navigate');
  for (const { error } of await Promise.all(remotes.map((remote) => channelBecomes(remote, 'closed')))) {
    assert.equal(error.code, 'forbidden');
  }
  await serving.close();
  assert.deepEqual(
    [ipcMain, ipcRenderer, contents].flatMap((emitter) => emitter.eventNames()),
    [],
  );
});
