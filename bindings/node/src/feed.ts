import { decodeBatch } from './batch.js';
import { fromCore } from './core/error.js';
import type {
  CodexSurfaceEvent,
  CodexSurfaceNotification,
  CodexSurfaceSnapshot,
  CodexSurfaceSubscribeOptions,
} from './core/surface.js';
import { checkFunction, encode, isObject } from './json.js';
import { emit, guard, type Listener, Listeners, type Report } from './listeners.js';
import type { Port } from './native.cjs';
import { differ, Snapshots } from './snapshots.js';

export interface FeedOwner {
  report: Report;
  /** Keeps a conversation subscribed across reconnects until the returned function is called. */
  pin(conversationId: string): () => void;
  /** Sees status changes and removals before the listeners do, whether or not there are any. */
  observe(event: CodexSurfaceEvent): void;
}

/**
 * A surface's one cursor into its events. Every listener and the snapshots advance together, one event at a time.
 * A `scope` is a conversation's id, or `undefined` for the whole surface.
 */
export class Feed {
  readonly snapshots: Snapshots;
  readonly #port: Port;
  readonly #owner: FeedOwner;
  readonly #events = new Listeners<CodexSurfaceEvent>((scope) => this.#reviewPin(scope));
  readonly #states = new Listeners<CodexSurfaceSnapshot>((scope) => this.#reviewPin(scope));
  readonly #pins = new Map<string, () => void>();
  #busy = false;

  constructor(port: Port, owner: FeedOwner) {
    this.snapshots = new Snapshots(port);
    this.#port = port;
    this.#owner = owner;
  }

  /** Whether a listener is running. Events that arrive meanwhile must wait their turn. */
  get busy(): boolean {
    return this.#busy;
  }

  onEvent(scope: string | undefined, listener: Listener<CodexSurfaceEvent>): () => void {
    return this.#events.add(scope, listener);
  }

  onStateChange(scope: string | undefined, listener: Listener<CodexSurfaceSnapshot>): () => void {
    checkFunction('listener', listener);
    let seen = this.snapshots.get(scope);
    return this.#states.add(scope, (snapshot) => {
      const changed = differ(seen, snapshot);
      seen = snapshot;
      return changed ? listener(snapshot) : undefined;
    });
  }

  subscribe(
    scope: string | undefined,
    listener: Listener<CodexSurfaceNotification>,
    options: CodexSurfaceSubscribeOptions | undefined,
  ): () => void {
    checkFunction('listener', listener);
    const missed = options == null ? null : this.#replay(scope, options);
    const identity = scope === undefined ? {} : { conversationId: scope };
    const notify = (event: CodexSurfaceEvent): unknown => listener({ type: 'event', ...identity, event });
    const stop = this.#events.add(scope, notify);
    this.#exclusively(() => {
      const { report } = this.#owner;
      if (missed === null)
        guard(listener, { type: 'snapshot', ...identity, snapshot: this.snapshots.get(scope) }, report);
      else for (const event of decodeBatch(missed)) guard(notify, event, report);
    });
    return stop;
  }

  /** Delivers every event that was in the journal at the port's last `drain`. */
  deliver(): void {
    this.#exclusively(() => {
      for (;;) {
        const batch = this.#port.take(!this.#events.isEmpty || !this.#states.isEmpty);
        if (batch === null) break;
        const events = decodeBatch(batch);
        this.#dispatch(events);
        this.snapshots.seq = this.#port.taken();
        if (!this.#states.isEmpty) this.#publishStates(events);
      }
    });
  }

  clearStateListeners(scope: string): void {
    this.#states.clear(scope);
  }

  clear(): void {
    for (const listeners of [this.#events, this.#states]) {
      for (const scope of listeners.scopes()) listeners.clear(scope);
    }
  }

  #dispatch(events: CodexSurfaceEvent[]): void {
    const { report } = this.#owner;
    for (const event of events) {
      this.snapshots.seq = event.seq;
      if (event.type !== 'message.delta') this.#owner.observe(event);
      // Both lists are read first: a listener added during this event starts with the next.
      const everything = this.#events.of(undefined);
      const own = 'conversationId' in event ? this.#events.of(event.conversationId) : undefined;
      emit(everything, event, report);
      if (own) emit(own, event, report);
    }
  }

  #publishStates(events: CodexSurfaceEvent[]): void {
    // Only a delta is sure to leave the surface's own fields alone, which every snapshot shows.
    const scopes = events.every((event) => event.type === 'message.delta')
      ? new Set([undefined, ...events.map((event) => event.conversationId)])
      : this.#states.scopes();
    for (const scope of scopes) {
      const entries = this.#states.of(scope);
      if (entries.length > 0) emit(entries, this.snapshots.get(scope), this.#owner.report);
    }
  }

  #replay(scope: string | undefined, options: CodexSurfaceSubscribeOptions): string | null {
    // A whole snapshot will do as a position.
    const { since } = options;
    const request = isObject(since) ? { ...options, since: { streamId: since.streamId, seq: since.seq } } : options;
    return fromCore(() => this.#port.replay(encode(request), this.snapshots.seq, scope));
  }

  #exclusively(work: () => void): void {
    const before = this.#busy;
    this.#busy = true;
    try {
      work();
    } finally {
      this.#busy = before;
    }
  }

  #reviewPin(scope: string | undefined): void {
    if (scope === undefined) return;
    const unpin = this.#pins.get(scope);
    if (this.#events.of(scope).length + this.#states.of(scope).length > 0) {
      if (!unpin) this.#pins.set(scope, this.#owner.pin(scope));
    } else {
      unpin?.();
      this.#pins.delete(scope);
    }
  }
}
