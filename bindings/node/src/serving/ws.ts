/** Serving a surface over WebSockets. This module alone needs the package `ws`. */

import { type Server as HttpServer, type IncomingMessage, STATUS_CODES } from 'node:http';
import type { Server as HttpsServer } from 'node:https';
import type { Duplex } from 'node:stream';
import { type WebSocket, WebSocketServer } from 'ws';
import { fromCore, invalid } from '../core/error.js';
import { encode } from '../json.js';
import { callStatic } from '../native.cjs';
import { SUBPROTOCOL, WRONG_TOKEN, webSocketChannel } from '../remote/channels.js';
import type { CodexSurface } from '../surface.js';
import { type CodexServeOptions, type CodexServing, checkServing, serveCodexSurface } from './serve.js';

/** Options of `serveCodexWebSocket`. */
export interface CodexWebSocketOptions extends CodexServeOptions {
  /** The secret that a client gives through `webSocketProtocols`, of at least 16 characters. */
  token: string;
  /** The origins of the pages that may connect. By default only the one that the request's `Host` names. */
  origins?: readonly string[] | undefined;
  /** The path of the WebSocket. Default `/codex`. */
  path?: string | undefined;
}

interface Outcome {
  isOriginAllowed: boolean;
  hasToken: boolean;
  maxFrameBytes: number;
}

/** A client that has sent nothing between two pings is gone. */
const PING_MS = 30_000;

/** Serves a surface to each client that opens a WebSocket on an HTTP server, with the token and from a known origin. */
export function serveCodexWebSocket(
  surface: CodexSurface,
  server: HttpServer | HttpsServer,
  options: CodexWebSocketOptions,
): CodexServing {
  const { token, origins, path = '/codex', ...serveOptions } = { ...options };
  if (typeof path !== 'string' || !path.startsWith('/')) throw invalid('`path` must start with a slash');
  checkServing(surface, serveOptions);
  const check = ({ origin, host, 'sec-websocket-protocol': protocols }: IncomingMessage['headers']): Outcome => {
    const limits = { maxFrameBytes: serveOptions.maxFrameBytes };
    const handshake = encode({ token, origins, options: limits, origin, host, protocols });
    return JSON.parse(fromCore(() => callStatic('check_handshake', handshake)));
  };
  const sockets = new WebSocketServer({
    noServer: true,
    maxPayload: check({}).maxFrameBytes,
    handleProtocols: (offered) => offered.has(SUBPROTOCOL) && SUBPROTOCOL,
  });
  const servings = new Set<CodexServing>();

  function serve(socket: WebSocket, stream: Duplex): void {
    let isAlive = true;
    const pings = setInterval(() => {
      if (isAlive) socket.ping();
      else socket.terminate();
      isAlive = false;
    }, PING_MS).unref();
    stream.on('data', () => {
      isAlive = true;
    });
    const serving = serveCodexSurface(surface, webSocketChannel(socket), serveOptions);
    servings.add(serving);
    serving.closed.then(() => {
      clearInterval(pings);
      servings.delete(serving);
    });
  }

  function upgrade(request: IncomingMessage, stream: Duplex, head: Buffer): void {
    if (request.url?.split('?')[0] !== path) {
      // With no other listener, nobody would ever answer it.
      if (server.listenerCount('upgrade') === 1) refuse(stream, 404);
      return;
    }
    const { isOriginAllowed, hasToken } = check(request.headers);
    if (!isOriginAllowed) refuse(stream, 403);
    else if (hasToken) sockets.handleUpgrade(request, stream, head, (socket) => serve(socket, stream));
    else sockets.handleUpgrade(request, stream, head, (socket) => turnAway(socket, stream));
  }
  server.on('upgrade', upgrade);

  return {
    async close() {
      server.removeListener('upgrade', upgrade);
      await Promise.all([...servings].map((serving) => serving.close()));
    },
  };
}

function refuse(stream: Duplex, status: number): void {
  stream.on('error', () => {});
  stream.end(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nConnection: close\r\n\r\n`, () => stream.destroy());
}

/** Tells a client that its token is wrong, and gives it a second to hear that. */
function turnAway(socket: WebSocket, stream: Duplex): void {
  socket.on('error', () => {});
  socket.close(WRONG_TOKEN);
  setTimeout(() => stream.destroy(), 1000).unref();
}
