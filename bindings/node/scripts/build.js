// Builds the package into bindings/node/dist. npm runs it with no arguments when it installs from git.
//
//   --library FILE   take this build of the native module instead of making a release build
//   --wasm FILE      take this build of the reducer for browsers
//   --types-only     compile the TypeScript alone

import { execFileSync } from 'node:child_process';
import { copyFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parseArgs } from 'node:util';
import { dist, home, labName, platform, root } from './layout.js';
import { embedWasm, hasWasmTarget, TARGET } from './wasm.js';

const { values } = parseArgs({
  options: { library: { type: 'string' }, wasm: { type: 'string' }, 'types-only': { type: 'boolean' } },
});

function buildLibrary(name, ...flags) {
  const args = ['build', ...flags, '--package', name, '--message-format=json-render-diagnostics'];
  const stdio = ['ignore', 'pipe', 'inherit'];
  try {
    const lines = execFileSync('cargo', args, { cwd: root, stdio, encoding: 'utf8', maxBuffer: 1 << 28 }).trim();
    const messages = lines.split('\n').map((line) => JSON.parse(line));
    const { filenames } = messages.find((message) => message.target?.name === name.replaceAll('-', '_'));
    return filenames.find((file) => /\.(so|dylib|dll|wasm)$/.test(file));
  } catch (cause) {
    if (cause.code !== 'ENOENT') throw cause;
    throw new Error('Building codex-surface from source needs Rust, and cargo is not on PATH.', { cause });
  }
}

for (const [folder, project] of Object.entries({ esm: 'tsconfig.json', cjs: 'tsconfig.cjs.json' })) {
  rmSync(join(dist, folder), { recursive: true, force: true });
  const tsc = join(root, 'node_modules/typescript/bin/tsc');
  execFileSync(process.execPath, [tsc, '--project', join(home, 'src', project)], { stdio: 'inherit' });
}
const scope = {
  type: 'commonjs',
  imports: { '#reducer': { browser: './browser/reducer.js', default: './reducer.js' } },
};
writeFileSync(join(dist, 'cjs/package.json'), JSON.stringify(scope));

if (!values['types-only']) {
  const library = values.library ?? buildLibrary('codex-surface-node', '--release', '--package=codex-surface-lab');
  const addon = join(dist, `codex-surface.${platform}.node`);
  // Writing over a module would crash any process that has it loaded.
  rmSync(addon, { force: true });
  copyFileSync(library, addon);
  rmSync(join(dist, labName(platform)), { force: true });
  copyFileSync(join(dirname(library), labName(platform)), join(dist, labName(platform)));
}

const buildsWasm = !values['types-only'] && !values.library && !values.wasm && hasWasmTarget();
embedWasm(buildsWasm ? buildLibrary('codex-surface-wasm', '--profile=wasm', `--target=${TARGET}`) : values.wasm);
