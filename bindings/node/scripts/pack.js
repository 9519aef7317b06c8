// Packs tarballs: `pack.js DESTINATION [OPTIONS]`. By default there is one, of a built bindings/node/dist with the
// native module inside. A registry has a package for each platform instead, on which the main one depends optionally.
//
//   --platform NAME --addon FILE   that platform's package alone, with this native module
//   --platform NAME...             the main package alone, which depends on those
//   --split                        both, for the native modules in dist

import { execSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { dist, home, labName, manifest, root } from './layout.js';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { split: { type: 'boolean' }, platform: { type: 'string', multiple: true }, addon: { type: 'string' } },
});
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

function packPlatform(platform, addon) {
  const [os, cpu, abi] = platform.split('-');
  const description = `The native module of ${name} for ${platform}`;
  const target = { os: [os], cpu: [cpu], libc: { gnu: ['glibc'], musl: ['musl'] }[abi] };
  const main = `${name}.${platform}.node`;
  const contents = { name: `${name}-${platform}`, version, description, license, engines, main, ...target };
  pack(contents, (stage) => {
    cpSync(addon, join(stage, main));
    cpSync(join(dirname(addon), labName(platform)), join(stage, labName(platform)));
  });
}

function packMain(platforms) {
  const optionalDependencies = Object.fromEntries(platforms.map((platform) => [`${name}-${platform}`, version]));
  pack({ ...manifest, scripts: undefined, devDependencies: undefined, optionalDependencies }, (stage) => {
    const filter = (source) => platforms.length === 0 || !/(\.node|codex-surface-lab(\.exe)?)$/.test(source);
    cpSync(dist, join(stage, relative(root, dist)), { recursive: true, filter });
    cpSync(join(home, 'README.md'), join(stage, 'README.md'));
  });
}

mkdirSync(destination, { recursive: true });
if (values.addon) {
  packPlatform(values.platform[0], values.addon);
} else if (values.split) {
  const addons = readdirSync(dist).filter((file) => file.endsWith('.node'));
  const platformOf = (file) => file.split('.')[1];
  for (const file of addons) packPlatform(platformOf(file), join(dist, file));
  packMain(addons.map(platformOf));
} else {
  packMain(values.platform ?? []);
}
