// Relays one conversation to pages on 127.0.0.1: notifications go out as server-sent events, operations come in.

import { randomBytes, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { invokeCodexConversationBridgeOperation } from 'codex-surface/core';
import { contentSecurityPolicy, files } from './site.js';

/** @import { IncomingMessage, ServerResponse } from 'node:http' */
/** @import { CodexConversationBridgeOperation } from 'codex-surface/core' */

/**
 * What a page may do. The bridge has more, such as changing the approval preset.
 * @type {CodexConversationBridgeOperation[]}
 */
const OPERATIONS = [
  'sendMessage',
  'interrupt',
  'resolveApproval',
  'respondToClientRequest',
  'loadOlderConversationHistory',
];
const MAX_BODY_BYTES = 1 << 20;
const MAX_BACKLOG_BYTES = 8 << 20;

/**
 * Listens on a free port. The address holds a new token, in its fragment.
 * @param {import('codex-surface').CodexSurface} surface
 * @param {string} conversationId
 */
export async function startRelay(surface, conversationId) {
  const token = randomBytes(24).toString('base64url');
  const server = createServer((request, response) => {
    route(request, response).catch((error) => reply(response, 400, error.message));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const host = `127.0.0.1:${/** @type {import('node:net').AddressInfo} */ (server.address()).port}`;
  const origin = `http://${host}`;

  /** @param {IncomingMessage} request @param {ServerResponse} response */
  async function route(request, response) {
    const { method, headers } = request;
    response.setHeader('content-security-policy', contentSecurityPolicy);
    response.setHeader('x-content-type-options', 'nosniff');
    response.setHeader('cache-control', 'no-store');
    // A site that points its own name at 127.0.0.1 is same-origin to the browser, but sends that name as Host.
    if (headers.host !== host) return reply(response, 403, `Open this page as ${origin}.`);
    // Browsers leave Origin out of a page's own GET requests, and out of no POST.
    if (headers.origin !== origin && (headers.origin !== undefined || method !== 'GET')) {
      return reply(response, 403, 'The request comes from another origin.');
    }
    const { pathname, searchParams } = new URL(request.url ?? '/', origin);
    const file = method === 'GET' && files.get(pathname);
    if (file) return response.writeHead(200, { 'content-type': file.type }).end(file.body);
    if (!isSame(searchParams.get('token') ?? '', token)) return reply(response, 401, 'The token is wrong.');
    if (method === 'GET' && pathname === '/events') return stream(searchParams, response);
    if (method === 'POST' && pathname === '/operations') return operate(request, response);
    return reply(response, 404, 'There is no such page.');
  }

  /** @param {URLSearchParams} query @param {ServerResponse} response */
  function stream(query, response) {
    const streamId = query.get('streamId');
    const since = streamId === null ? undefined : { streamId, seq: Number(query.get('seq')) };
    let limit = Number.POSITIVE_INFINITY;
    response.setHeader('content-type', 'text/event-stream');
    const stop = surface.conversation(conversationId).subscribe(
      (notification) => {
        // A page that stops reading is dropped. It loses nothing, because it comes back with `since`.
        if (response.writableLength > limit) response.destroy();
        else response.write(`data: ${JSON.stringify(notification)}\n\n`);
      },
      { since },
    );
    limit = response.writableLength + MAX_BACKLOG_BYTES;
    response.on('close', stop);
    if (!response.headersSent) response.flushHeaders();
  }

  /** @param {IncomingMessage} request @param {ServerResponse} response */
  async function operate(request, response) {
    if (!(Number(request.headers['content-length']) <= MAX_BODY_BYTES)) {
      return reply(response, 413, 'An operation needs a Content-Length of at most 1 MiB.');
    }
    const { name, args } = /** @type {{ name: CodexConversationBridgeOperation, args: unknown[] }} */ (
      await json(request)
    );
    if (!OPERATIONS.includes(name)) return reply(response, 403, `A page may call only ${OPERATIONS.join(', ')}.`);
    // The bridge checks the arguments. The result is left out, since the events tell the page everything.
    await invokeCodexConversationBridgeOperation(surface, conversationId, name, args);
    return response.writeHead(204).end();
  }

  const close = () => {
    const closed = once(server.close(), 'close');
    server.closeAllConnections();
    return closed;
  };
  return { url: `${origin}/#${token}`, server, close };
}

/** @param {ServerResponse} response @param {number} status @param {string} text */
function reply(response, status, text) {
  response.writeHead(status, { 'content-type': 'text/plain; charset=utf-8' }).end(text);
}

/** @param {string} given @param {string} token */
function isSame(given, token) {
  const bytes = Buffer.from(given);
  return bytes.length === token.length && timingSafeEqual(bytes, Buffer.from(token));
}
