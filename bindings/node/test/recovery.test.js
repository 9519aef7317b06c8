import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createCodexConversationReplica } from 'codex-surface';
import { nextEvent, ofType, ownFields, real, record } from './support.js';

for (const [prompt, moment] of [
  ['scenario:hold:killed', 'message.delta'],
  ['scenario:approval', 'approval.requested'],
]) {
  test(`after codex is killed at ${moment}, a watched conversation comes back exact`, async (t) => {
    const { surface, lab } = await real(t, { reconnectDelayMs: 10 });
    const conversation = await surface.startConversation();
    await conversation.run('scenario:text');
    // With another one selected, only its listeners make it resume.
    await surface.startConversation();
    const replica = createCodexConversationReplica(conversation.getSnapshot());
    const events = record(conversation);

    const lost = assert.rejects(conversation.run(prompt, { requests: 'host' }), { code: 'connection_lost' });
    await nextEvent(conversation, moment);
    await Promise.all([nextEvent(conversation, 'conversation.historyReplaced'), lost, lab.kill()]);
    assert.equal((await conversation.run('scenario:text')).text, 'Hello, wörld 🌍');

    assert.deepEqual(ownFields(replica.applyAll(events)), ownFields(conversation.getSnapshot()));
    assert.deepEqual(
      ofType(events, 'approval.resolved').map((event) => event.payload.reason),
      ofType(events, 'approval.requested').map(() => 'surface_disconnected'),
    );
    await surface.close();
    assert.deepEqual(await lab.pids(), []);
  });
}
