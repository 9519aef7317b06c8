// Packs a built bindings/node/dist into tarballs: `pack.js DESTINATION [--split]`.
//
// By default there is one, with the native module inside. With --split, each native module in dist becomes a package
// for its platform, on which the main package depends optionally; that is the layout for a registry.

import { execSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { dist, home, manifest, root } from './layout.js';

const { values, positionals } = parseArgs({ allowPositionals: true, options: { split: { type: 'boolean' } } });
const destination = resolve(positionals[0]);
const { name, version, license, engines } = manifest;

function pack(contents, fill) {
  const stage = mkdtempSync(join(tmpdir(), 'codex-surface-pack-'));
  try {
    writeFileSync(join(stage, 'package.json'), `${JSON.stringify(contents, null, 2)}\n`);
    cpSync(join(root, 'LICENSE'), join(stage, 'LICENSE'));
    fill(stage);
    const env = { ...process.env, npm_config_pack_destination: destination };
    execSync('npm pack --loglevel=warn', { cwd: stage, env, stdio: 'inherit' });
  } finally {
    rmSync(stage, { recursive: true });
  }
}

mkdirSync(destination, { recursive: true });
const separate = values.split ? readdirSync(dist).filter((file) => file.endsWith('.node')) : [];
const optionalDependencies = {};
for (const file of separate) {
  const platform = file.split('.')[1];
  const [os, cpu, abi] = platform.split('-');
  const description = `The native module of ${name} for ${platform}`;
  const target = { os: [os], cpu: [cpu], libc: abi === 'gnu' ? ['glibc'] : undefined };
  const contents = { name: `${name}-${platform}`, version, description, license, engines, main: file, ...target };
  pack(contents, (stage) => cpSync(join(dist, file), join(stage, file)));
  optionalDependencies[contents.name] = version;
}

pack({ ...manifest, scripts: undefined, devDependencies: undefined, optionalDependencies }, (stage) => {
  const filter = (source) => !separate.includes(relative(dist, source));
  cpSync(dist, join(stage, relative(root, dist)), { recursive: true, filter });
  cpSync(join(home, 'README.md'), join(stage, 'README.md'));
});
