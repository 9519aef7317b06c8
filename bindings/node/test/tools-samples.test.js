import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { projectOf } from './manual.js';
import { node, real, startLab } from './support.js';

test('the samples of the guide to tools compile and run', async (t) => {
  const project = await projectOf(t, 'docs/tools.md', 'docs/tool-reference.md');
  const lab = await startLab(t, '--default-scenario', 'json');
  assert.equal(await node([join(project, 'typed.js')], lab.process), '42\n');
  assert.equal(await node([join(project, 'hooks.js')], lab.process), 'completed\n');
  assert.match(await lab.requests(), /Run the tests before you finish/);

  const { answer } = await import(pathToFileURL(join(project, 'endpoint.js')));
  const conversation = await (await real(t)).surface.startConversation();
  const server = createServer(({ headers }, response) => answer(conversation, headers.prompt, response));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.after(() => server.close().closeAllConnections());
  const ask = (prompt) => fetch(`http://127.0.0.1:${server.address().port}`, { headers: { prompt } });
  assert.equal((await ask('')).status, 502);
  assert.match(await (await ask('scenario:json')).text(), /^\{"delta":.*\n\{"answer":42\}\n$/s);
});
