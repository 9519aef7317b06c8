import { fromCore } from './core/error.js';
import type { CodexSurfaceChange } from './core/generated/changes.js';
import type { CodexSurfaceSnapshot } from './core/surface.js';
import { View } from './core/view.js';
import type { Port } from './native.cjs';
import { reuseEqual } from './reuse.js';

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
    const tracked = this.#views.get(id);
    if (tracked?.seq === this.seq) return tracked.view.snapshot;
    try {
      const view = fromCore(() => this.#read(id, tracked?.view));
      this.#views.set(id, { view, seq: this.seq });
      return view.snapshot;
    } catch (error) {
      // The core takes the changes for read, so the next read has to be whole.
      this.#port.release(id);
      throw error;
    }
  }

  /** The core answers with less than a snapshot only for a view that is here. */
  #read(id: string | undefined, view: View | undefined): View {
    const json = this.#port.view(this.seq, id);
    const update = json === null ? undefined : (JSON.parse(json) as Update);
    if (update && 'snapshot' in update) {
      this.#shared = update.shared;
      return new View(view ? reuseEqual(view.snapshot, update.snapshot) : update.snapshot);
    }
    if (update) view?.apply(update.changes, this.seq);
    return view as View;
  }
}

/** Whether two snapshots differ in more than their position. What did not change keeps its identity. */
export function differ(a: CodexSurfaceSnapshot, b: CodexSurfaceSnapshot): boolean {
  const keys = Object.keys(b) as Key[];
  return keys.some((key) => key !== 'seq' && a[key] !== b[key]) || keys.length !== Object.keys(a).length;
}
