// `codex-surface/testing`. The Rust tests have the lab's own rules.

import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { createCodexSurface } from 'codex-surface';
import { LabError, startLab } from 'codex-surface/testing';
import { root } from '../scripts/layout.js';
import { projectOf } from './manual.js';
import { folder, node } from './support.js';

async function converse(lab, work) {
  const surface = createCodexSurface(lab.options);
  try {
    return await work(await surface.startConversation());
  } finally {
    await surface.close();
  }
}

test("the manual's tests pass", async (t) => {
  const project = await projectOf(t, 'docs/testing.md', 'docs/lab.md');
  const env = { ...process.env, NODE_TEST_CONTEXT: undefined };
  const output = await node(['--test', '--test-reporter=tap', 'notes.test.js', 'function.test.js'], {
    cwd: project,
    env,
  });
  assert.match(output, /^# pass 2$/m);
});

test('a script is recorded, and replayed by labs that run side by side and leave nothing', async (t) => {
  const file = pathToFileURL(join(folder(t), 'a récording.json'));
  const play = async (options, prompt = 'Go\u2028on') => {
    const lab = await startLab(options);
    const text = await converse(lab, async (chat) => (await chat.run(prompt).catch((error) => error)).text);
    const file = join(lab.workspace, 'a.txt');
    const written = existsSync(file) && readFileSync(file, 'utf8');
    const failure = await lab.close().catch((error) => error.message);
    assert.equal(existsSync(dirname(lab.workspace)), false);
    return { text, written, requests: lab.requests().length, failure };
  };
  const expected = { text: '{"done":true}', written: 'ü\n', requests: 2, failure: undefined };
  const model = async ({ toolResults }) => (toolResults.length ? { say: { done: true } } : { shell: 'echo ü > a.txt' });
  assert.deepEqual(await play({ model, record: file }), expected);
  const [same, other] = await Promise.all([play({ recording: file }), play({ recording: file }, 'Stop')]);
  assert.deepEqual(same, expected);
  assert.match(other.failure, /^request 1 of conversation 1 departs.*\n.*"Go\u2028on"\}\n.*"Stop"/);
});

test('what a function throws, or a step that it forgets, fails the turn and the first close', async () => {
  const cause = new Error('wrong prompt');
  for (const [model, message] of [
    [() => Promise.reject(cause), /wrong prompt/],
    [() => {}, /a step has one of the keys/],
  ]) {
    const lab = await startLab({ model });
    await converse(lab, (chat) => assert.rejects(chat.run('Go'), { code: 'turn_failed', message }));
    await assert.rejects(lab.close(), (error) => error instanceof LabError && message.test(error.message));
    await lab.close();
  }
});

test('wrong options are named', async () => {
  await assert.rejects(startLab({ model: [{ say: 'Hi' }, { fail: true }] }), { name: 'LabError', message: /^step 2 / });
  await assert.rejects(startLab({ script: [] }), { name: 'LabError', message: /unknown field `script`/ });
  await assert.rejects(startLab([{ say: 'Hi' }]), { name: 'LabError', message: /unknown field `0`/ });
});

test('a surface that is closed after its lab leaves nothing either', async () => {
  const source = `const lab = await (await import('codex-surface/testing')).startLab();
    const surface = (await import('codex-surface')).createCodexSurface(lab.options);
    await (await surface.startConversation()).run('Hi');
    await lab.close();
    await surface.close();
    console.log(lab.workspace);`;
  const workspace = (await node(['--input-type=module', '--eval', source], { cwd: root })).trim();
  assert.match(workspace, /workspace$/);
  assert.equal(existsSync(dirname(workspace)), false);
});

test('a lab that is never closed lets its process end, and then cleans up', async () => {
  const source = `console.log((await (await import('codex-surface/testing')).startLab()).workspace)`;
  // The lab shares the process's stderr, so this waits for both.
  const workspace = (await node(['--input-type=module', '--eval', source], { cwd: root })).trim();
  assert.match(workspace, /workspace$/);
  assert.equal(existsSync(dirname(workspace)), false);
});
