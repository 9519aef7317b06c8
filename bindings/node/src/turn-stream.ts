import type { Calls } from './calls.js';
import { CodexSurfaceError, withReport } from './core/error.js';
import type * as Model from './core/surface.js';
import { Cursor } from './cursor.js';
import type { Handlers } from './handlers.js';
import { type TurnOptions, TurnRequest } from './turn-request.js';

type HoldHandlers = (cursor: number, handlers: Handlers) => () => void;

/** Frees the events of a finished turn that nobody read, as when the host wanted only its result. */
const unread = new FinalizationRegistry<() => void>((drop) => drop());

/** One turn's cursor, with the two calls that tell how the turn starts and ends. */
export class TurnStream implements Model.CodexSurfaceTurnStream {
  readonly #cursor: Cursor<Model.CodexConversationEvent>;
  readonly #started: Promise<string>;
  readonly #ended: Promise<() => Model.CodexSurfaceRunResult>;
  #request: TurnRequest | undefined;
  #result: Promise<Model.CodexSurfaceRunResult> | undefined;

  /** Starts the turn at once. A failure to do so comes from each promise, and from the first `next`. */
  constructor(link: Calls, conversationId: string, prompt: string, given: TurnOptions | undefined, hold: HoldHandlers) {
    const request = () => {
      this.#request = new TurnRequest(prompt, given);
      return { kind: 'stream', conversationId, ...this.#request.args };
    };
    const cursor = new Cursor<Model.CodexConversationEvent>(link, request, given?.signal);
    const release = cursor.id !== undefined && this.#request ? hold(cursor.id, this.#request.handlers) : undefined;
    this.#cursor = cursor;
    this.#started = ask(cursor, (id) => link.call('stream_started', undefined, { cursor: id }));
    this.#ended = ask(cursor, (id) => link.streamEnded(id));
    const finish = (): void => {
      release?.();
      unread.register(this, cursor.return.bind(cursor));
    };
    // A host that only reads events hears of a failure there, so neither promise may count as unhandled.
    this.#started.catch(() => {});
    this.#ended.then(finish, finish);
    // Waiting for the first batch keeps deliveries coming until the surface is connected.
    reportOnAbort(cursor, this.#ended, cursor.fill());
  }

  started(): Promise<string> {
    return this.#started;
  }

  result(): Promise<Model.CodexSurfaceRunResult> {
    this.#result ??= this.#ended.then((read) => read()).then((result) => this.#request?.read(result) ?? result);
    return this.#result;
  }

  [Symbol.asyncIterator](): this {
    return this;
  }

  next(): Promise<IteratorResult<Model.CodexConversationEvent, undefined>> {
    return this.#cursor.next();
  }

  return(): Promise<IteratorResult<Model.CodexConversationEvent, undefined>> {
    return this.#cursor.return();
  }
}

/**
 * An abort ends the cursor on this side, so what the turn has done comes from its outcome. Before the first batch there
 * is nothing to tell, and a remote outcome might wait long for a channel.
 */
async function reportOnAbort(
  cursor: Cursor<Model.CodexConversationEvent>,
  ended: Promise<() => Model.CodexSurfaceRunResult>,
  firstBatch: Promise<void> | undefined,
): Promise<void> {
  await firstBatch;
  if (cursor.id === undefined) return;
  cursor.fail = async (error) => {
    if (!(error instanceof CodexSurfaceError) || error.code !== 'cancelled') throw error;
    throw withReport(error, await ended.then((read) => read()).catch((cause) => cause));
  };
}

async function ask<T>(cursor: Cursor<Model.CodexConversationEvent>, call: (id: number) => Promise<T>): Promise<T> {
  if (cursor.id === undefined) throw cursor.cause;
  try {
    return await call(cursor.id);
  } catch (error) {
    // A serving side that refused the stream has told its cursor why.
    throw error instanceof CodexSurfaceError && error.code === 'not_found' ? (cursor.cause ?? error) : error;
  }
}
