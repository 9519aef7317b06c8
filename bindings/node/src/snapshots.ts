import type { CodexSurfaceChange } from './core/generated/changes.js';
import type { CodexSurfaceSnapshot } from './core/surface.js';
import { View } from './core/view.js';
import type { Port } from './native.cjs';

type Key = keyof CodexSurfaceSnapshot;

/** What the core's mirror answers when a view has changed. */
type Update = { snapshot: CodexSurfaceSnapshot; shared: Key[] } | { changes: CodexSurfaceChange[] };

interface Tracked {
  view: View;
  /** The event that `view` was last brought up to. */
  seq: number;
}

/**
 * The state of a surface as of the last event delivered. The surface's own fields and each conversation's are kept
 * apart, so selecting costs nothing and a change is paid for once.
 */
export class Snapshots {
  /** The last event delivered. */
  seq = 0;
  readonly #port: Port;
  readonly #views = new Map<string | undefined, Tracked>();
  readonly #latest = new Map<string | undefined, CodexSurfaceSnapshot>();
  /** The surface's own fields, which every conversation's snapshot shows. */
  #shared: Key[] = [];

  constructor(port: Port) {
    this.#port = port;
  }

  /** The surface's own fields, with no conversation laid over them. */
  surface(): CodexSurfaceSnapshot {
    return this.#fields(undefined);
  }

  /** The snapshot of a conversation or of the surface. It is the same object until the next event. */
  get(conversationId: string | undefined): CodexSurfaceSnapshot {
    const latest = this.#latest.get(conversationId);
    if (latest?.seq === this.seq) return latest;
    const surface = this.surface();
    const id = conversationId ?? surface.activeConversationId ?? undefined;
    const snapshot = { ...this.#fields(id) };
    for (const key of this.#shared) (snapshot as Record<Key, unknown>)[key] = surface[key];
    snapshot.seq = this.seq;
    snapshot.activeConversationId = id ?? null;
    this.#latest.set(conversationId, snapshot);
    return snapshot;
  }

  release(conversationId: string): void {
    this.#views.delete(conversationId);
    this.#latest.delete(conversationId);
    this.#port.release(conversationId);
  }

  #fields(id: string | undefined): CodexSurfaceSnapshot {
    let tracked = this.#views.get(id) as Tracked;
    if (tracked?.seq !== this.seq) {
      const update = JSON.parse(this.#port.view(this.seq, id) ?? 'null') as Update | null;
      if (update && 'snapshot' in update) {
        tracked = { view: new View(update.snapshot), seq: this.seq };
        this.#views.set(id, tracked);
        this.#shared = update.shared;
      } else if (update) {
        tracked.view.apply(update.changes, this.seq);
      }
      tracked.seq = this.seq;
    }
    return tracked.view.snapshot;
  }
}

/** Whether two snapshots differ in more than their position. What did not change keeps its identity. */
export function differ(a: CodexSurfaceSnapshot, b: CodexSurfaceSnapshot): boolean {
  return (Object.keys(b) as Key[]).some((key) => key !== 'seq' && a[key] !== b[key]);
}
