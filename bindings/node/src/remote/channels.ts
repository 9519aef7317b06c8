/** Channels over what a platform offers. Each is typed by the little that it uses, so no package is needed. */

import { CodexSurfaceError, invalid } from '../core/error.js';
import { checkFunction } from '../json.js';

/** A way to the other side that keeps messages whole and in order. If `on…` returns a function, that unsubscribes. */
export interface CodexChannel {
  /** Sends one message. It may be called at once, so a channel that is still opening must keep it. */
  send(text: string): unknown;
  onMessage(listener: (text: string) => void): unknown;
  /** The listener may be given the cause. */
  onClose(listener: (cause?: unknown) => void): unknown;
  close?(): unknown;
}

/** A browser's `WebSocket`, or one of the package `ws`. */
interface Socket {
  readonly readyState: number;
  send(text: string): void;
  close(): void;
  addEventListener(type: 'open' | 'message' | 'close' | 'error', listener: (event: object) => void): void;
}

/** A browser's or Node's `MessagePort`, or Electron's `MessagePortMain`. */
type MessagePortLike = { postMessage(message: unknown): void; start(): void; close(): void } & (
  | { addEventListener(type: 'message' | 'close', listener: (event: object) => void): void }
  | { on(type: 'message' | 'close', listener: (event: object) => void): unknown }
);

/** What `codex-surface/preload` gives the page. A text of null closes a channel. */
interface PreloadApi {
  send(id: string, text: string | null): void;
  listen(listener: (id: string, text: string | null, isRefused?: boolean) => void): () => void;
}

/** @internal */
export const SUBPROTOCOL = 'codex-surface';
/** @internal The code that closes a WebSocket whose token is wrong. A page cannot read an HTTP status. */
export const WRONG_TOKEN = 4401;

const CONNECTING = 0;
const OPEN = 1;

/** The subprotocols that carry a token to the serving side: `new WebSocket(url, webSocketProtocols(token))`. */
export function webSocketProtocols(token: string): string[] {
  if (typeof token !== 'string') throw invalid('`token` must be a string');
  const hex = Array.from(new TextEncoder().encode(token), (byte) => byte.toString(16).padStart(2, '0'));
  return [SUBPROTOCOL, `${SUBPROTOCOL}-token.${hex.join('')}`];
}

/** A channel over a WebSocket that is open or opening, on either side. */
export function webSocketChannel(socket: Socket): CodexChannel {
  const unsent: string[] = [];
  let failure: unknown;
  socket.addEventListener('open', () => {
    for (const text of unsent.splice(0)) socket.send(text);
  });
  socket.addEventListener('error', (event) => {
    failure = (event as { error?: unknown }).error;
  });
  return {
    send: (text) => (socket.readyState === CONNECTING ? unsent.push(text) : socket.send(text)),
    onMessage: (listener) => socket.addEventListener('message', (event) => listener(dataOf(event) as string)),
    onClose(listener) {
      if (socket.readyState > OPEN) queueMicrotask(listener);
      socket.addEventListener('close', (event) => {
        if ((event as { code?: number }).code !== WRONG_TOKEN) listener(failure);
        else listener(new CodexSurfaceError('authentication_required', 'the serving side does not accept the token'));
      });
    },
    close: () => socket.close(),
  };
}

/** A channel over one end of a `MessageChannel`, on either side. */
export function messagePortChannel(port: MessagePortLike): CodexChannel {
  const on = (type: 'message' | 'close', listener: (event: object) => void): unknown =>
    'addEventListener' in port ? port.addEventListener(type, listener) : port.on(type, listener);
  return {
    send: (text) => port.postMessage(text),
    onMessage(listener) {
      on('message', (event) => dataOf(event) !== null && listener(dataOf(event) as string));
      port.start();
    },
    // Not every browser tells a port that the other has closed, so null says it.
    onClose(listener) {
      on('message', (event) => dataOf(event) === null && listener());
      on('close', () => listener());
    },
    close() {
      port.postMessage(null);
      port.close();
    },
  };
}

/** In an Electron window that has `codex-surface/preload`, a new channel to `serveCodexElectron`. */
export function electronChannel(): CodexChannel {
  const api = (globalThis as { codexSurfaceIpc?: PreloadApi }).codexSurfaceIpc;
  if (!api) throw new CodexSurfaceError('invalid_state', "this window's preload does not load codex-surface/preload");
  // A reloaded page must not be taken for the one before it.
  const own = crypto.getRandomValues(new Uint32Array(2)).join('-');
  const refusal = () => new CodexSurfaceError('forbidden', 'the main process does not trust this page');
  return {
    send: (text) => api.send(own, text),
    onMessage: (listener) => api.listen((id, text) => id === own && text !== null && listener(text)),
    onClose: (listener) =>
      api.listen((id, text, isRefused) => id === own && text === null && listener(isRefused ? refusal() : undefined)),
    close: () => api.send(own, null),
  };
}

/** @internal Listens to a channel. The function returned stops that and closes it, and never throws. */
export function attach(
  channel: CodexChannel,
  onMessage: (text: unknown) => void,
  onClose: (cause?: unknown) => void,
): () => void {
  let isAttached = true;
  const stops = [
    channel.onClose((cause) => isAttached && onClose(cause)),
    channel.onMessage((text) => isAttached && onMessage(text)),
  ];
  return () => {
    isAttached = false;
    for (const stop of [...stops, () => channel.close?.()]) {
      try {
        if (typeof stop === 'function') Promise.resolve(stop()).catch(() => {});
      } catch {
        // The channel is broken already.
      }
    }
  };
}

/** @internal */
export function checkChannel(channel: CodexChannel): void {
  for (const name of ['send', 'onMessage', 'onClose'] as const) checkFunction(`channel.${name}`, channel?.[name]);
}

function dataOf(event: object): unknown {
  return (event as { data?: unknown }).data;
}
