// The last release's programs and stored JSON, on today's package.

import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { test } from 'node:test';
import { createCodexConversationReplica } from 'codex-surface/core';
import { root } from '../scripts/layout.js';
import { folder, node, startLab } from './support.js';

const release = join(root, 'tests/released/files');
const read = (path) => readFileSync(join(release, path), 'utf8');
const stored = (name) => read(`tests/fixtures/${name}.json`);

const SAMPLE = /^<!-- scenario (\S+) prints (.+) -->\r?\n```ts\r?\n([\s\S]*?)^```/gm;
const samples = [...['README.md', 'bindings/node/README.md', 'docs/node.md'].map(read).join('\n').matchAll(SAMPLE)];

/** A project that holds the programs. Gives its path, and each error that strict TypeScript finds there. */
function compile(t) {
  const project = folder(t);
  mkdirSync(join(project, 'node_modules'));
  for (const [from, to] of [
    [root, 'codex-surface'],
    [join(root, 'node_modules/@types'), '@types'],
  ]) {
    symlinkSync(from, join(project, 'node_modules', to), 'junction');
  }
  for (const from of ['test/types', 'examples']) {
    cpSync(join(release, 'bindings/node', from), project, { recursive: true });
  }
  writeFileSync(join(project, 'package.json'), '{ "type": "module" }');
  for (const [index, sample] of samples.entries()) writeFileSync(join(project, `sample-${index}.mts`), sample[3]);
  // As literals, they fail to compile if a field is missing, unknown or of another type.
  writeFileSync(
    join(project, 'stored.mts'),
    `import type { CodexSurfaceEvent as Event, CodexSurfaceSnapshot as Snapshot } from 'codex-surface/core';
     export const events: Event[] = ${stored('events')};
     export const snapshot: Snapshot = ${stored('snapshot')};
     export const recording: { snapshot: Snapshot; events: Event[]; final: Snapshot } = ${stored('recording')};`,
  );
  const files = ['', 'browser', 'browser/page'].flatMap((dir) =>
    readdirSync(join(project, dir)).flatMap((file) => (/\.([cm]ts|js)$/.test(file) ? join(dir, file) : [])),
  );
  const flags = '--strict --module node16 --target es2023 --types node --checkJs --outDir out'.split(' ');
  const tsc = join(root, 'node_modules/typescript/bin/tsc');
  const { stdout } = spawnSync(process.execPath, [tsc, ...flags, ...files], { cwd: project, encoding: 'utf8' });
  return { project, errors: stdout.split(/\r?\n/).filter((line) => /^\S/.test(line)) };
}

test('the released programs', async (t) => {
  const { project, errors } = compile(t);

  await t.test('pass strict TypeScript', () => assert.deepEqual(errors, []));

  assert.ok(samples.length > 5);
  for (const [index, [, scenario, prints]] of samples.entries()) {
    await t.test(`sample ${index} of the manual prints ${prints}`, async (t) => {
      const lab = await startLab(t, '--default-scenario', scenario);
      const printed = await node([join(project, `out/sample-${index}.mjs`)], lab.process);
      assert.ok(printed.includes(prints), printed);
    });
  }

  await t.test('the samples of the event API run', async (t) => {
    const printed = await node([join(project, 'out/event-api.mjs')], (await startLab(t)).process);
    assert.match(printed, /create .*new\.txt/);
    assert.match(printed, /^spawnAgent completed$/m);
  });

  await t.test('the terminal chat streams, approves and answers', async (t) => {
    const lab = await startLab(t);
    const input = 'scenario:text\nscenario:approval\ny\nscenario:question\nMauve\n';
    const options = { ...lab.process, input, encoding: 'utf8', timeout: 120_000 };
    const { status, stdout, stderr } = spawnSync(process.execPath, [join(project, 'chat.js')], options);
    assert.equal(status, 0, stderr);
    assert.match(stdout, /Hello, wörld 🌍/);
    assert.ok(existsSync(join(lab.workspace, 'approved.txt')));
    assert.match(await lab.requests(), /Mauve/);
  });

  await t.test("the browser example's host opens a conversation and serves its page", async (t) => {
    const { process: place } = await startLab(t);
    const host = spawn(process.execPath, [join(project, 'browser/host.js')], {
      ...place,
      stdio: ['ignore', 'pipe', 2],
    });
    const exited = once(host, 'exit');
    let page = '';
    try {
      for await (const line of createInterface(host.stdout)) {
        if (!line.startsWith('Open ')) continue;
        page = await (await fetch(line.slice('Open '.length))).text();
        break;
      }
    } finally {
      host.kill();
      await exited;
    }
    assert.equal(page, read('bindings/node/examples/browser/page/index.html'));
  });
});

test('the released recording replays', () => {
  const { snapshot, events, final } = JSON.parse(stored('recording'));
  assert.deepEqual(createCodexConversationReplica(snapshot).applyAll(events), final);
});
