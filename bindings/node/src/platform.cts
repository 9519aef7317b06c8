/** Finds the files that belong to this platform. It is CommonJS in both builds, for `require` and `__dirname`. */

import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';

const HOST = `${process.platform}-${process.arch}`;

/** The package that holds each platform's native module. A file tracer follows only names that are spelled out. */
const PACKAGES: Partial<Record<string, () => string>> = {
  'darwin-arm64': () => require.resolve('codex-surface-darwin-arm64'),
  'darwin-x64': () => require.resolve('codex-surface-darwin-x64'),
  'linux-arm64-gnu': () => require.resolve('codex-surface-linux-arm64-gnu'),
  'linux-arm64-musl': () => require.resolve('codex-surface-linux-arm64-musl'),
  'linux-x64-gnu': () => require.resolve('codex-surface-linux-x64-gnu'),
  'linux-x64-musl': () => require.resolve('codex-surface-linux-x64-musl'),
  'win32-arm64-msvc': () => require.resolve('codex-surface-win32-arm64-msvc'),
  'win32-x64-msvc': () => require.resolve('codex-surface-win32-x64-msvc'),
};

/** The native module: the one that was built into this package, or else that of the platform's package. */
export function addonPath(platform = HOST + abi()): string {
  const bundled = resolve(`${__dirname}/../codex-surface.${platform}.node`);
  const packaged = PACKAGES[platform];
  return unpacked(existsSync(bundled) || !packaged ? bundled : packaged());
}

export function loadAddon(): unknown {
  const platform = HOST + abi();
  try {
    return require(addonPath(platform));
  } catch (cause) {
    const packaged = platform in PACKAGES;
    const install = packaged ? `Install codex-surface-${platform}, an optional dependency, or reinstall` : 'Install';
    const advice = `${install} codex-surface from git to build it. In a bundle, mark codex-surface as external.`;
    throw new Error(`codex-surface cannot load its native module for ${platform}. ${advice} (${cause})`, { cause });
  }
}

/** The executable inside `@openai/codex`, if that optional peer is installed. */
export function packageBinary(): string | undefined {
  try {
    const paths = [dirname(require.resolve('@openai/codex/package.json'))];
    const vendor = join(dirname(require.resolve(`@openai/codex-${HOST}/package.json`, { paths })), 'vendor');
    const name = process.platform === 'win32' ? 'codex.exe' : 'codex';
    return readdirSync(vendor)
      .map((target) => unpacked(join(vendor, target, 'bin', name)))
      .find(existsSync);
  } catch {
    return undefined;
  }
}

/** Only Electron's own `fs` sees inside an asar archive. What the system must open is unpacked beside it. */
function unpacked(path: string): string {
  const beside = path.replace(/^(.*\.asar)(?=[\\/])/, '$1.unpacked');
  return existsSync(beside) ? beside : path;
}

function abi(): string {
  if (process.platform !== 'linux') return process.platform === 'win32' ? '-msvc' : '';
  try {
    // This shows the process's own C library, also on a system that has both. Only Alpine names musl's file for
    // the loader; elsewhere it is `libc.so`, which glibc's never is.
    return /\/(ld-musl-|libc\.so$)/m.test(readFileSync('/proc/self/maps', 'latin1')) ? '-musl' : '-gnu';
  } catch {
    return existsSync('/etc/alpine-release') ? '-musl' : '-gnu';
  }
}
