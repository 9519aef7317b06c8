// Puts the WebAssembly reducer into the compiled package, for build.js.

import { execFileSync } from 'node:child_process';
import { copyFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { dist, root } from './layout.js';

export const TARGET = 'wasm32-unknown-unknown';

/** The module last given to `embedWasm`. Compiling the TypeScript again must not drop it from the package. */
const kept = join(root, 'bindings/wasm/reducer.wasm');

/** Whether Rust can build for the browser here. Node does not need that, so an install goes on without it. */
export function hasWasmTarget() {
  const args = ['--print', 'target-libdir', '--target', TARGET];
  return existsSync(execFileSync('rustc', args, { cwd: root, encoding: 'utf8' }).trim());
}

/** Writes `file`, or else the module from the last time if there is one, into `browser/wasm.js` of both builds. */
export function embedWasm(file) {
  if (file) copyFileSync(file, kept);
  if (!existsSync(kept)) return;
  const literal = JSON.stringify(readFileSync(kept, 'base64'));
  writeFileSync(join(dist, 'esm/browser/wasm.js'), `export const encoded = ${literal};\n`);
  writeFileSync(join(dist, 'cjs/browser/wasm.js'), `exports.encoded = ${literal};\n`);
}
