// What `cargo xtask test-platforms` runs with another platform's Node, on the installed package and in a lab.

import assert from 'node:assert/strict';
import { createCodexSurface } from 'codex-surface';

const surface = createCodexSurface();
const conversation = await surface.startConversation();
assert.equal((await conversation.run('scenario:text')).text, 'Hello, wörld 🌍');

const asked = [];
const onApproval = (approval) => {
  asked.push(approval.bareCommand);
  return 'deny';
};
await conversation.run('scenario:approval', { onApproval });
assert.deepEqual(asked, ['touch approved.txt']);

const held = conversation.run('scenario:hold:never');
conversation.onEvent((event) => event.type === 'message.delta' && conversation.interrupt());
assert.equal((await held).status, 'interrupted');
await surface.close();
