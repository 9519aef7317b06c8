// What a stop ends, beyond the cases of lifetime.test.js.

import assert from 'node:assert/strict';
import { once } from 'node:events';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { invokeCodexConversationBridgeOperation } from 'codex-surface';
import { fake, nextEvent, real } from './support.js';

/** A callback that waits until it is cancelled, and a promise of its signal. */
function waiting() {
  let callback;
  const started = new Promise((resolve) => {
    callback = (_, { signal }) => {
      resolve(signal);
      return setTimeout(600_000, undefined, { signal });
    };
  });
  return { callback, started };
}

const aborted = (signal) => signal.aborted || once(signal, 'abort');

for (const [handler, scenario] of Object.entries({ onApproval: 'approval', onClientRequest: 'question' })) {
  test(`the signal of ${handler} aborts when its turn is interrupted`, async (t) => {
    const errors = [];
    const { surface } = await real(t, { onListenerError: (error) => errors.push(error) });
    const conversation = await surface.startConversation();
    const { callback, started } = waiting();
    const running = conversation.run(`scenario:${scenario}`, { [handler]: callback });
    const signal = await started;
    assert.equal(signal.aborted, false);
    // The server may withdraw the request after it has ended the turn.
    const resolved = nextEvent(conversation, handler === 'onApproval' ? 'approval.resolved' : 'clientRequest.resolved');
    await Promise.all([conversation.interrupt(), aborted(signal), resolved]);
    assert.equal((await running).status, 'interrupted');
    const { approvals, clientRequests } = conversation.getSnapshot();
    assert.deepEqual([approvals, clientRequests, errors], [[], [], []]);
  });
}

test("a handler's signal aborts when its request is answered elsewhere", async (t) => {
  const conversation = await (await real(t)).surface.startConversation();
  const { callback: onApproval, started } = waiting();
  const running = conversation.run('scenario:approval', { onApproval });
  const signal = await started;
  await Promise.all([
    conversation.resolveApproval(conversation.getSnapshot().approvals[0].id, 'deny'),
    aborted(signal),
  ]);
  assert.equal((await running).status, 'completed');
});

test("a configurer's signal aborts when the surface closes", async (t) => {
  const { callback: configureConversation, started } = waiting();
  const surface = await fake(t, { extensions: [{ configureConversation }] });
  const refused = assert.rejects(surface.startConversation(), { code: 'closed' });
  const signal = await started;
  await Promise.all([surface.close(), refused]);
  assert.equal(signal.aborted, true);
});

for (const keepCommands of [false, true]) {
  test(`with keepCommands ${keepCommands}, an interrupt through the bridge ${keepCommands ? 'leaves' : 'ends'} the command`, {
    skip: process.platform === 'win32',
  }, async (t) => {
    const { surface, lab } = await real(t, { approvalPreset: 'full-access' });
    const conversation = await surface.startConversation();
    const [go, done] = ['go', 'done'].map((name) => join(lab.workspace, name));
    const printed = nextEvent(conversation, 'tool.updated');
    const ended = nextEvent(conversation, 'tool.completed');
    const running = conversation.run('scenario:exec:until [ -e go ]; do echo waiting; sleep 0.05; done; touch done');
    await printed;
    await invokeCodexConversationBridgeOperation(surface, conversation.id, 'interrupt', [{ keepCommands }]);
    assert.equal((await running).status, 'interrupted');
    if (!keepCommands) await ended;
    writeFileSync(go, '');
    await ended;
    assert.equal(existsSync(done), keepCommands);
  });
}
