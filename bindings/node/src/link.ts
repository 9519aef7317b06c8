import { AsyncResource } from 'node:async_hooks';
import { performance } from 'node:perf_hooks';
import { setImmediate } from 'node:timers';
import { CodexSurfaceError, decodeError, fromCore, invalid } from './core/error.js';
import { type Args, encode } from './json.js';
import type { Delivery, Port } from './native.cjs';

export interface LinkOwner {
  /** Whether listeners are running, so that deliveries must wait. */
  isBusy(): boolean;
  /** Whether events may arrive unasked. */
  isLive(): boolean;
  deliverEvents(): void;
  serve(callbackId: number, json: string): void;
}

/** An event loop that has been idle this long since the last wake-up is not in a burst. */
const QUIET_MS = 1;

/**
 * Calls and cursors over the core's port. The process stays alive exactly while a reply is awaited or the surface
 * is live; at other times nothing native refers to JavaScript, so a discarded surface can be collected.
 */
export class Link {
  readonly #port: Port;
  readonly #owner: LinkOwner;
  readonly #waiting = new Map<number, (delivery: Delivery) => void>();
  // Listeners and tools run in the async context that made the surface, and not in that of whoever called first.
  readonly #context = new AsyncResource('CodexSurface');
  /** How long the event loop had been idle, in all, at the last wake-up. */
  #idleMs = 0;
  #lastId = 0;
  #awake = false;

  constructor(port: Port, owner: LinkOwner) {
    this.#port = port;
    this.#owner = owner;
  }

  nextId(): number {
    return ++this.#lastId;
  }

  /** Starts an action at once. It settles after its events are delivered; a bad argument rejects. */
  call<T>(name: string, conversationId: string | undefined, args: Args, signal?: AbortSignal, id = this.nextId()) {
    return new Promise<T>((resolve, reject) => {
      const json = encode(args);
      const unwatch = watch(signal, () => this.#port.cancel(id));
      this.#await(id, (delivery) => {
        unwatch();
        if (delivery.kind === 'result') resolve(JSON.parse(delivery.json));
        else reject(signal?.aborted ? cancelled(signal) : decodeError(delivery.json));
      });
      this.#port.call(id, name, conversationId, json);
    });
  }

  /** Registers a cursor, and returns its id. */
  open(request: Args): number {
    const id = this.nextId();
    fromCore(() => this.#port.open(id, encode(request)));
    return id;
  }

  /** Asks a cursor for its next delivery. */
  pull(id: number): Promise<Delivery> {
    return new Promise((resolve) => {
      this.#await(id, resolve);
      this.#port.pull(id);
    });
  }

  /** Drops a cursor, and ends a pull that waits on it. */
  drop(id: number): void {
    this.#port.cancel(id);
    this.#route({ id, kind: 'end', json: '' });
    this.#review();
  }

  /** Resolves once every event published before this call has been delivered. */
  caughtUp(): Promise<void> {
    this.#port.settle();
    return new Promise((resolve) => this.#flushLater(resolve));
  }

  /** Delivers what waits: events first, so that no promise overtakes them. */
  flush(): void {
    if (this.#owner.isBusy()) {
      this.#flushLater();
      return;
    }
    const deliveries = this.#port.drain();
    this.#owner.deliverEvents();
    for (const delivery of deliveries) this.#route(delivery);
    this.#review();
  }

  /**
   * Node would run up to a thousand wake-ups in a row. In a burst, going through the loop gives timers and I/O their
   * turn and makes larger batches; a lone event would only be delayed by it.
   */
  #wake(): void {
    const before = this.#idleMs;
    this.#idleMs = performance.nodeTiming.idleTime;
    if (this.#idleMs - before < QUIET_MS) this.#flushLater();
    else this.#context.runInAsyncScope(this.flush, this);
  }

  #flushLater(then?: () => void): void {
    setImmediate(() => {
      this.#context.runInAsyncScope(this.flush, this);
      then?.();
    });
  }

  #route(delivery: Delivery): void {
    if (delivery.kind === 'callback') {
      this.#owner.serve(delivery.id, delivery.json);
      return;
    }
    const settle = this.#waiting.get(delivery.id);
    this.#waiting.delete(delivery.id);
    settle?.(delivery);
  }

  #await(id: number, settle: (delivery: Delivery) => void): void {
    this.#waiting.set(id, settle);
    this.#review();
  }

  #review(): void {
    const needed = this.#waiting.size > 0 || this.#owner.isLive();
    if (needed === this.#awake) return;
    this.#awake = needed;
    this.#port.setWaker(needed ? () => this.#wake() : undefined);
  }
}

/** Calls `onAbort` when the signal aborts, and returns a function that stops watching. Throws if it has already. */
export function watch(signal: AbortSignal | undefined, onAbort: () => void): () => void {
  if (signal != null && typeof signal.addEventListener !== 'function') throw invalid('`signal` must be an AbortSignal');
  if (signal?.aborted) throw cancelled(signal);
  signal?.addEventListener('abort', onAbort, { once: true });
  return () => signal?.removeEventListener('abort', onAbort);
}

export function cancelled(signal: AbortSignal): CodexSurfaceError {
  return new CodexSurfaceError('cancelled', 'the call was aborted', { cause: signal.reason });
}
