import assert from 'node:assert/strict';
import { once } from 'node:events';
import { test } from 'node:test';
import { defineTool } from 'codex-surface';
import { z } from 'zod';
import { real } from './support.js';

const tool = (name, execute, rest) => defineTool({ name, description: name, input: z.object({}), execute, ...rest });
const call = async (conversation, name) => (await conversation.run(`scenario:tool:${name}`)).text;

test('each conversation has its own tools, which a fork keeps and a load gives again', async (t) => {
  const { surface } = await real(t);
  const start = (user) => surface.startConversation({ tools: [tool('who', () => user)] });
  const [ann, bob] = await Promise.all([start('Ann'), start('Bob')]);
  assert.deepEqual([await call(ann, 'who'), await call(bob, 'who')], ['Ann', 'Bob']);

  await assert.rejects(ann.fork({ tools: [] }), { code: 'invalid_argument', message: /a fork has its source's/ });
  const { conversation: fork } = await ann.fork();
  surface.forgetConversation(ann.id);
  assert.equal(await call(fork, 'who'), 'Ann');
  await ann.load({ tools: [tool('who', () => 'Ann again')] });
  assert.equal(await call(ann, 'who'), 'Ann again');
});

test('a tool past its time limit is aborted, and the model is told', async (t) => {
  const { surface } = await real(t);
  let aborted;
  const execute = (_, { signal }) => {
    aborted = once(signal, 'abort');
    return aborted;
  };
  const conversation = await surface.startConversation({ tools: [tool('slow', execute, { timeoutMs: 1000 })] });
  assert.match(await call(conversation, 'slow'), /did not answer within 1000 ms/);
  await aborted;
});
