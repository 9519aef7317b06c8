import { Batch } from '../batch.js';
import { errorOf, invalid } from '../core/error.js';
import type * as Model from '../core/surface.js';
import { HeldValues } from '../held.js';
import { checkFunction, isObject } from '../json.js';
import { emit, guard, type Listener, Listeners, type Report } from '../listeners.js';
import { onlyChanges } from '../snapshots.js';
import type { Row, State, Step } from './frames.js';
import type { States } from './states.js';
import { resynchronized, takeRow, takeStep } from './steps.js';
import type { Holder, Watch, Watches } from './watches.js';

type Event = Model.CodexSurfaceEvent;

/** A remote surface's listeners. A `scope` is a conversation's id, or `undefined` for the whole surface. */
export class RemoteFeed {
  readonly #states: States;
  readonly #watches: Watches;
  readonly #report: Report;
  readonly #onRemoved: (conversationId: string) => void;
  readonly #eventListeners = new Listeners<Event>(() => {});
  readonly #stateListeners = new Listeners<Model.CodexSurfaceSnapshot>(() => {});

  constructor(states: States, watches: Watches, report: Report, onRemoved: (conversationId: string) => void) {
    this.#states = states;
    this.#watches = watches;
    this.#report = report;
    this.#onRemoved = onRemoved;
  }

  onEvent(scope: string | undefined, listener: Listener<Event>, holder: Holder = {}): () => void {
    return this.#holding(scope, { ...holder, wantsEvents: true }, this.#eventListeners.add(scope, listener));
  }

  onStateChange(scope: string | undefined, listener: Listener<Model.CodexSurfaceSnapshot>): () => void {
    return this.#holding(scope, {}, this.#stateListeners.add(scope, onlyChanges(this.#states.get(scope), listener)));
  }

  /** It keeps no events, so `since` only spares a snapshot that would show nothing new. Whole events suit a replica. */
  subscribe(
    scope: string | undefined,
    listener: Listener<Model.CodexSurfaceNotification>,
    options: Model.CodexSurfaceSubscribeOptions | undefined,
  ): () => void {
    checkFunction('listener', listener);
    if (options != null && !isObject(options)) throw invalid('options: expected an object');
    const { since, compact: _, ...rest } = (options ?? {}) as Model.CodexSurfaceSubscribeOptions;
    for (const key in rest) throw invalid(`options: unknown field \`${key}\``);
    const identity = scope === undefined ? {} : { conversationId: scope };
    let start: { streamId: string; seq: number } | undefined;
    const begin = (known = since): void => {
      const snapshot = this.#states.get(scope);
      start = this.#states.position;
      if (known?.streamId === start.streamId && known.seq === start.seq) return;
      guard(listener, { type: 'snapshot', ...identity, snapshot }, this.#report);
    };
    const remove = this.#eventListeners.add(scope, (event) => {
      // A restarted host numbers its events anew, and a replica would take them for old ones.
      if (start && start.streamId !== this.#states.position.streamId) return begin(start);
      return start && event.seq > start.seq ? listener({ type: 'event', ...identity, event }) : undefined;
    });
    const stop = this.#holding(scope, { onLive: () => start ?? begin() }, remove);
    if (scope === undefined || this.#watches.isLive(scope)) begin();
    return stop;
  }

  takeStep(step: Step): void {
    const watch = this.#watches.get(step.watch);
    this.#states.moveTo(step.seq);
    this.#states.change(undefined, step.surfaceChanges);
    // The watch has been given up, and its state is not there to complete the event from.
    if (step.watch !== undefined && !watch && !step.event?.type.startsWith('conversation.summary')) return;
    takeStep(this.#states, step, watch);
    if (step.event) this.#dispatch(step.event, true, watch);
  }

  takeRow(row: Row): void {
    const watch = this.#watches.get(row[0]);
    this.#states.moveTo(row[1]);
    if (watch) this.#dispatch(takeRow(this.#states, row, watch), true, watch);
  }

  /** The state comes first, and then the events that led to it. */
  takeState({ seq, streamId, surface, watches, missed }: State): void {
    const before = this.#states.position;
    this.#states.moveTo(seq, streamId);
    if (surface) this.#states.replace(undefined, surface);
    const live = new Map<string, { watch: Watch; since: number | undefined }>();
    const refusals: (() => void)[] = [];
    for (const { id, snapshot, error } of watches) {
      const watch = this.#watches.get(id);
      if (!watch) continue;
      watch.status = error ? 'refused' : 'live';
      if (error) refusals.push(() => this.#refuse(watch, error));
      else live.set(watch.conversationId, { watch, since: snapshot && (surface ? before : watch.since)?.seq });
      if (snapshot) this.#states.replace(watch.conversationId, snapshot);
    }
    if (missed !== undefined) {
      const batch = new Batch(missed, new HeldValues());
      for (let event = batch.next(); event; event = batch.next()) {
        const own = 'conversationId' in event ? live.get(event.conversationId) : undefined;
        this.#dispatch(event, surface !== undefined, own?.watch);
      }
    } else {
      if (surface) this.#dispatch(resynchronized(undefined, before.seq, this.#states.get(undefined)), true);
      for (const [id, { watch, since }] of live) {
        if (since !== undefined) this.#dispatch(resynchronized(id, since, this.#states.get(id)), !!surface, watch);
      }
    }
    for (const { watch } of live.values()) for (const holder of watch.holders) holder.onLive?.();
    for (const refuse of refusals) refuse();
  }

  /** Tells the state listeners what a message has changed. */
  publish(): void {
    this.#states.settle();
    for (const scope of this.#stateListeners.scopes()) {
      emit(this.#stateListeners.of(scope), this.#states.get(scope), this.#report);
    }
  }

  clear(): void {
    for (const listeners of [this.#eventListeners, this.#stateListeners]) {
      for (const scope of listeners.scopes()) listeners.clear(scope);
    }
  }

  #holding(scope: string | undefined, holder: Holder, remove: () => void): () => void {
    const release = scope === undefined ? undefined : this.#watches.hold(scope, holder);
    return () => {
      remove();
      release?.();
    };
  }

  #dispatch(event: Event, isForSurface: boolean, watch?: Watch): void {
    if (isForSurface && event.type === 'conversation.summaryRemoved') this.#onRemoved(event.conversationId);
    // Both lists are read first: a listener added during this event starts with the next.
    const own = watch && this.#eventListeners.of(watch.conversationId);
    if (isForSurface) emit(this.#eventListeners.of(undefined), event, this.#report);
    if (own) emit(own, event, this.#report);
  }

  #refuse(watch: Watch, refusal: object): void {
    const error = errorOf(refusal);
    const holders = [...watch.holders];
    for (const holder of holders) holder.onRefused?.(error);
    if (holders.some((holder) => !holder.onRefused)) this.#report(error);
  }
}
