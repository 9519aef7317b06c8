// The samples of the guides to a chat app and to access, on the real codex.

import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { projectOf } from './manual.js';
import { nextEvent, node, real, startLab } from './support.js';

test('the guide to a chat app', async (t) => {
  const project = await projectOf(t, 'docs/chat-app.md');
  const sample = (file) => import(pathToFileURL(join(project, file)));

  await t.test('the chat streams, denies, outlives a failed turn and reopens its conversation', async (t) => {
    const lab = await startLab(t);
    const chat = async (typed, ...args) => {
      const running = promisify(execFile)(process.execPath, [join(project, 'chat.js'), ...args], lab.process);
      running.child.stdin.end(typed);
      return (await running).stdout;
    };
    const output = await chat('/plan\r\n\r\nscenario:approval\nscenario:usage-limit\nscenario:text\n');
    assert.match(output, /has 0 messages\.\nOK\..*Done\..*usage limit.*Hello, wörld 🌍/s);
    assert.equal(existsSync(join(lab.workspace, 'approved.txt')), false);
    const [, id] = output.match(/^Conversation (\S+)/);
    assert.match(await chat('', id), /has 7 messages/);
  });

  await t.test('the view follows a turn, and a card approves its command', async (t) => {
    const [{ show }, { cardsOf }, { lab, surface }] = [
      await sample('view.js'),
      await sample('approvals.js'),
      await real(t),
    ];
    const conversation = await surface.startConversation();
    let drawn;
    await show(conversation, (lines) => {
      drawn = lines.join('\n');
    });
    const asked = nextEvent(conversation, 'approval.requested');
    await conversation.sendMessage('scenario:approval');
    await asked;
    await conversation.sendMessage('Thanks');
    assert.match(drawn, /^user: scenario:approval\n.*queued: Thanks$/s);

    const [card] = cardsOf(conversation);
    assert.match(card.detail, /touch approved.txt/);
    const completed = nextEvent(conversation, 'turn.completed');
    await card.approve();
    await completed;
    await conversation.caughtUp();
    assert.match(drawn, /completed: .*assistant: Done\./s);
    assert.ok(existsSync(join(lab.workspace, 'approved.txt')));
    await assert.rejects(card.approve(), { code: 'not_found' });
  });
});

test('the guide to access and safety', async (t) => {
  const project = await projectOf(t, 'docs/safety.md');
  /** Runs a sample in which only the prompts have changed, to ones that pick the model's scenario. */
  const play = (lab, file, prompts) => {
    const source = readFileSync(join(project, file), 'utf8').replace(
      /\.run\('[^']*'/g,
      () => `.run('${prompts.shift()}'`,
    );
    writeFileSync(join(project, 'played.js'), source);
    return node([join(project, 'played.js')], lab.process);
  };

  await t.test('the review cannot write, and the next turn can', async (t) => {
    const lab = await startLab(t);
    await play(lab, 'review.js', ['scenario:exec:touch reviewed', 'scenario:exec:touch fixed']);
    const written = ['reviewed', 'fixed'].filter((file) => existsSync(join(lab.workspace, file)));
    assert.deepEqual(written, ['fixed']);
  });

  await t.test('the handler approves its command and nothing chained to it', async (t) => {
    const lab = await startLab(t);
    writeFileSync(join(lab.workspace, 'x'), '');
    await play(lab, 'approve.js', ['scenario:ask:git fetch; rm x']);
    assert.ok(existsSync(join(lab.workspace, 'x')));
    assert.doesNotMatch(await lab.requests(), /not a git repository/);
    await play(lab, 'approve.js', ['scenario:ask:git fetch']);
    assert.match(await lab.requests(), /not a git repository/);
  });
});
