/** Finds the files that belong to this platform. It is CommonJS in both builds, for `require` and `__dirname`. */

import { existsSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';

export interface Delivery {
  id: number;
  kind: 'result' | 'error' | 'batch' | 'end' | 'callback';
  json: string;
}

/** The core's port and mirror; `native/src/lib.rs` documents each method. */
export interface Port {
  call(id: number, name: string, conversationId: string | undefined, args: string): void;
  callSync(name: string, conversationId: string | undefined, args: string): string;
  open(id: number, request: string): void;
  pull(id: number): void;
  cancel(id: number): void;
  answer(id: number, json: string): void;
  setWaker(wake: (() => void) | undefined): void;
  drain(): Delivery[];
  settle(): void;
  take(everything: boolean, compact: boolean): [json: string, ...bodies: string[]] | null;
  forgetHeld(): void;
  taken(): number;
  replay(since: string, until: number, conversationId: string | undefined): string | null;
  view(seq: number, conversationId: string | undefined): string | null;
  release(conversationId: string | undefined): void;
}

export interface Reducer {
  conversationId(): string;
  snapshot(): string;
  applyAll(events: string): string;
  replace(snapshot: string): void;
}

interface Addon {
  Port: new (options: string, host: string) => Port;
  Reducer: new (snapshot: string) => Reducer;
  callStatic(name: string, args: string): string;
}

const ABI: Partial<Record<string, string>> = { linux: '-gnu', win32: '-msvc' };
const HOST = `${process.platform}-${process.arch}`;

function load(): Addon {
  const platform = HOST + (ABI[process.platform] ?? '');
  const bundled = join(__dirname, '..', `codex-surface.${platform}.node`);
  try {
    return require(existsSync(bundled) ? bundled : `codex-surface-${platform}`);
  } catch (cause) {
    const advice = `Reinstall it with optional dependencies, or from git to build it. (${cause})`;
    throw new Error(`codex-surface cannot load its native module for ${platform}. ${advice}`, { cause });
  }
}

const addon = load();
export const Port: Addon['Port'] = addon.Port;
export const Reducer: Addon['Reducer'] = addon.Reducer;
export const callStatic: Addon['callStatic'] = addon.callStatic;

/** The executable inside `@openai/codex`, if that optional peer is installed. */
export function packageBinary(): string | undefined {
  try {
    const paths = [dirname(require.resolve('@openai/codex/package.json'))];
    const vendor = join(dirname(require.resolve(`@openai/codex-${HOST}/package.json`, { paths })), 'vendor');
    const name = process.platform === 'win32' ? 'codex.exe' : 'codex';
    return readdirSync(vendor)
      .map((target) => join(vendor, target, 'bin', name))
      .find(existsSync);
  } catch {
    return undefined;
  }
}
