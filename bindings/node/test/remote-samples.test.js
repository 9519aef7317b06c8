// The samples of docs/remote.md, and the client as a bundler sees it.

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { root } from '../scripts/layout.js';
import { projectOf } from './manual.js';
import { connect } from './remote.js';
import { fake, node, noServerLeft, startLab } from './support.js';

test('the samples of the remote surface', async (t) => {
  const project = await projectOf(t, 'docs/remote.md');

  await t.test('the client runs a turn on the host', async (t) => {
    const lab = await startLab(t);
    const env = { ...lab.process.env, APP_TOKEN: 'sixteen-or-more-characters', PORT: '0' };
    const host = spawn(process.execPath, [join(project, 'host.js')], { ...lab.process, env });
    t.after(() => host.kill());
    const [address] = await once(createInterface(host.stdout), 'line');
    const PORT = String(JSON.parse(address).port);
    assert.equal(await node([join(project, 'client.js')], { env: { ...env, PORT } }), 'OK.\n');
    host.kill();
    await noServerLeft(lab);
  });

  await t.test('the policy keeps users apart', async (t) => {
    const { optionsFor } = await import(pathToFileURL(join(project, 'policy.js')));
    const surface = await fake(t);
    const [ann, bob] = await Promise.all([1, 2].map(() => connect(t, surface, optionsFor(new Set()))));
    const own = await ann.remote.startConversation();
    await assert.rejects(bob.remote.conversation(own.id).run('hello'), { code: 'forbidden' });
    await assert.rejects(ann.remote.deleteConversation(own.id), { code: 'forbidden' });
    await assert.rejects(own.resolveApproval('none', 'approve', 'session'), { code: 'not_found' });
  });
});

test('the client bundles for a browser, with no reducer', async () => {
  const stdin = { contents: "export * from 'codex-surface/client';", resolveDir: root };
  const options = { stdin, bundle: true, minify: true, format: 'esm', platform: 'browser', write: false };
  const { text } = (await build(options)).outputFiles[0];
  assert.doesNotMatch(text, /WebAssembly/);
  assert.ok(text.length < 60_000, `${text.length} bytes`);
});
