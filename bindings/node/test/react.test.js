// The React hooks on the real codex, and the manual's samples for React, Vue and Svelte.

import assert from 'node:assert/strict';
import { join } from 'node:path';
import { mock, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { serveCodexSurface } from 'codex-surface/bridge';
import { connectCodexSurface, messagePortChannel } from 'codex-surface/client';
import { CodexProvider, useCodexConversation, useCodexSurface } from 'codex-surface/react';
import { Window } from 'happy-dom';
import { createElement as h, StrictMode } from 'react';
import { flushSync } from 'react-dom';
import { createRoot, hydrateRoot } from 'react-dom/client';
import { renderToString } from 'react-dom/server';
import { root } from '../scripts/layout.js';
import { projectOf } from './manual.js';
import { nextEvent, node, real, textOf } from './support.js';

const window = new Window();
globalThis.window = window;
/** React reports an uncached snapshot, a failed hydration and the like here. */
const warnings = mock.method(console, 'error');

const provided = (surface, ...children) => h(CodexProvider, { surface }, ...children);

/** Renders into an element of its own. `shows` waits until that element's text matches. */
function mount(t, tree) {
  const element = window.document.createElement('div');
  const reactRoot = createRoot(element);
  const render = (next) => flushSync(() => reactRoot.render(next));
  t.after(() => {
    reactRoot.unmount();
    assert.deepEqual(warnings.mock.calls, []);
  });
  render(tree);
  return { element, render, shows: (pattern) => shows(element, pattern) };
}

function shows(element, pattern) {
  return new Promise((resolve) => {
    const look = () => pattern.test(element.textContent) && resolve(observer.disconnect());
    const observer = new window.MutationObserver(look);
    observer.observe(element, { subtree: true, childList: true, characterData: true });
    look();
  });
}

function Texts({ id }) {
  return useCodexConversation(id).messages.map(textOf).join('|');
}

/** Wraps a surface, to count the listeners that the hooks hold. */
function counting(surface) {
  const counted = (source, method) => (listener) => {
    const stop = source[method](listener);
    wrapped.listeners.add(stop);
    return () => wrapped.listeners.delete(stop) && stop();
  };
  const wrap = (source) => ({
    getSnapshot: () => source.getSnapshot(),
    onStateChange: counted(source, 'onStateChange'),
    onEvent: counted(source, 'onEvent'),
  });
  const wrapped = { ...wrap(surface), conversation: (id) => wrap(surface.conversation(id)), listeners: new Set() };
  return wrapped;
}

/** `surface` is what the components get, and `host` is the surface that runs codex. */
async function checkHooks(t, lab, host, surface) {
  await t.test('in StrictMode they follow a turn and a change of id, and leave no listener', async (t) => {
    const [first, second] = [await host.startConversation(), await host.startConversation()];
    await second.run('second scenario:echo');
    const counted = counting(surface);
    const Status = () => `${useCodexSurface().status}:`;
    const app = (id) => h(StrictMode, null, provided(counted, h(Status), h(Texts, { id })));
    const page = mount(t, app(first.id));
    await first.run('scenario:text');
    await page.shows(/^ready:scenario:text\|Let me look\.Hello, wörld 🌍$/);
    const held = counted.listeners.size;
    page.render(app(second.id));
    await page.shows(/^ready:second scenario:echo\|second scenario:echo$/);
    assert.equal(counted.listeners.size, held);
    page.render(null);
    assert.equal(counted.listeners.size, 0);
  });

  await t.test('a delta redraws one row', async (t) => {
    const [conversation, other] = [await host.startConversation(), await host.startConversation()];
    const { id } = conversation;
    await conversation.run('scenario:text');
    const renders = [];
    function Row({ index }) {
      renders.push(`row ${index}`);
      return textOf(useCodexConversation(id, ({ messages }) => messages[index]));
    }
    function List() {
      renders.push('list');
      const ids = useCodexConversation(id, ({ messages }) => messages.map((message) => message.id));
      return ids.map((key, index) => h(Row, { key, index }));
    }
    function Header() {
      renders.push('header');
      useCodexConversation(other.id, ({ messages, busy }) => ({ messages, busy }));
      return useCodexSurface(({ status, models }) => ({ status, models })).status;
    }
    const page = mount(t, provided(surface, h(Header), h(List)));
    await conversation.sendMessage(`scenario:hold:${id}`);
    await page.shows(/Working$/);
    renders.length = 0;
    await Promise.all([nextEvent(conversation, 'turn.completed'), lab.release(id)]);
    await page.shows(/Working finished\.$/);
    assert.deepEqual([...new Set(renders)], ['row 3']);
  });

  await t.test('a selector may build nested values, and may change with the properties', async (t) => {
    const conversation = await host.startConversation();
    function Roles({ role }) {
      const select = ({ messages }) => new Map(messages.map((message) => [message.role, { text: textOf(message) }]));
      return useCodexConversation(conversation.id, (snapshot) => select(snapshot).get(role))?.text ?? 'none';
    }
    const Rows = () => useCodexConversation(conversation.id, (s) => s.messages.map(({ id }) => ({ id }))).length;
    const app = (role) => provided(surface, h(Rows), h(Roles, { role }));
    const page = mount(t, app('user'));
    await conversation.run('Hi');
    await page.shows(/^2Hi$/);
    page.render(app('assistant'));
    await page.shows(/^2OK\.$/);
  });

  await t.test('a mounted hook outlives `forgetConversation`', async (t) => {
    const conversation = await host.startConversation();
    await conversation.run('One');
    const page = mount(t, provided(surface, h(Texts, { id: conversation.id })));
    await page.shows(/^One\|OK\.$/);
    host.forgetConversation(conversation.id);
    await page.shows(/^$/);
    await host.conversation(conversation.id).run('Two');
    await page.shows(/^One\|OK\.\|Two\|OK\.$/);
  });

  await t.test('a server renders the current snapshot, which a page then hydrates', async (t) => {
    const conversation = await host.startConversation();
    const watching = mount(t, provided(surface, h(Texts, { id: conversation.id })));
    await conversation.run('<b>One</b>');
    await watching.shows(/OK\.$/);
    const counted = counting(surface);
    const Status = () => useCodexSurface(({ status }) => ({ status })).status;
    const app = provided(counted, h('i', null, h(Status)), h(Texts, { id: conversation.id }));
    const element = window.document.createElement('div');
    const html = renderToString(app);
    assert.equal(html, '<i>ready</i>&lt;b&gt;One&lt;/b&gt;|OK.');
    assert.equal(counted.listeners.size, 0);

    element.innerHTML = html;
    const kept = element.firstChild;
    const hydrated = flushSync(() => hydrateRoot(element, app, { onRecoverableError: console.error }));
    await conversation.run('Two');
    await shows(element, /Two\|OK\.$/);
    assert.equal(element.firstChild, kept);
    hydrated.unmount();
  });
}

test('the hooks on a local surface', async (t) => {
  const { lab, surface } = await real(t);
  await checkHooks(t, lab, surface, surface);
});

test('the hooks on a remote surface', async (t) => {
  const { lab, surface } = await real(t);
  const { port1, port2 } = new MessageChannel();
  serveCodexSurface(surface, messagePortChannel(port1));
  const remote = await connectCodexSurface(messagePortChannel(port2));
  t.after(() => remote.close());
  await checkHooks(t, lab, surface, remote);
});

test('a hook with no provider says what is missing', () => {
  assert.throws(() => renderToString(h(Texts, { id: 'any' })), { code: 'invalid_state', message: /<CodexProvider>/ });
});

test('the hooks load no native code and no reducer', async () => {
  const source = `require('codex-surface/react'); console.log(JSON.stringify(Object.keys(require.cache)));`;
  const loaded = JSON.parse(await node(['--eval', source], { cwd: root }));
  const ours = loaded.filter((file) => !file.includes('node_modules')).map((file) => file.split(/[\\/]/).at(-1));
  assert.deepEqual(ours, ['react.js', 'error.js']);
});

test("the manual's samples", async (t) => {
  const project = await projectOf(t, 'docs/react.md');
  const load = (name) => import(pathToFileURL(join(project, name)));
  const { surface } = await real(t);
  const conversation = await surface.startConversation();
  const lastText = ({ messages }) => textOf(messages.at(-1));

  await t.test('React', async (t) => {
    const { App } = await load('chat.js');
    const page = mount(t, h(App, { surface, id: conversation.id }));
    await conversation.run('scenario:text');
    await page.shows(/Hello, wörld 🌍$/);
    assert.equal(page.element.querySelectorAll('p').length, 2);
  });

  await t.test('Vue', async () => {
    const [{ useSnapshot }, { computed, effectScope }] = await Promise.all([load('vue.js'), import('vue')]);
    const scope = effectScope();
    const snapshot = scope.run(() => useSnapshot(conversation));
    const text = computed(() => lastText(snapshot.value));
    assert.equal(text.value, 'Let me look.Hello, wörld 🌍');
    await conversation.run('Vue scenario:echo');
    assert.equal(text.value, 'Vue scenario:echo');
    scope.stop();
    await conversation.run('Later');
    assert.equal(text.value, 'Vue scenario:echo');
  });

  await t.test('Svelte', async () => {
    const store = (await load('svelte.js')).snapshotStore(conversation);
    await conversation.run('Before scenario:echo');
    const texts = [];
    const stop = store.subscribe((snapshot) => texts.push(lastText(snapshot)));
    await conversation.run('Svelte scenario:echo');
    stop();
    await conversation.run('Later');
    assert.deepEqual([texts[0], texts.at(-1)], ['Before scenario:echo', 'Svelte scenario:echo']);
  });
});
