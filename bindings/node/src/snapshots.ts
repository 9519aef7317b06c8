import { fromCore } from './core/error.js';
import type { CodexSurfaceChange, CodexSurfaceFieldSet } from './core/generated/changes.js';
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
  /** The last change of each entry of `conversationActivity`. Applying one copies the map, so they wait for a reader. */
  readonly #activity = new Map<string, CodexSurfaceFieldSet>();

  constructor(port: Port) {
    this.#port = port;
  }

  /** The surface's own fields, with no conversation laid over them. Its `conversationActivity` may be behind. */
  surface(): CodexSurfaceSnapshot {
    return this.#fields(undefined);
  }

  /** The snapshot of a conversation or of the surface. It is the same object until the next event. */
  get(conversationId: string | undefined): CodexSurfaceSnapshot {
    const latest = this.#latest.get(conversationId);
    if (latest?.seq === this.seq) return latest;
    // The first read is what tells which fields are shared.
    this.surface();
    if (conversationId === undefined && this.#activity.size > 0) {
      this.#views.get(undefined)?.view.apply([...this.#activity.values()], this.seq);
      this.#activity.clear();
    }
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
      if (id === undefined) this.#activity.clear();
      return new View(view ? reuseEqual(view.snapshot, update.snapshot) : update.snapshot);
    }
    const known = view as View;
    const changes = update?.changes.filter((change) => !this.#putOff(change, known.snapshot));
    if (changes?.length) known.apply(changes, this.seq);
    return known;
  }

  #putOff(change: CodexSurfaceChange, shown: CodexSurfaceSnapshot): boolean {
    if (change.type !== 'fieldSet' || change.field !== 'conversationActivity' || !change.key) return false;
    if (change.value === null && !shown.conversationActivity?.[change.key]) this.#activity.delete(change.key);
    else this.#activity.set(change.key, change);
    return true;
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
