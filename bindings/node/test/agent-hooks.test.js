import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createCodexSurface } from 'codex-surface';
import { real } from './support.js';

test('hooks see the agent work, add to it and block it, and one that throws blocks', async (t) => {
  const [seen, errors, user] = [[], [], { name: 'Ann' }];
  const hooks = {
    beforePrompt: ({ extensionContext }) => ({ context: `The user is ${extensionContext.name}.` }),
    async beforeTool({ command }) {
      if (command === 'echo throws') throw new Error('no database');
      if (command === 'echo misspelt') return { blok: 'yes' };
      if (command === 'echo refused') return { block: 'Not that.' };
    },
    afterTool: ({ output }) => void seen.push(output),
    beforeStop: ({ text }) => void seen.push(text),
  };
  const { surface, lab } = await real(t, { hooks, onListenerError: (error) => errors.push(error.message) });
  const conversation = await surface.startConversation({ extensionContext: user });
  const run = async (word) => (await conversation.run(`scenario:exec:echo ${word}`)).text;
  const text = await run('hi');
  assert.deepEqual(seen, ['hi\n', text]);
  assert.match(await lab.requests(), /The user is Ann\./);
  assert.match(await run('refused'), /Not that/);
  assert.match(await run('throws'), /beforeTool hook failed: no database/);
  assert.match(await run('misspelt'), /unknown field `blok`/);
  assert.deepEqual(errors, ['no database']);
});

test('a misspelt hook is refused', () => {
  assert.throws(() => createCodexSurface({ hooks: { beforeCommand() {} } }), /unknown field `beforeCommand`/);
  assert.throws(() => createCodexSurface({ hooks: { beforeTool: true } }), /`hooks.beforeTool` must be a function/);
});
