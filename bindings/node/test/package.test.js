import assert from 'node:assert/strict';
import { readdirSync, readFileSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { manifest, platform, root } from '../scripts/layout.js';
import { assertLabRuns, assertTurnsRun, bareSearchPath, packAndInstall } from './consumer.js';
import { node } from './support.js';

test('the tarball installs with no Rust, and runs the codex installed beside it', async (t) => {
  const project = await packAndInstall(t);
  assert.deepEqual(readdirSync(join(project, 'node_modules')).sort(), ['.package-lock.json', 'codex-surface']);
  // React, ws, Electron and OpenTelemetry are optional, and only their own subpaths need them.
  const subpaths = Object.keys(manifest.exports).filter(
    (subpath) => !/\.json$|\/(react|ws|preload|opentelemetry)$/.test(subpath),
  );
  const load = subpaths.map((subpath) => `require('${join('codex-surface', subpath)}');`).join('');
  await node(['--eval', load + load.replaceAll('require', 'import')], { cwd: project });

  symlinkSync(join(realpathSync(process.env.CODEX_LAUNCHER), '../../..'), join(project, 'node_modules/@openai'));
  const env = { PATH: bareSearchPath };
  const found = await node(['--print', 'require("codex-surface").discoverCodexExecutable()'], { cwd: project, env });
  assert.equal(found.trim(), realpathSync(process.env.CODEX_BIN));
  await assertTurnsRun(t, project, { CODEX_BIN: undefined });
  await assertLabRuns(project, 'codex-surface/bindings/node/dist');
});

test('the per-platform layout works, and says what is missing without its platform package', async (t) => {
  const project = await packAndInstall(t, '--split');
  await assertTurnsRun(t, project);
  await assertLabRuns(project, `codex-surface-${platform}`);
  rmSync(join(project, `node_modules/codex-surface-${platform}`), { recursive: true });
  await assert.rejects(node(['--eval', 'require("codex-surface")'], { cwd: project }), {
    message: new RegExp(`cannot load its native module for ${platform}`),
  });
});

test("the package has the crate's version", () => {
  assert.equal(manifest.version, readFileSync(join(root, 'Cargo.toml'), 'utf8').match(/^version = "(.*)"/m)[1]);
});
