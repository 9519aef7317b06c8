// Bundles the page and serves it. Its files hold no secret, so they need no token.

import { createServer } from 'node:http';
import { basename, extname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

/** @type {Record<string, string>} */
const TYPES = { '.html': 'text/html', '.css': 'text/css', '.js': 'text/javascript' };

/** The page loads nothing from elsewhere, and no other page may frame it to steer a click onto "Approve". */
const POLICY = "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'";

/** A server that is not listening yet. A request picks from the bundler's output, and can name nothing on the disk. */
export async function createSite() {
  const { outputFiles } = await build({
    absWorkingDir: fileURLToPath(new URL('page', import.meta.url)),
    entryPoints: ['index.html', 'main.tsx', 'style.css'],
    loader: { '.html': 'copy' },
    bundle: true,
    minify: true,
    format: 'esm',
    outdir: 'out',
    write: false,
  });
  const files = new Map(outputFiles.map((file) => [`/${basename(file.path).replace('index.html', '')}`, file]));
  return createServer((request, response) => {
    const file = files.get(request.url?.split('?')[0] ?? '');
    if (!file) return void response.writeHead(404).end();
    response.writeHead(200, {
      'content-type': `${TYPES[extname(file.path)]}; charset=utf-8`,
      'content-security-policy': POLICY,
      'x-content-type-options': 'nosniff',
      'cache-control': 'no-store',
    });
    response.end(file.contents);
  });
}
