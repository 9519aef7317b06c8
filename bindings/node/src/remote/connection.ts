import { CodexSurfaceError, errorOf, invalid } from '../core/error.js';
import { checkFunction, isObject } from '../json.js';
import { emit, guard, Listeners, type Report } from '../listeners.js';
import { attach, type CodexChannel, checkChannel } from './channels.js';
import { type ServerFrame, VERSION } from './frames.js';

/** A channel, or a function that opens one each time. Only with a function can the client reconnect. */
export type CodexChannelSource = CodexChannel | (() => CodexChannel | PromiseLike<CodexChannel>);

/** Whether the client reaches the serving side. A snapshot's `status` tells whether that side reaches Codex. */
export interface CodexChannelState {
  readonly status: 'open' | 'reconnecting' | 'closed';
  /** Why it is not open, unless `close` was called. */
  readonly error?: CodexSurfaceError;
}

/** Options of `connectCodexSurface`. */
export interface CodexConnectOptions {
  /** Gets whatever a listener or handler throws, and each refused watch. By default that goes to the console. */
  onListenerError?: ((error: unknown) => void) | undefined;
  /** The wait before the first attempt to reconnect, doubled for each next one up to 5 s. Default 250. */
  reconnectDelayMs?: number | undefined;
  /** A channel that is silent for this long is probed, and after as long again given up. Default 15,000. */
  heartbeatMs?: number | undefined;
}

export interface ConnectionOwner {
  /** The fields of `hello`. */
  hello(): object;
  receive(frames: ServerFrame[]): void;
  /** The state has arrived, and frames can be sent. */
  opened(): void;
  /** A channel or an attempt is over. */
  lost(error: CodexSurfaceError, isFinal: boolean): void;
}

interface Attempt {
  channel?: CodexChannel;
  detach?: () => void;
  isOpen: boolean;
  /** How many times the heartbeat has passed with no message. */
  silences: number;
  heartbeat: ReturnType<typeof setInterval>;
}

const MAX_DELAY_MS = 5000;
const MAX_TIMER_MS = 2 ** 31 - 1;
/** Another attempt would fail in the same way. */
const FINAL_CODES = ['authentication_required', 'forbidden', 'unsupported_version', 'protocol_error'];

/** One channel after another, each from its `hello` to its loss. */
export class Connection {
  state: CodexChannelState = { status: 'reconnecting' };
  readonly report: Report;
  readonly #listeners = new Listeners<CodexChannelState>(() => {});
  readonly #source: CodexChannelSource;
  readonly #owner: ConnectionOwner;
  readonly #firstDelayMs: number;
  readonly #heartbeatMs: number;
  #attempt: Attempt | undefined;
  #retry: ReturnType<typeof setTimeout> | undefined;
  /** The attempts that have failed in a row, once there has been an open channel. */
  #failures: number | undefined;

  constructor(source: CodexChannelSource, options: CodexConnectOptions, owner: ConnectionOwner) {
    if (typeof source !== 'function') checkChannel(source);
    if (!isObject(options)) throw invalid('the options must be an object');
    const { onListenerError, reconnectDelayMs, heartbeatMs, ...rest } = options as CodexConnectOptions;
    for (const key in rest) throw invalid(`options: unknown field \`${key}\``);
    if (onListenerError != null) checkFunction('onListenerError', onListenerError);
    this.report = (error) => guard(onListenerError ?? console.error, error, console.error);
    this.#firstDelayMs = checkedTime('reconnectDelayMs', reconnectDelayMs ?? 250);
    this.#heartbeatMs = checkedTime('heartbeatMs', heartbeatMs ?? 15_000);
    this.#source = source;
    this.#owner = owner;
  }

  get isOpen(): boolean {
    return this.#attempt?.isOpen === true;
  }

  onStateChange(listener: (state: CodexChannelState) => void): () => void {
    return this.#listeners.add(undefined, listener);
  }

