import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createCodexSurface, defineTool } from 'codex-surface';
import { z } from 'zod';
import { z as z3 } from 'zod/v3';
import { fake, nextEvent, real } from './support.js';

const Review = z.object({
  score: z.number().max(9).default(5),
  note: z.string().min(2).optional(),
  owner: z.string().nullish(),
  due: z.iso.date().transform((text) => new Date(text)),
  get replies() {
    return z.array(Review).optional();
  },
});
const answering = (value) => `scenario:json:${JSON.stringify(value)}`;

test('an answer is asked for in strict form, and is checked and parsed by its schema', async (t) => {
  const { surface, lab } = await real(t);
  const conversation = await surface.startConversation();
  const reply = { score: null, note: null, owner: null, due: '2026-01-31', replies: null };
  const { output } = await conversation.run(answering({ ...reply, score: 1, replies: [reply] }), { output: Review });
  const parsed = { score: 5, owner: null, due: new Date('2026-01-31') };
  assert.deepEqual(output, { ...parsed, score: 1, replies: [parsed] });
  const { schema } = JSON.parse(await lab.requests())[0].text.format;
  assert.deepEqual([schema.required, schema.additionalProperties], [Object.keys(reply), false]);
  assert.deepEqual(schema.properties.note, { anyOf: [{ type: 'string' }, { type: 'null' }] });

  const text = JSON.stringify({ ...reply, note: 'x' });
  const unfit = { code: 'invalid_output', message: /note: /, text };
  await assert.rejects(conversation.run(`scenario:json:${text}`, { output: Review }), unfit);
  const prose = { code: 'invalid_output', text: 'No.' };
  await assert.rejects(conversation.run('scenario:json:No.', { output: Review }), prose);

  const outputSchema = { type: 'object', properties: { answer: { type: 'number' } } };
  const older = await conversation.run('scenario:json', { output: z3.object({ answer: z3.number() }), outputSchema });
  assert.equal(older.output.answer, 42);

  const interrupted = nextEvent(conversation, 'message.delta').then(() => conversation.interrupt());
  await assert.rejects(conversation.run('scenario:hold:never', { output: Review }), { code: 'interrupted' });
  await interrupted;
});

test('a schema with no strict form is refused with its path, and nothing is sent', async (t) => {
  const surface = await fake(t);
  const conversation = surface.conversation('any');
  for (const [output, message] of [
    [z.object({ rows: z.array(z.object({ by: z.record(z.string(), z.number()) })) }), /output\.rows\[\]\.by is a dict/],
    [z.object({ pair: z.tuple([z.string(), z.number()]) }), /output\.pair is a tuple/],
    [z.array(z.string()), /output is not an object/],
    [z.object({ at: z.date() }), /no JSON Schema form/],
    [{ type: 'object' }, /must be a Standard Schema/],
  ]) {
    await assert.rejects(conversation.run('hi', { output }), { code: 'invalid_argument', message });
  }
  assert.equal(surface.getSnapshot().status, 'idle');
  const dynamicTools = [defineTool({ name: 'a', description: 'A', input: z.string(), execute: () => '' })];
  assert.throws(() => createCodexSurface({ extensions: [{ dynamicTools }] }), /`a` must be an object/);
});

test('a tool gets checked arguments, and the model hears of bad ones', async (t) => {
  const calls = [];
  const execute = (args, call) => calls.push([args, call.signal.aborted]) && 'rated';
  const dynamicTools = [defineTool({ name: 'rate', description: 'Rates', input: Review, execute })];
  const { surface } = await real(t, { extensions: [{ dynamicTools }] });
  const conversation = await surface.startConversation();
  const call = async (args) => (await conversation.run(`scenario:tool:rate:${JSON.stringify(args)}`)).text;
  assert.equal(await call({ due: '2026-01-31', note: null }), 'rated');
  assert.match(await call({ due: '2026-01-31', replies: [{ score: 10 }] }), /^invalid arguments: replies\.0\.score: /);
  assert.deepEqual(calls, [[{ score: 5, due: new Date('2026-01-31') }, false]]);
});
