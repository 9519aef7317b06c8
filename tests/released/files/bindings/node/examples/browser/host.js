// A chat page for Codex in the current directory: `node host.js [CONVERSATION_ID]`, then open the address it prints.

import { CodexSurfaceError, createCodexSurface } from 'codex-surface';
import { startRelay } from './relay.js';

const [id] = process.argv.slice(2);
const surface = createCodexSurface({ cwd: process.cwd(), autoSelectFirstConversation: false });
try {
  const conversation = id ? surface.conversation(id) : await surface.startConversation();
  await conversation.load();
  const relay = await startRelay(surface, conversation.id);
  for (const signal of ['SIGINT', 'SIGTERM']) {
    process.once(signal, () => Promise.all([relay.close(), surface.close()]));
  }
  console.log(`Conversation ${conversation.id}`);
  console.log(`Open ${relay.url}`);
  console.log('Whoever has that address can approve commands. Ctrl-C stops.');
} catch (error) {
  await surface.close();
  if (!(error instanceof CodexSurfaceError)) throw error;
  console.error(`${error.code}: ${error.message}`);
  process.exitCode = 1;
}
