import { noteCaller } from './callers.js';
import { CodexSurfaceError, decodeError, fromCore, invalid, withDetails } from './core/error.js';
import type { CodexSurfaceRunResult } from './core/surface.js';
import { type Args, encode } from './json.js';
import type { Delivery, Port } from './native.cjs';

/** What takes calls and cursors: the core's port, or a channel to one. */
export type CallPort = Pick<Port, 'call' | 'open' | 'pull' | 'cancel'>;

/** Calls and cursors, and who waits for each one's next delivery. */
export class Calls {
  readonly #port: CallPort;
  readonly #waiting = new Map<number, (delivery: Delivery) => void>();
  #lastId = 0;

  constructor(port: CallPort) {
    this.#port = port;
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
        else reject(signal?.aborted ? cancelledAfter(signal, delivery.json) : decodeError(delivery.json));
      });
      noteCaller(name, conversationId);
      this.#port.call(id, name, conversationId, json);
    });
  }

  /** Registers a cursor, and returns its id. */
  open(request: Args): number {
    const id = this.nextId();
    noteCaller(request.kind, request.conversationId);
    fromCore(() => this.#port.open(id, encode(request)));
    return id;
  }

  /** Waits for a stream's turn to end, and gives a function that reads its result. */
  async streamEnded(cursor: number): Promise<() => CodexSurfaceRunResult> {
    const result = await this.call<CodexSurfaceRunResult>('stream_result', undefined, { cursor });
    return () => result;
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
    this.settle({ id, kind: 'end', json: '' });
    this.review();
  }

  /** Hands a delivery to whoever waits for it. */
  settle(delivery: Delivery): void {
    const settle = this.#waiting.get(delivery.id);
    this.#waiting.delete(delivery.id);
    settle?.(delivery);
  }

  protected get isWaiting(): boolean {
    return this.#waiting.size > 0;
  }

  /** Runs when `isWaiting` may have changed. */
  protected review(): void {}

  #await(id: number, settle: (delivery: Delivery) => void): void {
    this.#waiting.set(id, settle);
    this.review();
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

/** The error of an aborted call, with what the core told of the work so far. */
function cancelledAfter(signal: AbortSignal, json: string): CodexSurfaceError {
  const { code: _code, message: _message, ...details } = JSON.parse(json);
  return withDetails(cancelled(signal), details);
}
