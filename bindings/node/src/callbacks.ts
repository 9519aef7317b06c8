import { nodeUtil } from './builtins.js';
import { encode } from './json.js';

/** The host's tools, hooks and handlers that the core waits for, each with the signal that cancels it. */
export class Callbacks {
  readonly #running = new Map<number, AbortController>();

  /** Runs one, and gives its answer as JSON. `onFailure` hears of what it throws. It never rejects. */
  async run(id: number, work: (signal: AbortSignal) => unknown, onFailure?: (error: unknown) => void): Promise<string> {
    const controller = new AbortController();
    const { signal } = controller;
    this.#running.set(id, controller);
    try {
      const value = await work(signal);
      signal.throwIfAborted();
      return encode({ value: value ?? null });
    } catch (error) {
      if (!isCancellation(error, signal)) onFailure?.(error);
      return encode({ error: error instanceof Error ? error.message : describe(error) });
    } finally {
      this.#running.delete(id);
    }
  }

  cancel(id: number): void {
    this.#running.get(id)?.abort();
  }

  cancelAll(): void {
    for (const controller of this.#running.values()) controller.abort();
  }
}

/** Whether an error only passes the signal on, as those of `fetch`, Node's own functions and `run` do. */
function isCancellation(error: unknown, signal: AbortSignal): boolean {
  return signal.aborted && error instanceof Error && (error.name === 'AbortError' || error.cause === signal.reason);
}

export function describe(thrown: unknown): string {
  return typeof thrown === 'string' ? thrown : shown(thrown);
}

export function shown(value: unknown): string {
  return nodeUtil?.inspect(value) ?? String(value);
}
