import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { root } from '../scripts/layout.js';
import { kit, node, noProfile, noServerLeft, startLab } from './support.js';

const host = fileURLToPath(new URL('host.js', import.meta.url));

const onRealCodex = {
  'a surface that never connects lets the process end': ['unused', 'idle'],
  'a surface that fails to connect lets the process end': ['failed', 'codex_not_found'],
  'a closed surface lets the process end, whatever is left open': ['closed', 'closed'],
  'a connected surface keeps the process alive for its events': ['waiting', 'Hello, wörld 🌍'],
  'process.exit during a turn leaves no server': ['exit', 'exiting'],
  'worker threads run surfaces side by side': ['workers', 'Hello, wörld 🌍|Hello, wörld 🌍'],
  'terminating a worker during a turn leaves no server': ['terminate', 'terminated'],
  'closing releases listeners and contexts, and a discarded surface is collected': ['collect', 'collected'],
};

for (const [name, [script, expected]] of Object.entries(onRealCodex)) {
  test(name, async (t) => {
    const lab = await startLab(t);
    assert.equal((await node(['--expose-gc', host, script, 'scenario:hold:end'], lab.process)).trim(), expected);
    await noServerLeft(lab);
  });
}

for (const [script, expected] of Object.entries({ exit: 'exiting', terminate: 'terminated' })) {
  test(`${script} in the middle of a flood is clean`, async () => {
    const env = { ...process.env, ...noProfile, CODEX_BIN: kit };
    for (let round = 0; round < 5; round++) {
      assert.equal((await node([host, script, 'burst:200000'], { env })).trim(), expected);
    }
  });
}

test("the core's log is printed with NODE_DEBUG, and only then", async () => {
  const source = `import { createCodexSurface } from 'codex-surface';
    const surface = createCodexSurface();
    await (await surface.startConversation()).run('a private prompt');
    await surface.close();`;
  const printed = async (NODE_DEBUG) => {
    const env = { ...process.env, ...noProfile, CODEX_BIN: kit, NODE_DEBUG };
    const args = ['--input-type=module', '--eval', source];
    return (await promisify(execFile)(process.execPath, args, { cwd: root, env })).stderr;
  };
  const log = await printed('codex-surface');
  assert.match(log, /^CODEX-SURFACE \d+: info: .*turn started/m);
  assert.doesNotMatch(log, /private prompt/);
  assert.equal(await printed(''), '');
});
