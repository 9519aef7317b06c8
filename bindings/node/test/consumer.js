// A user's project, for the tests that install the package.

import assert from 'node:assert/strict';
import { chmodSync, readdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { home, labName, platform } from '../scripts/layout.js';
import { folder, node, run, startLab } from './support.js';

const TURN = `
  const surface = sdk.createCodexSurface();
  const conversation = await surface.startConversation();
  const replica = core.createCodexConversationReplica(conversation.getSnapshot());
  conversation.onEvent((event) => replica.apply(event));
  await conversation.run('scenario:text');
  console.log(replica.getSnapshot().messages[1].parts.at(-1).text);
  await surface.close();`;

/** Installs into an empty folder, and gives its path. */
export async function install(t, specs, options) {
  const project = folder(t);
  writeFileSync(join(project, 'package.json'), '{}');
  await run('npm', ['install', '--no-audit', '--no-fund', ...specs], { cwd: project, ...options });
  return project;
}

/** Packs the build with these flags of `pack.js`, and installs it with no Rust on PATH. */
export async function packAndInstall(t, ...flags) {
  const packed = folder(t);
  await node([join(home, 'scripts/pack.js'), packed, ...flags]);
  const tarballs = readdirSync(packed).map((file) => join(packed, file));
  return install(t, ['--offline', ...tarballs], { env: { ...process.env, PATH: bareSearchPath } });
}

/** Runs a turn on the real codex from an ES module and from CommonJS, with only Node and the system on PATH. */
export async function assertTurnsRun(
  t,
  project,
  env,
  runtime = [process.execPath, '--no-experimental-require-module'],
) {
  const lab = await startLab(t);
  const sources = {
    'turn.mjs': `import * as sdk from 'codex-surface'; import * as core from 'codex-surface/core'; ${TURN}`,
    'turn.cjs': `const sdk = require('codex-surface/backend'), core = require('codex-surface/core');
      (async () => { ${TURN} })();`,
  };
  for (const [name, source] of Object.entries(sources)) {
    writeFileSync(join(project, name), source);
    const options = { cwd: lab.workspace, env: { ...lab.process.env, PATH: bareSearchPath, ...env } };
    assert.equal(await run(runtime[0], [...runtime.slice(1), join(project, name)], options), 'Hello, wörld 🌍\n');
  }
}

/** Runs a test on the installed test kit, whose executable has lost its mode, as it does in some caches. */
export async function assertLabRuns(project, holder) {
  chmodSync(join(project, 'node_modules', holder, labName(platform)), 0o644);
  const source = `const { createCodexSurface } = require('codex-surface');
    require('node:test')('a scripted turn', async () => {
      require('node:assert').ok(!Object.keys(require.cache).some((file) => /cjs.testing/.test(file)));
      const lab = await require('codex-surface/testing').startLab({ model: [{ say: 'Scripted' }] });
      const surface = createCodexSurface(lab.options);
      console.log('said', (await (await surface.startConversation()).run('Hi')).text);
      await surface.close();
      await lab.close();
    });`;
  writeFileSync(join(project, 'lab.test.cjs'), source);
  const env = { HOME: process.env.HOME, CODEX_BIN: process.env.CODEX_BIN, PATH: bareSearchPath };
  assert.match(await node(['--test', 'lab.test.cjs'], { cwd: project, env }), /said Scripted/);
}

export const bareSearchPath = `${dirname(process.execPath)}:/usr/bin:/bin`;
