import { AsyncLocalStorage } from 'node:async_hooks';
import type { Args } from './json.js';

/** Knows which `configureConversation` the running code is inside, so that the core can keep it from waiting for itself. */
export class Configuring {
  readonly #callbackId = new AsyncLocalStorage<number>();
  #running = 0;

  async run(callbackId: number, hook: () => unknown): Promise<unknown> {
    this.#running++;
    try {
      return await this.#callbackId.run(callbackId, hook);
    } finally {
      // While a storage is in use, it slows every promise of the process.
      if (--this.#running === 0) this.#callbackId.disable();
    }
  }

  /** Names the hook in the arguments of a call that is made inside it. */
  mark(args: Args): Args {
    const fromCallback = this.#callbackId.getStore();
    return fromCallback === undefined ? args : { ...args, fromCallback };
  }
}
