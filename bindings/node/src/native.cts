/** The native module, and the types of what it exports. */

import { loadAddon } from './platform.cjs';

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
  keptResult(cursor: number): { json(): string };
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
  neededTypes(): string;
  snapshot(): string;
  applyAll(events: string): string;
  replace(snapshot: string): void;
}

interface Addon {
  Port: new (options: string, host: string) => Port;
  Reducer: new (snapshot: string, ofSurface?: boolean) => Reducer;
  callStatic(name: string, args: string): string;
}

const addon = loadAddon() as Addon;
export const Port: Addon['Port'] = addon.Port;
export const Reducer: Addon['Reducer'] = addon.Reducer;
export const callStatic: Addon['callStatic'] = addon.callStatic;
