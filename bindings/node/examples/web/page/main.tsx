import { connectCodexSurface, webSocketChannel, webSocketProtocols } from 'codex-surface/client';
import { CodexProvider } from 'codex-surface/react';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { App, ChannelFailure } from './App.js';
import { openLatest, token } from './route.js';

const root = createRoot(document.getElementById('root') as HTMLElement);
try {
  const url = `ws://${location.host}/codex`;
  const surface = await connectCodexSurface(() => webSocketChannel(new WebSocket(url, webSocketProtocols(token))));
  openLatest(surface);
  root.render(
    <StrictMode>
      <CodexProvider surface={surface}>
        <App surface={surface} />
      </CodexProvider>
    </StrictMode>,
  );
} catch {
  root.render(<ChannelFailure />);
}
