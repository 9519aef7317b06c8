import assert from 'node:assert/strict';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { projectOf } from './manual.js';
import { nextEvent, node, real, startLab } from './support.js';

const recording = { checkpoints: true, approvalPreset: 'full-access' };

test('restoreFiles undoes a command, stops at a conflict, and can itself be undone', async (t) => {
  const { lab, surface } = await real(t, recording);
  const [chat, made] = [await surface.startConversation(), join(lab.workspace, 'made.txt')];
  const { turnId } = await chat.run('scenario:exec:echo new > made.txt; rm notes.txt');
  const paths = ['made.txt', 'notes.txt'];
  const changes = await chat.readTurnDiff(turnId);
  assert.deepEqual(changes.paths, paths);
  assert.match(changes.diff, /^\+new$/m);
  assert.deepEqual(await chat.restoreFiles(turnId, { dryRun: true }), { restored: paths, conflicts: [] });

  writeFileSync(made, 'mine');
  assert.deepEqual(await chat.restoreFiles(turnId), { restored: [], conflicts: ['made.txt'] });
  await assert.rejects(chat.deleteTurn(turnId, { restoreFiles: true }), { code: 'file_conflict' });
  assert.deepEqual(await chat.restoreFiles(turnId, { force: true }), { restored: paths, conflicts: ['made.txt'] });
  assert.deepEqual([existsSync(made), existsSync(join(lab.workspace, 'notes.txt'))], [false, true]);
  await chat.undoRestore();
  assert.equal(readFileSync(made, 'utf8'), 'mine');
});

test("the rewinding actions take restoreFiles, on a handle and on the surface's selection", async (t) => {
  const { lab, surface } = await real(t, recording);
  const [chat, log] = [await surface.startConversation(), join(lab.workspace, 'log')];
  let { turnId } = await chat.run('scenario:exec:echo try >> log');
  const rewinds = [
    ['try\n', () => surface.retryTurn(turnId, { restoreFiles: true })],
    ['edit\n', () => chat.editTurn(turnId, 'scenario:exec:echo edit >> log', { restoreFiles: true })],
  ];
  for (const [expected, rewind] of rewinds) {
    [{ turnId }] = await Promise.all([nextEvent(chat, 'turn.completed'), rewind()]);
    assert.equal(readFileSync(log, 'utf8'), expected);
  }
  await surface.deleteTurn(turnId, { restoreFiles: true });
  assert.equal(existsSync(log), false);
});

test('the sample of the guide to undo compiles and runs', async (t) => {
  const [project, lab] = [await projectOf(t, 'docs/undo.md'), await startLab(t, '--default-scenario', 'patch-many')];
  const notes = () => readFileSync(join(lab.workspace, 'notes.txt'), 'utf8');
  const before = notes();
  assert.match(await node([join(project, 'undo.js')], lab.process), /^diff --git .*\nPut back: .*notes\.txt/s);
  assert.equal(notes(), before);
});
