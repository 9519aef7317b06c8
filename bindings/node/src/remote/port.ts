import { Callbacks } from '../callbacks.js';
import { type CallPort, Calls } from '../calls.js';
import type { CodexSurfaceError } from '../core/error.js';
import { answerRequest, type Handlers, type RequestCallback } from '../handlers.js';
import type { Delivery } from '../native.cjs';
import type { Connection } from './connection.js';
import type { Watches } from './watches.js';

type Failure = Pick<CodexSurfaceError, 'code' | 'message' | 'unsent'>;

interface Unfinished {
  isStream: boolean;
  /** Its frames, while it waits for a channel. */
  unsent: string[] | undefined;
  /** How a stream ended while its loop was not waiting. */
  failure?: Failure;
  unwatch: (() => void) | undefined;
}

/** Calls, streams and the handlers of `run`, over whichever channel is open. Nothing is ever sent twice. */
export class RemotePort implements CallPort {
  readonly calls: Calls = new Calls(this);
  /** The handlers of each pending `run`, by its call's id. */
  readonly handlers = new Map<number, Handlers>();
  maxFrameBytes = 0;
  readonly #connection: Connection;
  readonly #watches: Watches;
  readonly #unfinished = new Map<number, Unfinished>();
  #callbacks = new Callbacks();

  constructor(connection: Connection, watches: Watches) {
    this.#connection = connection;
    this.#watches = watches;
  }

  call(id: number, name: string, conversationId: string | undefined, args: string): void {
    const frame = `${JSON.stringify({ type: 'call', id, name, conversationId }).slice(0, -1)},"args":${args}}`;
    const call: Unfinished = { isStream: name === 'stream', unsent: [frame], unwatch: undefined };
    this.#unfinished.set(id, call);
    if (this.#connection.state.status === 'closed') {
      this.#fail(id, { code: 'closed', message: 'the surface is closed' });
    } else if (!this.#fits(frame)) {
      this.#fail(id, { code: 'too_large', message: `the call is over the limit of ${this.maxFrameBytes} bytes` });
    } else {
      // A refused watch goes with a refused call, which tells the caller.
      if (call.isStream || name === 'run')
        call.unwatch = this.#watches.hold(String(conversationId), { onRefused() {} });
      if (this.#connection.isOpen) this.#send(call);
      else this.#connection.open();
    }
  }

  /** The only cursor that a client opens is a stream. */
  open(id: number, request: string): void {
    const { kind, conversationId, ...args } = JSON.parse(request);
    this.call(id, kind, conversationId, JSON.stringify(args));
  }

  pull(id: number): void {
    const stream = this.#unfinished.get(id);
    const frame = JSON.stringify({ type: 'pull', id });
    if (stream?.failure) this.#fail(id, stream.failure);
    else if (stream?.unsent) stream.unsent.push(frame);
    else this.#connection.send(frame);
  }

  cancel(id: number): void {
    const call = this.#unfinished.get(id);
    if (!call) return;
    if (!call.unsent && !call.failure) this.#connection.send({ type: 'cancel', id });
    if (call.isStream) this.#finish(id);
    else if (call.unsent) this.#fail(id, { code: 'cancelled', message: 'the call was cancelled' });
  }

  receive(delivery: Delivery): void {
    const { id, kind, json } = delivery;
    if (kind !== 'callback') {
      if (kind !== 'batch') this.#finish(id);
      this.calls.settle(delivery);
    } else if (id === 0) {
      this.#callbacks.cancel(JSON.parse(json).callbackId);
    } else {
      this.#answer(id, JSON.parse(json));
    }
  }

  sendWaiting(): void {
    for (const call of this.#unfinished.values()) if (!call.failure) this.#send(call);
  }

  failAll({ code, message }: CodexSurfaceError): void {
    for (const [id, { unsent, failure }] of [...this.#unfinished]) {
      if (!failure) this.#fail(id, unsent ? { code, message, unsent: true } : { code, message });
    }
    const callbacks = this.#callbacks;
    this.#callbacks = new Callbacks();
    callbacks.cancelAll();
  }

  async #answer(id: number, callback: RequestCallback): Promise<void> {
    const callbacks = this.#callbacks;
    const run = (signal: AbortSignal) => answerRequest(this.handlers.get(callback.callId), callback, signal);
    const frame = `{"type":"answer","id":${id},"answer":${await callbacks.run(id, run, this.#connection.report)}}`;
    // On another channel that id is another request's.
    if (callbacks !== this.#callbacks) return;
    this.#connection.send(this.#fits(frame) ? frame : { type: 'answer', id, answer: { error: 'too large' } });
  }

  #fits(frame: string): boolean {
    return frame.length * 3 <= this.maxFrameBytes || new TextEncoder().encode(frame).length <= this.maxFrameBytes;
  }

  #send(call: Unfinished): void {
    const frames = call.unsent ?? [];
    call.unsent = undefined;
    for (const frame of frames) this.#connection.send(frame);
  }

  /** A stream stays until its cursor has read the failure, and drops it. */
  #fail(id: number, failure: Failure): void {
    const call = this.#unfinished.get(id);
    this.#finish(id);
    if (call?.isStream) this.#unfinished.set(id, { ...call, failure });
    this.calls.settle({ id, kind: 'error', json: JSON.stringify(failure) });
  }

  #finish(id: number): void {
    this.#unfinished.get(id)?.unwatch?.();
    this.#unfinished.delete(id);
  }
}
