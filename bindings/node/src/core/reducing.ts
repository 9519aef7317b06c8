/** The reducer, and what both replicas give to it and get from it. */

import { invalid } from './error.js';
import type { CodexSurfaceChange } from './generated/changes.js';
import type { Place } from './growing-text.js';

export { Reducer } from '#reducer';

export interface Applied {
  seq: number;
  streamId?: string;
  changes: CodexSurfaceChange[];
  /** The text that further deltas like the last event would only be joined to. */
  appends?: Place;
}

export function stringify(value: unknown): string {
  try {
    return JSON.stringify(value) ?? 'null';
  } catch (error) {
    throw invalid(`a replica takes JSON data: ${error}`);
  }
}
