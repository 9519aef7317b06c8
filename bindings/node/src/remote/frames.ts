/** What the serving side sends; `core/src/port/remote/frames.rs` writes it. */

import type { CodexSurfaceChange, CodexSurfaceEvent, CodexSurfaceSnapshot } from '../core/surface.js';
import type { Delivery } from '../native.cjs';

export const VERSION = 1;

export interface Position {
  streamId: string;
  seq: number;
}

export interface Welcome {
  type: 'welcome';
  maxFrameBytes: number;
  blank: CodexSurfaceSnapshot;
  shared: (keyof CodexSurfaceSnapshot)[];
}

export interface State extends Position {
  type: 'state';
  /** Only in the answer to `hello`. */
  surface?: CodexSurfaceSnapshot;
  watches: { id: number; snapshot?: CodexSurfaceSnapshot; error?: object }[];
  missed?: string;
}

export interface Step {
  type: 'step';
  seq: number;
  event?: CodexSurfaceEvent;
  surfaceChanges?: CodexSurfaceChange[];
  watch?: number;
  changes?: CodexSurfaceChange[];
  fills?: [target: string[], source: (string | number)[]][];
}

/** A text delta like the watch's last one. */
export type Row = [watch: number, seq: number, prevSeq: number, text: string, occurredAt: string | null];

export type ServerFrame =
  | Welcome
  | State
  | Step
  | Row
  | { type: 'surface'; snapshot: CodexSurfaceSnapshot }
  | ({ type: 'delivery'; seq: number } & Delivery)
  | { type: 'refused' | 'closing'; error: object }
  | { type: 'ping'; token: string }
  | { type: 'pong' };
