// A web client for Codex in the current directory: run `node host.js`, and open the address that it prints.

import { CodexSurfaceError, createCodexSurface } from 'codex-surface';
import { serveCodexWebSocket } from 'codex-surface/bridge/ws';
import { listen } from './address.js';
import { createSite } from './site.js';

const server = await createSite();
const surface = createCodexSurface({ cwd: process.cwd(), autoSelectFirstConversation: false });
try {
  await surface.connect();
} catch (error) {
  if (!(error instanceof CodexSurfaceError)) throw error;
  console.error(`${error.code}: ${error.message}`);
  process.exit(1);
}

const { origin, token } = await listen(server);
const serving = serveCodexWebSocket(surface, server, { token, origins: [origin] });
for (const signal of ['SIGINT', 'SIGTERM']) {
  process.once(signal, async () => {
    server.close().closeAllConnections();
    await serving.close();
    await surface.close();
  });
}
console.log(`Open ${origin}/#token=${token}`);
console.log('Whoever has that address can approve commands. Ctrl-C stops.');
