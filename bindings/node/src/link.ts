import { AsyncResource } from 'node:async_hooks';
import { performance } from 'node:perf_hooks';
import { setImmediate } from 'node:timers';
import { Calls } from './calls.js';
import { fromCore } from './core/error.js';
import type { CodexSurfaceRunResult } from './core/surface.js';
import type { Args } from './json.js';
import type { Delivery, Port } from './native.cjs';

export interface LinkOwner {
  /** Whether listeners are running, so that deliveries must wait. */
  isBusy(): boolean;
  /** Whether events may arrive unasked. */
  isLive(): boolean;
  deliverEvents(): void;
  serve(callbackId: number, json: string): void;
  /** Adds to a call's arguments which of the host's callbacks makes it. */
  mark(args: Args): Args;
}

/** An event loop that has been idle this long since the last wake-up is not in a burst. */
const QUIET_MS = 1;

/**
 * Calls and cursors over the core's port. The process stays alive exactly while a reply is awaited or the surface
 * is live; at other times nothing native refers to JavaScript, so a discarded surface can be collected.
 */
export class Link extends Calls {
  readonly #port: Port;
  readonly #owner: LinkOwner;
  readonly #followers = new Map<number, (delivery: Delivery) => void>();
  // Listeners and tools run in the async context that made the surface, and not in that of whoever called first.
  readonly #context = new AsyncResource('CodexSurface');
  /** How long the event loop had been idle, in all, at the last wake-up. */
  #idleMs = 0;
  #awake = false;

  constructor(port: Port, owner: LinkOwner) {
    super(port);
    this.#port = port;
    this.#owner = owner;
  }

  override call<T>(name: string, conversationId: string | undefined, args: Args, signal?: AbortSignal, id?: number) {
    return super.call<T>(name, conversationId, this.#owner.mark(args), signal, id);
  }

  override open(request: Args): number {
    return super.open(this.#owner.mark({ ...request, keepsLastTool: true, bareEvents: true, outputInside: true }));
  }

  /** The result repeats the whole turn, so it stays in the core unless it is read. */
  override async streamEnded(cursor: number): Promise<() => CodexSurfaceRunResult> {
    const kept = this.#port.keptResult(cursor);
    await this.call('stream_ended', undefined, { cursor });
    return () => JSON.parse(fromCore(() => kept.json()));
  }

  /** Hands each delivery of a listener's cursor to `receive`. Unlike a pull, it does not keep the process alive. */
  follow(cursor: number, receive: (delivery: Delivery) => void): void {
    this.#followers.set(cursor, receive);
    this.#port.pull(cursor);
  }

  unfollow(cursor: number): void {
    this.#followers.delete(cursor);
    this.#port.cancel(cursor);
    this.#port.callSync('end_listener', undefined, JSON.stringify({ cursor }));
  }

  override settle(delivery: Delivery): void {
    const receive = this.#followers.get(delivery.id);
    if (receive) {
      receive(delivery);
      this.#port.pull(delivery.id);
    } else {
      super.settle(delivery);
    }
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
    for (const delivery of deliveries) {
      if (delivery.kind === 'callback') this.#owner.serve(delivery.id, delivery.json);
      else this.settle(delivery);
    }
    this.review();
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

  protected override review(): void {
    const needed = this.isWaiting || this.#owner.isLive();
    if (needed === this.#awake) return;
    this.#awake = needed;
    this.#port.setWaker(needed ? () => this.#wake() : undefined);
  }
}
