// The packed package, through a bundler with no configuration, in Chromium.

import assert from 'node:assert/strict';
import { cpSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { createCodexConversationReplica } from 'codex-surface/core';
import { build } from 'esbuild';
import { home, manifest, root } from '../../scripts/layout.js';
import { install } from '../consumer.js';
import { fixture, folder, node } from '../support.js';
import { pageWith } from './chromium.js';

const recording = fixture('recording.json');
const subpaths = Object.keys(manifest.exports).filter((subpath) => subpath.startsWith('./core'));
const names = subpaths.map((subpath) => manifest.name + subpath.slice(1));

const IMPORTS = `${names.map((name, index) => `import * as m${index} from '${name}';`).join('')}
  Object.assign(globalThis, ${names.map((_, index) => `m${index}`)});`;
const REQUIRES = `Object.assign(globalThis, ${names.map((name) => `require('${name}')`)});`;

async function bundled(t, resolveDir, contents) {
  const { outputFiles, warnings } = await build({ stdin: { contents, resolveDir }, bundle: true, write: false });
  assert.deepEqual(warnings, []);
  return pageWith(t, outputFiles[0].text);
}

/** Runs in the page, as do the other functions given to `evaluate`. */
function replay(text) {
  const { snapshot, events } = JSON.parse(text);
  const [single, batched] = [snapshot, snapshot].map(globalThis.createCodexConversationReplica);
  for (const event of events) single.apply(event);
  return JSON.stringify([single.getSnapshot(), batched.applyAll(events)]);
}

/** Runs in the page and in Node, to compare the two builds. */
function misuse(text, create = globalThis.createCodexConversationReplica) {
  const { snapshot, events } = JSON.parse(text);
  const replica = create(snapshot);
  const nested = JSON.parse('['.repeat(1000) + ']'.repeat(1000));
  const attempts = [
    () => replica.applyAll([events[0], ...events.slice(2)]),
    () => replica.apply({ ...events[0], seq: 'one' }),
    () => replica.apply({ ...events[0], payload: nested }),
    () => replica.replace({ ...snapshot, activeConversationId: 'another' }),
    () => create(null),
  ];
  const errors = attempts.map((attempt) => {
    try {
      return attempt();
    } catch ({ name, code, message }) {
      return { name, code, message };
    }
  });
  return JSON.stringify({ errors, after: replica.getSnapshot(), final: replica.applyAll(events) });
}

test('the tarball in a browser', async (t) => {
  const packed = folder(t);
  await node([join(home, 'scripts/pack.js'), packed]);
  const project = await install(t, ['--offline', join(packed, readdirSync(packed)[0])]);
  const text = JSON.stringify(recording);

  for (const [style, source] of Object.entries({ import: IMPORTS, require: REQUIRES })) {
    await t.test(`by ${style}, the recording replays to its final snapshot`, async (t) => {
      const page = await bundled(t, project, source);
      assert.deepEqual(JSON.parse(await page.evaluate(replay, text)), [recording.final, recording.final]);
    });
  }

  await t.test('bad input gives the errors that Node gives, and changes nothing', async (t) => {
    const page = await bundled(t, project, IMPORTS);
    const outcome = JSON.parse(await page.evaluate(misuse, text));
    assert.deepEqual(outcome, JSON.parse(misuse(text, createCodexConversationReplica)));
    const codes = outcome.errors.map((error) => error.code);
    assert.deepEqual(codes, ['sequence_gap', ...Array(4).fill('invalid_argument')]);
    assert.deepEqual([outcome.after, outcome.final], [recording.snapshot, recording.final]);
  });

  await t.test('text survives a growing memory, and a collected replica frees only its own', async (t) => {
    const page = await bundled(t, project, IMPORTS);
    const intact = await page.evaluate(({ snapshot, events }) => {
      const at = events.findIndex((event) => event.type === 'message.delta');
      const delta = '\ufeffé\0🌍\u2028'.repeat(200_000);
      const replica = globalThis.createCodexConversationReplica(snapshot);
      replica.applyAll(events.slice(0, at));
      const { messages } = replica.apply({ ...events[at], payload: { ...events[at].payload, delta } });
      const collected = new Promise((resolve) => {
        globalThis.registry = new FinalizationRegistry(resolve);
      });
      globalThis.registry.register(replica, true);
      Object.assign(globalThis, { collected, kept: globalThis.createCodexConversationReplica(snapshot) });
      return messages.at(-1).parts.at(-1).text === delta;
    }, recording);
    assert.equal(intact, true);
    await page.requestGC();
    await page.evaluate(() => globalThis.collected);
    assert.deepEqual(
      await page.evaluate((events) => globalThis.kept.applyAll(events), recording.events),
      recording.final,
    );
  });
});

test('built with no wasm target, the package works in Node and tells a browser what is missing', async (t) => {
  const copy = folder(t);
  for (const path of ['package.json', 'bindings/node']) cpSync(join(root, path), join(copy, path), { recursive: true });
  symlinkSync(join(root, 'node_modules'), join(copy, 'node_modules'), 'junction');
  await node([join(copy, 'bindings/node/scripts/build.js'), '--types-only']);

  const source = `import { createCodexConversationReplica } from 'codex-surface/core';
    console.log(createCodexConversationReplica(${JSON.stringify(recording.snapshot)}).conversationId);`;
  const printed = await node(['--input-type=module', '--eval', source], { cwd: copy });
  assert.equal(printed.trim(), recording.snapshot.activeConversationId);
  const page = await bundled(t, copy, IMPORTS);
  await assert.rejects(page.evaluate(replay, JSON.stringify(recording)), /rustup target add wasm32-unknown-unknown/);
});
