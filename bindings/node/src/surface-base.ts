/// <reference lib="esnext.disposable" preserve="true" />

import type { CodexConversation } from './conversation.js';
import type {
  CodexConversationEvent,
  CodexConversationSnapshot,
  CodexSurfaceAbortable,
  CodexSurfaceContentChunk,
  CodexSurfaceEvent,
  CodexSurfaceNotification,
  CodexSurfaceNotificationOptions,
  CodexSurfaceServerNotification,
  CodexSurfaceSnapshot,
  CodexSurfaceSubscribeOptions,
  UpdateCodexConversationSettings,
} from './core/surface.js';
import { SurfaceActions } from './generated/actions.js';
import type { Session } from './session.js';

/** What a local and a remote surface have in common. */
export abstract class CodexSurfaceBase extends SurfaceActions {
  readonly #session: Session;

  /** @internal */
  constructor(session: Session) {
    super(session);
    this.#session = session;
  }

  /** The handle of a conversation; it loads nothing. It is the same object until that is forgotten or removed. */
  conversation(conversationId: string): CodexConversation {
    return this.#session.handle(this.#session.checkId(conversationId));
  }

  /** The state after the last event delivered, with the selected conversation's. It is never mutated. */
  getSnapshot(): CodexSurfaceSnapshot {
    return this.#session.snapshot(undefined);
  }

  /** The state of a conversation; one that is not loaded is empty. */
  getConversationSnapshot(conversationId: string): CodexConversationSnapshot {
    return this.#session.snapshot(this.#session.checkId(conversationId));
  }

  /** Calls `listener` with each later event. Returns a function that unsubscribes. */
  onEvent(listener: (event: CodexSurfaceEvent) => void): () => void {
    return this.#session.feed.onEvent(undefined, listener);
  }

  /**
   * Calls `listener` with each later notification of the server, untouched and in wire order.
   * Returns a function that unsubscribes.
   */
  onNotification(
    listener: (notification: CodexSurfaceServerNotification) => void,
    options?: CodexSurfaceNotificationOptions,
  ): () => void {
    return this.#session.onNotification(undefined, listener, options);
  }

  /** Calls `listener` with the snapshot after each batch of events that changes it. */
  onStateChange(listener: (snapshot: CodexSurfaceSnapshot) => void): () => void {
    return this.#session.feed.onStateChange(undefined, listener);
  }

  /** The same as the handle's `onEvent`. */
  onConversationEvent(conversationId: string, listener: (event: CodexConversationEvent) => void): () => void {
    return this.conversation(conversationId).onEvent(listener);
  }

  /** The same as the handle's `onStateChange`. */
  onConversationStateChange(
    conversationId: string,
    listener: (snapshot: CodexConversationSnapshot) => void,
  ): () => void {
    return this.conversation(conversationId).onStateChange(listener);
  }

  /**
   * Calls `listener` with one snapshot before it returns, and then with every later event. Given a `since` whose
   * events are still kept, it replays those in place of the snapshot. With `compact`, the events are for a replica.
   */
  subscribe(
    listener: (notification: CodexSurfaceNotification) => void,
    options?: CodexSurfaceSubscribeOptions,
  ): () => void {
    return this.#session.feed.subscribe(undefined, listener, options);
  }

  /** Resolves once the listeners and snapshots have had every event published before this call. */
  caughtUp(): Promise<void> {
    return this.#session.caughtUp();
  }

  /** Every event from now on, for `for await`. It ends when the surface closes. */
  events(options?: CodexSurfaceAbortable): AsyncIterableIterator<CodexSurfaceEvent> {
    return this.#session.events(undefined, options);
  }

  /** Changes the selected conversation's settings or, with none selected, those of the next one. */
  async updateConversationSettings(settings: UpdateCodexConversationSettings): Promise<CodexSurfaceSnapshot> {
    const id = this.#session.selection() ?? (await this.#session.selected());
    await this.#session.call(id === undefined ? 'update_default_settings' : 'update_settings', id, { settings });
    return this.getSnapshot();
  }

  /** Copies the selected conversation up to and including a finished turn, and selects the copy. */
  async forkTurn(turnId: string): Promise<CodexSurfaceSnapshot> {
    const fork = await this.forkConversationAtTurn(await this.#session.requireSelected(), turnId);
    return this.selectConversation(fork.conversationId);
  }

  /** The handle's `loadTurnHistory`, on the conversation given or else the selected one. */
  async loadTurnHistory(turnId: string, conversationId?: string): Promise<CodexConversationSnapshot> {
    return this.conversation(conversationId ?? (await this.#session.requireSelected())).loadTurnHistory(turnId);
  }

  /** The same as the handle's `readContent`. */
  async readConversationContent(
    conversationId: string,
    contentId: string,
    offset: number,
  ): Promise<CodexSurfaceContentChunk> {
    return this.conversation(conversationId).readContent(contentId, offset);
  }

  /** Frees a conversation's transcript, handle, state listeners and host options. It stays in the list. */
  forgetConversation(conversationId: string): void {
    this.#session.forget(this.#session.checkId(conversationId));
  }

  /** Stops the server or leaves it, delivers the last events and releases every listener. It may be repeated. */
  close(): Promise<void> {
    return this.#session.close();
  }

  /** Closes the surface at the end of an `await using` block. */
  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }
}
