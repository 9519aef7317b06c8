import { fromCore } from './core/error.js';
import type { CodexSurfaceChange } from './core/generated/changes.js';
import { reuseEqual } from './core/reuse.js';
import type { CodexSurfaceSnapshot } from './core/surface.js';
import { View } from './core/view.js';
import { checkFunction } from './json.js';
import type { Listener } from './listeners.js';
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
    // The first read is what tells which fields are shared.
    this.surface();
    const snapshot = composed(conversationId, (id) => this.#fields(id), this.#shared, this.seq);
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

/** Lays the surface's fields over those of a conversation, by default the selected one. */
export function composed(
  conversationId: string | undefined,
  fieldsOf: (id: string | undefined) => CodexSurfaceSnapshot,
  shared: readonly Key[],
  seq: number,
): CodexSurfaceSnapshot {
  const surface = fieldsOf(undefined);
  const id = conversationId ?? surface.activeConversationId ?? undefined;
  const snapshot = { ...fieldsOf(id) };
  for (const key of shared) (snapshot as Record<Key, unknown>)[key] = surface[key];
  const { conversationActivity } = surface;
  if (conversationActivity && conversationId === undefined) snapshot.conversationActivity = conversationActivity;
  snapshot.seq = seq;
  snapshot.activeConversationId = id ?? null;
  return snapshot;
}

/** A state listener that is spared each snapshot that shows nothing new, from `first` on. */
export function onlyChanges(
  first: CodexSurfaceSnapshot,
  listener: Listener<CodexSurfaceSnapshot>,
): Listener<CodexSurfaceSnapshot> {
  checkFunction('listener', listener);
  let seen = first;
  return (snapshot) => {
    const changed = differ(seen, snapshot);
    seen = snapshot;
    return changed ? listener(snapshot) : undefined;
  };
}

/** Whether two snapshots differ in more than their position. What did not change keeps its identity. */
function differ(a: CodexSurfaceSnapshot, b: CodexSurfaceSnapshot): boolean {
  const keys = Object.keys(b) as Key[];
  return keys.some((key) => key !== 'seq' && a[key] !== b[key]) || keys.length !== Object.keys(a).length;
}
