import { Batch } from './batch.js';
import { type Calls, cancelled, watch } from './calls.js';
import { decodeError, fromCore } from './core/error.js';
import type { CodexSurfaceEvent } from './core/surface.js';
import { HeldValues } from './held.js';
import type { Args } from './json.js';

/**
 * One of the core's cursors as an iterator. It holds one batch at a time, so a slow loop waits in the core's journal.
 * It is not a generator, whose `return` would have to wait for a pending `next`.
 */
export class Cursor<Event extends CodexSurfaceEvent> implements AsyncIterableIterator<Event> {
  readonly #link: Calls;
  /** Unset once it has ended. */
  #id: number | undefined;
  #unwatch: (() => void) | undefined;
  #values = new HeldValues();
  #batch: Batch | undefined;
  #filling: Promise<void> | undefined;
  #failure: unknown;
  /** Why it ended, if it failed. */
  cause: unknown;
  /** Gives what `next` returns for a failure. */
  fail = (failure: unknown): Promise<never> => Promise.reject(failure);

  /** Starts at once. A failure to do so is thrown by the first `next`. */
  constructor(link: Calls, request: Args | (() => Args), signal: AbortSignal | undefined) {
    this.#link = link;
    try {
      this.#unwatch = watch(signal, () => this.#end(cancelled(signal as AbortSignal)));
      this.#id = link.open(typeof request === 'function' ? request() : request);
    } catch (error) {
      this.#end(error);
    }
  }

  get id(): number | undefined {
    return this.#id;
  }

  [Symbol.asyncIterator](): this {
    return this;
  }

  next(): Promise<IteratorResult<Event, undefined>> {
    const value = this.#batch?.next() as Event | undefined;
    if (value) return Promise.resolve({ done: false, value });
    const filling = this.fill();
    if (filling) return filling.then(() => this.next());
    const failure = this.#failure;
    this.#failure = undefined;
    return failure === undefined ? this.return() : this.fail(failure);
  }

  return(): Promise<IteratorResult<Event, undefined>> {
    this.#end(undefined);
    return Promise.resolve({ done: true, value: undefined });
  }

  /** Asks for the next batch, unless the cursor has ended. */
  fill(): Promise<void> | undefined {
    if (this.#id === undefined) return undefined;
    this.#filling ??= this.#pull(this.#id);
    return this.#filling;
  }

  async #pull(id: number): Promise<void> {
    const { kind, json } = await this.#link.pull(id);
    this.#filling = undefined;
    if (this.#id === undefined) return;
    if (kind !== 'batch') return this.#end(kind === 'error' ? decodeError(json) : undefined);
    try {
      this.#batch = fromCore(() => new Batch(json, this.#values));
    } catch (error) {
      this.#end(error);
    }
  }

  #end(failure: unknown): void {
    this.#unwatch?.();
    if (this.#id !== undefined) this.#link.drop(this.#id);
    this.#id = undefined;
    this.#batch = undefined;
    this.#values = new HeldValues();
    this.#failure = failure;
    this.cause ??= failure;
  }
}
