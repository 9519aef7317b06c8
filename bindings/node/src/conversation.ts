import type {
  CodexConversationEvent,
  CodexConversationNotification,
  CodexConversationSnapshot,
  CodexSurfaceAbortable,
  CodexSurfaceNotificationOptions,
  CodexSurfaceRunOptions,
  CodexSurfaceRunResult,
  CodexSurfaceServerNotification,
  CodexSurfaceSubscribeOptions,
  CodexSurfaceTurnStream,
  CodexSurfaceTypedRunOptions,
  CodexSurfaceTypedRunResult,
  StartCodexRealtimeOptions,
} from './core/surface.js';
import { ConversationActions } from './generated/actions.js';
import type { Listener } from './listeners.js';
import { type CodexRealtimeSession, startRealtime } from './realtime.js';
import type { Session } from './session.js';

/** A new copy of a conversation. */
export interface CodexConversationFork {
  /** The copy's id. */
  conversationId: string;
  /** Its handle. */
  conversation: CodexConversation;
  /** Its state. */
  snapshot: CodexConversationSnapshot;
}

/** A handle to one conversation. Get one from `startConversation` or `conversation`. */
export class CodexConversation extends ConversationActions {
  readonly #session: Session;

  /** @internal */
  constructor(session: Session, id: string) {
    super(session, id);
    this.#session = session;
  }

  /** The state after the last event delivered. It loads nothing, and is never mutated. */
  getSnapshot(): CodexConversationSnapshot {
    return this.#session.snapshot(this.id);
  }

  /** Calls `listener` with each later event of this conversation. Returns a function that unsubscribes. */
  onEvent(listener: (event: CodexConversationEvent) => void): () => void {
    return this.#session.feed.onEvent(this.id, listener as Listener<unknown>);
  }

  /**
   * Calls `listener` with each later notification that names this conversation, untouched and in wire order.
   * Returns a function that unsubscribes.
   */
  onNotification(
    listener: (notification: CodexSurfaceServerNotification) => void,
    options?: CodexSurfaceNotificationOptions,
  ): () => void {
    return this.#session.onNotification(this.id, listener, options);
  }

  /** Calls `listener` with the snapshot after each batch of events that changes it. */
  onStateChange(listener: (snapshot: CodexConversationSnapshot) => void): () => void {
    return this.#session.feed.onStateChange(this.id, listener as Listener<unknown>);
  }

  /**
   * Calls `listener` with one snapshot before it returns, and then with every later event. Given a `since` whose
   * events are still kept, it replays those in place of the snapshot. With `compact`, the events are for a replica.
   */
  subscribe(
    listener: (notification: CodexConversationNotification) => void,
    options?: CodexSurfaceSubscribeOptions,
  ): () => void {
    return this.#session.feed.subscribe(this.id, listener as Listener<unknown>, options);
  }

  /** Experimental. Starts a realtime voice session. `realtime.started` or `realtime.error` follows on this handle. */
  startRealtime(options: StartCodexRealtimeOptions): Promise<CodexRealtimeSession> {
    return startRealtime(this.#session, this, options);
  }

  /** Resolves once the listeners and snapshots have had every event published before this call. */
  caughtUp(): Promise<void> {
    return this.#session.caughtUp();
  }

  /** This conversation's events from now on, for `for await`. It ends when the surface closes. */
  events(options?: CodexSurfaceAbortable): AsyncIterableIterator<CodexConversationEvent> {
    return this.#session.events<CodexConversationEvent>(this.id, options);
  }

  /** Streams a turn whose answer is checked and typed by `output`. The stream's `result()` has that answer. */
  stream<Output>(
    prompt: string,
    options: CodexSurfaceTypedRunOptions<Output>,
  ): CodexSurfaceTurnStream<CodexSurfaceTypedRunResult<Output>>;
  /**
   * Sends a prompt and yields its turn's events through `turn.completed`, with the requests of its sub-agents. The
   * host answers those that no handler takes. Leaving the loop early interrupts the turn, or unqueues the prompt.
   */
  stream(prompt: string, options?: CodexSurfaceRunOptions): CodexSurfaceTurnStream;
  stream(prompt: string, options?: CodexSurfaceRunOptions): CodexSurfaceTurnStream {
    return this.#session.stream(this.id, prompt, options);
  }

  /**
   * Runs a prompt whose answer is checked and typed by `output`. An answer that does not fit rejects with
   * `invalid_output`, and a turn that is stopped before it answers with `interrupted`.
   */
  run<Output>(
    prompt: string,
    options: CodexSurfaceTypedRunOptions<Output>,
  ): Promise<CodexSurfaceTypedRunResult<Output>>;
  /**
   * Sends a prompt and waits for its turn to end; a failed turn rejects with `turn_failed`. Requests that no handler
   * takes are denied. `Output` is the type that `outputSchema` describes; it is not checked here.
   */
  run<Output = unknown>(
    prompt: string,
    options?: CodexSurfaceRunOptions,
  ): Promise<CodexSurfaceRunResult & { output?: Output }>;
  run(prompt: string, options?: CodexSurfaceRunOptions): Promise<CodexSurfaceRunResult> {
    return this.#session.run(this.id, prompt, options);
  }
}
