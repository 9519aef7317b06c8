import { cancelled, watch } from '../calls.js';
import type { CodexSurfaceEvent } from '../core/surface.js';

/** A loop that falls this many events behind gets resynchronizations in their place. */
const MAX_WAITING = 100_000;

export interface EventSource {
  /** Starts the events, and returns a function that stops them. */
  listen(push: (event: CodexSurfaceEvent) => void, end: (failure?: unknown) => void): () => void;
  /** The events that stand for all those after `since`. */
  resynchronize(since: number): CodexSurfaceEvent[];
}

/** A remote surface's events as an iterator. */
export class EventQueue<Event extends CodexSurfaceEvent> implements AsyncIterableIterator<Event> {
  /** The events from `#read` on are waiting. */
  #events: CodexSurfaceEvent[] = [];
  #read = 0;
  #stops: (() => void)[] | undefined = [];
  #failure: unknown;
  #wakers: (() => void)[] = [];

  /** Starts at once. A failure to do so is thrown by the first `next`. */
  constructor(source: EventSource, signal: AbortSignal | undefined) {
    try {
      this.#stops?.push(watch(signal, () => this.#abort(cancelled(signal as AbortSignal))));
      const stop = source.listen(
        (event) => this.#push(event, source),
        (failure) => this.#end(failure),
      );
      if (this.#stops) this.#stops.push(stop);
      else stop();
    } catch (error) {
      this.#abort(error);
    }
  }

  [Symbol.asyncIterator](): this {
    return this;
  }

  async next(): Promise<IteratorResult<Event, undefined>> {
    while (this.#read === this.#events.length && this.#stops) {
      await new Promise<void>((wake) => this.#wakers.push(wake));
    }
    if (this.#read < this.#events.length) return { done: false, value: this.#take() as Event };
    const failure = this.#failure;
    this.#failure = undefined;
    if (failure !== undefined) throw failure;
    return { done: true, value: undefined };
  }

  async return(): Promise<IteratorResult<Event, undefined>> {
    this.#abort(undefined);
    return { done: true, value: undefined };
  }

  #take(): CodexSurfaceEvent {
    const event = this.#events[this.#read++];
    if (this.#read * 2 >= this.#events.length) this.#replace(this.#events.slice(this.#read));
    return event;
  }

  #push(event: CodexSurfaceEvent, source: EventSource): void {
    if (this.#events.length - this.#read < MAX_WAITING) this.#events.push(event);
    else this.#replace(source.resynchronize(this.#events[this.#read].seq - 1));
    this.#wake();
  }

  #replace(events: CodexSurfaceEvent[]): void {
    this.#events = events;
    this.#read = 0;
  }

  #abort(failure: unknown): void {
    this.#replace([]);
    this.#end(failure);
  }

  /** Ends after the events that wait. */
  #end(failure: unknown): void {
    for (const stop of this.#stops ?? []) stop();
    this.#stops = undefined;
    this.#failure = failure;
    this.#wake();
  }

  #wake(): void {
    for (const wake of this.#wakers.splice(0)) wake();
  }
}
