import { fromCore } from './error.js';
import type { CodexSurfaceChange } from './generated/changes.js';
import { type Applied, Reducer, stringify } from './reducing.js';
import { reuseEqual } from './reuse.js';
import type { CodexSurfaceEvent, CodexSurfaceSnapshot } from './surface.js';
import { View } from './view.js';

/**
 * A copy of a surface's own fields that stays exact from events alone: its status, account and catalogs, the list of
 * conversations, and `conversationActivity`. It holds no transcript. Its snapshots are never mutated, and what an event
 * leaves alone keeps its identity.
 */
export interface CodexSurfaceReplica {
  /** The state after the last event. A conversation replica follows a conversation's fields; this one does not. */
  getSnapshot(): CodexSurfaceSnapshot;
  /**
   * Applies the surface's next event, whole or compact, or ignores one that the snapshot includes. After a missed event
   * it throws `sequence_gap` and stays as it was.
   */
  apply(event: CodexSurfaceEvent): CodexSurfaceSnapshot;
  /** Applies every event or, on an error, none. */
  applyAll(events: readonly CodexSurfaceEvent[]): CodexSurfaceSnapshot;
  /** What the last `apply` or `applyAll` changed, in order. After `replace` it is empty. */
  getChanges(): readonly CodexSurfaceChange[];
  /** Starts again from a snapshot of this or another surface. Equal rows keep their identity. */
  replace(snapshot: CodexSurfaceSnapshot): CodexSurfaceSnapshot;
}

/** Starts a replica from a surface's snapshot. It needs no surface and no server. */
export function createCodexSurfaceReplica(snapshot: CodexSurfaceSnapshot): CodexSurfaceReplica {
  const reducer = fromCore(() => new Reducer(stringify(snapshot), true));
  const needed = new Set<string>(JSON.parse(reducer.neededTypes()));
  const read = (): CodexSurfaceSnapshot => fromCore(() => JSON.parse(reducer.snapshot()));
  let view = new View(read());
  let changes: readonly CodexSurfaceChange[] = [];

  /** Most events only move the position, and their content may be large. What is malformed is for the reducer to refuse. */
  function trim(event: CodexSurfaceEvent | undefined): unknown {
    if (typeof event?.type !== 'string' || needed.has(event.type)) return event;
    return { seq: event.seq, occurredAt: event.occurredAt, origin: event.origin, type: '' };
  }

  function applyAll(events: readonly CodexSurfaceEvent[]): CodexSurfaceSnapshot {
    const json = stringify(Array.isArray(events) ? events.map(trim) : events);
    const applied: Applied = fromCore(() => JSON.parse(reducer.applyAll(json)));
    changes = applied.changes;
    if (applied.seq !== view.snapshot.seq) view.apply(changes, applied.seq, applied.streamId);
    return view.snapshot;
  }

  return {
    getSnapshot: () => view.snapshot,
    apply: (event) => applyAll([event]),
    applyAll,
    getChanges: () => changes,
    replace(next) {
      fromCore(() => reducer.replace(stringify(next)));
      view = new View(reuseEqual(view.snapshot, read()));
      changes = [];
      return view.snapshot;
    },
  };
}
