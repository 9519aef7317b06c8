// The host's port and token. Each directory keeps its own, so that open pages find a restarted host again.

import { createHash, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';

const folder = join(homedir(), '.cache/codex-surface/web-example');
const file = join(folder, createHash('sha256').update(process.cwd()).digest('hex'));

/**
 * Listens on 127.0.0.1, at the last run's address if there is one and its port is free.
 * @param {import('node:http').Server} server
 */
export async function listen(server) {
  try {
    const [, port, token] = readFileSync(file, 'utf8').match(/^(\d+) ([\w-]{32})$/) ?? [];
    if (token) return { origin: `http://127.0.0.1:${await bind(server, Number(port))}`, token };
  } catch {
    // Whatever holds the port may have been sent the old token by an open page, so a new port gets a new token.
  }
  const [port, token] = [await bind(server, 0), randomBytes(24).toString('base64url')];
  mkdirSync(folder, { recursive: true });
  writeFileSync(file, `${port} ${token}`, { mode: 0o600 });
  return { origin: `http://127.0.0.1:${port}`, token };
}

/** @param {import('node:http').Server} server @param {number} port */
async function bind(server, port) {
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return /** @type {import('node:net').AddressInfo} */ (server.address()).port;
}
