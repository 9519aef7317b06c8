// The page's files. They hold no secret, so they need no token.

import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { extname } from 'node:path';

/** @type {Record<string, string | undefined>} */
const TYPES = { '.html': 'text/html', '.css': 'text/css', '.js': 'text/javascript' };
const sdk = new URL('..', import.meta.resolve('codex-surface/core'));
const page = new URL('page/', import.meta.url);

/** Every file by its path. A request picks from this table, and so can name nothing else on the disk. */
export const files = new Map([
  ...folder('/', page),
  ...folder('/sdk/browser/', new URL('browser/', sdk)),
  ...folder('/sdk/core/', new URL('core/', sdk)),
  ...folder('/sdk/core/generated/', new URL('core/generated/', sdk)),
]);

// A browser hashes an inline script after turning its line ends into line feeds.
const html = readFileSync(new URL('index.html', page), 'utf8').replaceAll('\r\n', '\n');
const importMap = html.match(/<script type="importmap">(.*?)<\/script>/s)?.[1] ?? '';

/** The page runs its own scripts only, and no other page may frame it to steer a click onto "Approve". */
export const contentSecurityPolicy = [
  "default-src 'self'",
  `script-src 'self' 'wasm-unsafe-eval' 'sha256-${createHash('sha256').update(importMap).digest('base64')}'`,
  "img-src 'self' data:",
  "frame-ancestors 'none'",
].join('; ');

/**
 * @param {string} prefix
 * @param {URL} directory
 * @returns {[string, { type: string, body: Buffer }][]}
 */
function folder(prefix, directory) {
  return readdirSync(directory).flatMap((name) => {
    const type = TYPES[extname(name)];
    const path = prefix + name.replace(/^index\.html$/, '');
    return type ? [[path, { type: `${type}; charset=utf-8`, body: readFileSync(new URL(name, directory)) }]] : [];
  });
}
