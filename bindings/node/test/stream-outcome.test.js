import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { z } from 'zod';
import { connect } from './remote.js';
import { collect, fake, real } from './support.js';

for (const side of ['local', 'remote']) {
  test(`a ${side} stream starts, is answered and ends with no event read`, async (t) => {
    const { surface, lab } = await real(t);
    const conversation = await (side === 'local' ? surface : (await connect(t, surface)).remote).startConversation();
    const stream = conversation.stream('scenario:approval', { onApproval: () => 'approve' });
    assert.equal(await stream.started(), (await stream.result()).turnId);
    assert.ok(existsSync(join(lab.workspace, 'approved.txt')));
    assert.equal((await collect(stream)).at(-1).type, 'turn.completed');

    const output = z.object({ answer: z.number().default(7) });
    const typed = conversation.stream('scenario:json:{"answer":null}', { output });
    await collect(typed);
    assert.deepEqual((await typed.result()).output, { answer: 7 });

    for (const [prompt, options] of [[' '], ['hi', { output: z.string() }], ['hi', { output: 1 }], ['hi', { a: 1 }]]) {
      const refused = conversation.stream(prompt, options);
      for (const outcome of [refused.started(), refused.result(), refused.next()]) outcome.catch(() => {});
      await assert.rejects(refused.started(), { code: 'invalid_argument' });
      await assert.rejects(refused.result(), { code: 'invalid_argument' });
    }

    const left = conversation.stream('scenario:hold:never');
    await left.started();
    await left.return();
    await assert.rejects(left.result(), { code: 'cancelled' });
  });
}

test('a stream that the serving side refuses says why at its start', async (t) => {
  const surface = await fake(t);
  const { remote } = await connect(t, surface, {
    authorize: ({ operation }) => (operation === 'stream' ? 'deny' : 'allow'),
  });
  const stream = (await remote.startConversation()).stream('hi');
  await assert.rejects(stream.started(), { code: 'forbidden' });
  await assert.rejects(stream.result(), { code: 'forbidden' });
});

test("a stream's result can first be read after its conversation is forgotten and the surface closed", async (t) => {
  const surface = await fake(t);
  const conversation = await surface.startConversation();
  const stream = conversation.stream('long:3:0');
  await collect(stream);
  const { messages } = conversation.getSnapshot();
  surface.forgetConversation(conversation.id);
  await surface.close();
  assert.deepEqual((await stream.result()).messages, messages);
});
