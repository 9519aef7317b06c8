/** Finds the lab's executable. Only the test kit imports this, so a file tracer leaves it out of a deployment. */

import { accessSync, chmodSync, constants } from 'node:fs';
import { dirname, join } from 'node:path';
import { addonPath } from '../platform.cjs';

export function labExecutable(): string {
  const path = join(dirname(addonPath()), process.platform === 'win32' ? 'codex-surface-lab.exe' : 'codex-surface-lab');
  try {
    accessSync(path, constants.X_OK);
  } catch {
    // Some package managers and caches drop a file's mode.
    chmodSync(path, 0o755);
  }
  return path;
}
