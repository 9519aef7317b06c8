// Where the package's files are, for the scripts beside this one.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const home = fileURLToPath(new URL('..', import.meta.url));
export const root = join(home, '../..');
export const dist = join(home, 'dist');
export const manifest = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));

/** The test kit's executable, which is beside the native module wherever that is built or installed. */
export const labName = (platform) => `codex-surface-lab${platform.startsWith('win32') ? '.exe' : ''}`;

function abi() {
  if (process.platform !== 'linux') return process.platform === 'win32' ? '-msvc' : '';
  return process.report.getReport().header.glibcVersionRuntime ? '-gnu' : '-musl';
}

/** This machine, as napi-rs names it. */
export const platform = `${process.platform}-${process.arch}${abi()}`;
