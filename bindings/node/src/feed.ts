import { Batch } from './batch.js';
import { fromCore } from './core/error.js';
import type {
  CodexSurfaceEvent,
  CodexSurfaceNotification,
  CodexSurfaceSnapshot,
  CodexSurfaceSubscribeOptions,
} from './core/surface.js';
import { HeldValues } from './held.js';
import { checkFunction, encode, isObject } from './json.js';
import { emit, guard, type Listener, Listeners, type Report } from './listeners.js';
import type { Port } from './native.cjs';
import { onlyChanges, Snapshots } from './snapshots.js';

export interface FeedOwner {
  report: Report;
  /** Keeps a conversation subscribed across reconnects until the returned function is called. */
  pin(conversationId: string): () => void;
  /** Sees status changes and removals before the listeners do, whether or not there are any. */
  observe(event: CodexSurfaceEvent): void;
  /** Hears that a batch could not be read, so that `observe` may have missed something. */
  missed(): void;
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
  #values = new HeldValues();
  /** The batch that is being delivered. */
  #batch: Batch | undefined;
  #compactSubscribers = 0;
  /** The surface's own fields as the state listeners last had them. */
  #published: CodexSurfaceSnapshot | undefined;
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
    return this.#states.add(scope, onlyChanges(this.snapshots.get(scope), listener));
  }

  subscribe(
    scope: string | undefined,
    listener: Listener<CodexSurfaceNotification>,
    options: CodexSurfaceSubscribeOptions | undefined,
  ): () => void {
    checkFunction('listener', listener);
    const start = (options == null ? undefined : this.#replay(scope, options)) ?? this.snapshots.get(scope);
    const identity = scope === undefined ? {} : { conversationId: scope };
    const notify = (event: CodexSurfaceEvent): unknown => listener({ type: 'event', ...identity, event });
    const stop = options?.compact ? this.#onCompactEvent(scope, notify) : this.#events.add(scope, notify);
    this.#exclusively(() => {
      const { report } = this.#owner;
      if (start instanceof Batch)
        for (let event = start.next(); event; event = start.next()) guard(notify, event, report);
      else guard(listener, { type: 'snapshot', ...identity, snapshot: start }, report);
    });
    return stop;
  }

  /** Delivers every event that was in the journal at the port's last `drain`. */
  deliver(): void {
    this.#exclusively(() => {
      for (let batch = this.#take(); batch !== null; batch = this.#take()) {
        if (batch) this.#dispatch(batch);
        this.snapshots.seq = this.#port.taken();
        if (!batch) guard(this.#owner.missed, undefined, this.#owner.report);
        if (!this.#states.isEmpty) this.#publishStates(batch);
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

  #onCompactEvent(scope: string | undefined, listener: Listener<CodexSurfaceEvent>): () => void {
    const remove = this.#events.add(scope, (event) => listener(this.#batch?.compactForm(event) ?? event));
    let isActive = true;
    this.#compactSubscribers++;
    return () => {
      if (isActive) this.#compactSubscribers--;
      isActive = false;
      remove();
    };
  }

  /** The next batch, `null` if there is none, or `undefined` if it cannot be read. The snapshots still include it. */
  #take(): Batch | null | undefined {
    try {
      return fromCore(() => {
        const taken = this.#port.take(!this.#events.isEmpty, this.#compactSubscribers > 0);
        return taken && new Batch(taken[0], this.#values, taken.slice(1));
      });
    } catch (error) {
      this.#port.forgetHeld();
      this.#values = new HeldValues();
      this.#owner.report(error);
      return undefined;
    }
  }

  #dispatch(batch: Batch): void {
    const { report } = this.#owner;
    this.#batch = batch;
    for (let event = batch.next(); event; event = batch.next()) {
      this.snapshots.seq = event.seq;
      if (event.type !== 'message.delta') this.#owner.observe(event);
      // Both lists are read first: a listener added during this event starts with the next.
      const everything = this.#events.of(undefined);
      const own = 'conversationId' in event ? this.#events.of(event.conversationId) : undefined;
      emit(everything, event, report);
      if (own) emit(own, event, report);
    }
    this.#batch = undefined;
  }

  #publishStates(batch: Batch | undefined): void {
    const { report } = this.#owner;
    const publish = (scope: string | undefined): void => {
      const entries = this.#states.of(scope);
      if (entries.length > 0) emit(entries, this.snapshots.get(scope), report);
    };
    // A read that fails is reported, and must not keep the other conversations' listeners from theirs.
    try {
      for (const scope of this.#changedScopes(batch)) guard(publish, scope, report);
    } catch (error) {
      report(error);
    }
  }

  #changedScopes(batch: Batch | undefined): Set<string | undefined> {
    const before = this.#published;
    this.#published = this.snapshots.surface();
    // Every snapshot shows the surface's own fields.
    return new Set(
      batch && before === this.#published ? [undefined, ...batch.conversationIds()] : this.#states.scopes(),
    );
  }

  #replay(scope: string | undefined, options: CodexSurfaceSubscribeOptions): Batch | undefined {
    // A whole snapshot will do as a position.
    const { since } = options;
    const request = isObject(since) ? { ...options, since: { streamId: since.streamId, seq: since.seq } } : options;
    return fromCore(() => {
      const json = this.#port.replay(encode(request), this.snapshots.seq, scope);
      return json === null ? undefined : new Batch(json, new HeldValues());
    });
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