  /** Starts an attempt now, unless there is a channel or one is on its way. */
  open(): void {
    if (this.#attempt || this.state.status === 'closed') return;
    clearTimeout(this.#retry);
    const heartbeat = setInterval(() => this.#beat(attempt), this.#heartbeatMs);
    const attempt: Attempt = { isOpen: false, silences: 0, heartbeat };
    this.#attempt = attempt;
    this.#greet(attempt).catch((cause) => this.#lose(attempt, cause));
  }

  /** Sends a frame on the present channel. A failure ends that channel, once the caller has returned. */
  send(frame: string | object): void {
    const attempt = this.#attempt;
    const text = typeof frame === 'string' ? frame : JSON.stringify(frame);
    const lose = (cause: unknown): void => queueMicrotask(() => attempt && this.#lose(attempt, cause));
    guard(() => attempt?.channel?.send(text), undefined, lose);
  }

  close(): void {
    if (this.state.status === 'closed') return;
    this.send({ type: 'close' });
    this.#end({ status: 'closed' }, new CodexSurfaceError('closed', 'the surface is closed'));
  }

  async #greet(attempt: Attempt): Promise<void> {
    const channel = await (typeof this.#source === 'function' ? this.#source() : this.#source);
    checkChannel(channel);
    const detach = attach(
      channel,
      (text) => this.#receive(attempt, text),
      (cause) => this.#lose(attempt, cause),
    );
    if (this.#attempt !== attempt) return detach();
    Object.assign(attempt, { channel, detach });
    this.send({ type: 'hello', version: VERSION, ...this.#owner.hello() });
  }

  #receive(attempt: Attempt, text: unknown): void {
    attempt.silences = 0;
    let frames: ServerFrame[];
    try {
      frames = JSON.parse(text as string);
      this.#owner.receive(frames);
    } catch (cause) {
      const message = 'a message of the serving side cannot be read';
      this.#lose(attempt, new CodexSurfaceError('protocol_error', message, { cause }));
      return;
    }
    for (const frame of frames) {
      if (Array.isArray(frame) || this.#attempt !== attempt) continue;
      if (frame.type === 'ping') this.send({ type: 'ack', token: frame.token });
      else if (frame.type === 'closing') this.#lose(attempt, errorOf(frame.error));
      else if (frame.type === 'state' && !attempt.isOpen) this.#begin(attempt);
    }
  }

  #begin(attempt: Attempt): void {
    attempt.isOpen = true;
    this.#failures = 0;
    // With no other channel to turn to, a slow one is better than none.
    if (typeof this.#source !== 'function') clearInterval(attempt.heartbeat);
    this.#owner.opened();
    this.#show({ status: 'open' });
  }

  #beat(attempt: Attempt): void {
    attempt.silences++;
    if (attempt.silences === 2 && attempt.isOpen) this.send({ type: 'ping' });
    else if (attempt.silences >= 2) this.#lose(attempt, new Error('it stayed silent'));
  }

  #lose(attempt: Attempt, cause: unknown): void {
    if (this.#attempt !== attempt) return;
    const reason = cause instanceof Error && cause.message ? `: ${cause.message}` : '';
    const lost = new CodexSurfaceError('connection_lost', `the channel to the surface is lost${reason}`, { cause });
    const error = cause instanceof CodexSurfaceError ? cause : lost;
    if (typeof this.#source !== 'function' || this.#failures === undefined || FINAL_CODES.includes(error.code)) {
      this.#end({ status: 'closed', error }, error.code === 'closed' ? error : lost);
      return;
    }
    const delayMs = Math.min(this.#firstDelayMs * 2 ** this.#failures++, Math.max(MAX_DELAY_MS, this.#firstDelayMs));
    this.#end({ status: 'reconnecting', error }, lost, delayMs);
  }

  #end(state: CodexChannelState, failure: CodexSurfaceError, retryMs?: number): void {
    const attempt = this.#attempt;
    this.#attempt = undefined;
    clearInterval(attempt?.heartbeat);
    clearTimeout(this.#retry);
    if (retryMs !== undefined) this.#retry = setTimeout(() => this.open(), retryMs);
    attempt?.detach?.();
    // A handler that hears of the loss may make a call, which must see the new state.
    this.state = state;
    this.#owner.lost(failure, state.status === 'closed');
    this.#show(this.state);
  }

  #show(state: CodexChannelState): void {
    this.state = state;
    emit(this.#listeners.of(undefined), state, this.report);
  }
}

function checkedTime(name: string, millis: unknown): number {
  if (typeof millis === 'number' && millis > 0) return Math.min(millis, MAX_TIMER_MS);
  throw invalid(`\`${name}\` must be a number above 0`);
}
