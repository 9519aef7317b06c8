import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createCodexSurface } from 'codex-surface';
import { z } from 'zod';
import * as mini from 'zod/mini';
import { z as z3 } from 'zod/v3';
import { collect, fake, real } from './support.js';

const toolWith = (inputSchema) => ({ name: 'lookup', description: 'Looks a key up', inputSchema, execute: () => '' });

test('a zod schema reaches the model as JSON Schema', async (t) => {
  const dynamicTools = [toolWith(z.object({ key: z.string().transform(Number), limit: z.number().default(1) }))];
  const { surface, lab } = await real(t, { extensions: [{ dynamicTools }] });
  const conversation = await surface.startConversation();
  const outputSchema = z.object({ answer: z.number() });
  assert.deepEqual((await conversation.run('scenario:json', { outputSchema })).output, { answer: 42 });
  // What zod has converted goes as it is, with the host's changes.
  await conversation.run('scenario:json', {
    outputSchema: Object.assign(z.toJSONSchema(outputSchema), { title: 'Mine' }),
  });

  const bodies = JSON.parse(await lab.requests());
  const [converted, changed] = bodies.map((body) => body.text.format.schema);
  assert.deepEqual(
    [converted.properties, converted.required, converted.additionalProperties, changed.title],
    [{ answer: { type: 'number' } }, ['answer'], false, 'Mine'],
  );
  const { parameters } = bodies[0].tools.find(({ name }) => name === 'lookup');
  assert.deepEqual([parameters.properties.key, parameters.required], [{ type: 'string' }, ['key']]);
});

test('a schema that cannot be converted is refused, and nothing is sent', async (t) => {
  const surface = await fake(t);
  const conversation = await surface.startConversation();
  const standard = { '~standard': { version: 1, vendor: 'other', validate: (value) => ({ value }) } };
  const cases = [
    [/cannot write JSON Schema/, z3.object({ a: z3.string() })],
    [/cannot write JSON Schema/, mini.object({ a: mini.string() })],
    [/other schema/, standard],
    [/other schema/, Object.assign(() => {}, standard)],
    [/no JSON Schema form/, z.object({ at: z.date() })],
    [/`a` is a zod schema/, { a: z.string() }],
    [/`a` is a zod schema/, { type: 'object', properties: { a: z.string() } }],
  ];
  for (const [message, outputSchema] of cases) {
    const refusal = { code: 'invalid_argument', message };
    await assert.rejects(conversation.run('hi', { outputSchema }), refusal);
    await assert.rejects(conversation.sendMessage('hi', { outputSchema }), refusal);
    await assert.rejects(collect(conversation.stream('hi', { outputSchema })), refusal);
    await assert.rejects(surface.generateText('hi', { outputSchema }), refusal);
    assert.throws(() => createCodexSurface({ extensions: [{ dynamicTools: [toolWith(outputSchema)] }] }), refusal);
  }
  assert.deepEqual((await conversation.load()).messages, []);
});
