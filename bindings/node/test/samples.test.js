// Compiles TypeScript as a user would, under --strict, and runs it on the real codex.

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { home, root } from '../scripts/layout.js';
import { fixture, folder, node, noServerLeft, startLab } from './support.js';

/** Each `ts` block of the manual follows a comment `<!-- scenario NAME prints TEXT -->`. */
const samples = ['README.md', 'bindings/node/README.md', 'docs/node.md'].flatMap((page) => {
  const blocks = readFileSync(join(root, page), 'utf8').matchAll(/^(.*)\r?\n```ts\r?\n([\s\S]*?)^```/gm);
  return [...blocks].map(([, comment, source], index) => {
    const [, scenario, prints] = comment.match(/^<!-- scenario (\S+) prints (.+) -->$/) ?? assert.fail(source);
    return { name: `${page.replaceAll('/', '-')}-${index + 1}`, source, scenario, prints };
  });
});

/** Audio is bytes in an event, and text only in its JSON. */
const jsonEvents = fixture('events.json').filter((event) => event.type !== 'realtime.audioDelta');

async function compile(t) {
  const project = folder(t);
  mkdirSync(join(project, 'node_modules'));
  symlinkSync(root, join(project, 'node_modules/codex-surface'), 'junction');
  symlinkSync(join(root, 'node_modules/@types'), join(project, 'node_modules/@types'), 'junction');
  cpSync(join(home, 'test/types'), project, { recursive: true });
  for (const { name, source } of samples) writeFileSync(join(project, `${name}.mts`), source);
  // As literals, the fixtures fail to compile if a field is missing, unknown or of another type.
  writeFileSync(
    join(project, 'fixtures.mts'),
    `import type { CodexSurfaceEvent, CodexSurfaceSnapshot } from 'codex-surface/core/surface';
     const events: CodexSurfaceEvent[] = ${JSON.stringify(jsonEvents)};
     const snapshot: CodexSurfaceSnapshot = ${JSON.stringify(fixture('snapshot.json'))};
     console.log(JSON.stringify([events, snapshot]));`,
  );
  cpSync(join(home, 'examples/chat.js'), join(project, 'chat.mjs'));
  const flags = '--strict --module node16 --target es2022 --types node --checkJs --outDir out'.split(' ');
  const files = readdirSync(project).filter((file) => file !== 'node_modules');
  await node([join(root, 'node_modules/typescript/bin/tsc'), ...flags, ...files], { cwd: project });
  return (name) => join(project, 'out', name);
}

test('TypeScript samples', async (t) => {
  const built = await compile(t);

  await t.test('the fixtures fit the generated types', async () => {
    assert.deepEqual(JSON.parse(await node([built('fixtures.mjs')])), [jsonEvents, fixture('snapshot.json')]);
  });

  await t.test('the samples of the event API run', async (t) => {
    const lab = await startLab(t);
    const output = await node([built('event-api.mjs')], lab.process);
    assert.ok(output.includes(`create ${join(lab.workspace, 'new.txt')}`), output);
    assert.match(output, /type: 'tool'/);
    assert.match(output, /^spawnAgent completed$/m);
    assert.match(output, /^codex$/m);
  });

  assert.ok(samples.length > 5);
  for (const { name, scenario, prints } of samples) {
    await t.test(`${name} prints ${prints}`, async (t) => {
      const lab = await startLab(t, '--default-scenario', scenario);
      const output = await node([built(`${name}.mjs`)], lab.process);
      assert.ok(output.includes(prints), output);
      assert.deepEqual(await lab.pids(), []);
    });
  }

  const approving = samples.filter(({ source }) => source.includes("'npm test'"));
  assert.ok(approving.length > 0);
  for (const { name } of approving) {
    for (const [command, approved] of Object.entries({ 'npm test': true, 'npm test; rm x': false })) {
      await t.test(`${name} ${approved ? 'approves' : 'denies'} ${command}`, async (t) => {
        const lab = await startLab(t);
        // Only the prompt changes, to the one that makes the scripted model ask.
        const sample = readFileSync(built(`${name}.mjs`), 'utf8');
        writeFileSync(built('asking.mjs'), sample.replace(/\.run\('[^']*'/, `.run('scenario:ask:${command}'`));
        const scripts = { test: 'echo > tested' };
        writeFileSync(join(lab.workspace, 'package.json'), JSON.stringify({ scripts }));
        writeFileSync(join(lab.workspace, 'x'), '');
        const env = { ...lab.process.env, npm_config_update_notifier: 'false' };
        await node([built('asking.mjs')], { ...lab.process, env });
        assert.deepEqual(
          ['tested', 'x'].map((file) => existsSync(join(lab.workspace, file))),
          [approved, true],
        );
      });
    }
  }
});

test('the public types hold no any', () => {
  assert.doesNotMatch(readFileSync(join(home, 'api.txt'), 'utf8'), /\bany\b/);
});

test('the terminal chat streams, asks before a command, and ends with its input', async (t) => {
  const lab = await startLab(t);
  const chat = spawn(process.execPath, [join(home, 'examples/chat.js')], lab.process);
  const exited = once(chat, 'exit');
  let output = '';
  chat.stderr.pipe(process.stderr);
  chat.stdout.setEncoding('utf8').on('data', (text) => {
    output += text;
  });
  const type = async (line, until) => {
    output = '';
    chat.stdin.write(line);
    while (!until.test(output)) await once(chat.stdout, 'data');
  };
  const approved = () => existsSync(join(lab.workspace, 'approved.txt'));

  await type('\r\nscenario:text\r\n', /Hello, wörld 🌍\s+> $/);
  await type('scenario:approval\n', /touch approved.txt.*\[y\/N\] $/s);
  await type('\n', /Done\.\s+> $/);
  assert.equal(approved(), false);
  await type('scenario:approval\ny\n', /Done\.\s+> $/);
  assert.equal(approved(), true);
  await type('scenario:question\nMauve\n', /Which colour\?.*Done\.\s+> $/s);
  assert.match(await lab.requests(), /Mauve/);
  // A question that the server took with it must not swallow the next prompt.
  await type('scenario:approval\n', /\[y\/N\] $/);
  await Promise.all([type('', /> $/), lab.kill()]);
  await type('scenario:text\n', /Hello, wörld 🌍\s+> $/);
  assert.notDeepEqual(await lab.pids(), []);
  chat.stdin.end();
  assert.deepEqual(await exited, [0, null]);
  await noServerLeft(lab);
});
