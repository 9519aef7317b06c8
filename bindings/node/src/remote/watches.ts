import type { CodexSurfaceError } from '../core/error.js';
import type { CodexMessageDeltaEvent, CodexSurfaceTextAppended } from '../core/surface.js';
import type { Connection } from './connection.js';
import type { Position } from './frames.js';
import type { States } from './states.js';

/** Something that needs a conversation watched. */
export interface Holder {
  /** It wants the events from now on, and not only from when the state arrives. */
  wantsEvents?: boolean;
  onLive?(): void;
  onRefused?(error: CodexSurfaceError): void;
}

export interface Watch {
  id: number;
  readonly conversationId: string;
  status: 'pending' | 'live' | 'refused';
  readonly holders: Set<Holder>;
  /** While it is pending, where its listeners' events start. */
  since?: Position | undefined;
  /** It has been seen loaded, so a restarted host is asked to load it again. */
  wasLoaded?: boolean;
  lastDelta?: [CodexMessageDeltaEvent, CodexSurfaceTextAppended];
}

/** Which conversations the serving side is asked to send. */
export class Watches {
  readonly #connection: Connection;
  readonly #states: States;
  readonly #byConversation = new Map<string, Watch>();
  readonly #byId = new Map<number, Watch>();
  /** For a conversation that is no longer watched, the position of the state that is kept. */
  readonly #kept = new Map<string, Position>();
  #lastId = 0;

  constructor(connection: Connection, states: States) {
    this.#connection = connection;
    this.#states = states;
  }

  get(id: number | undefined): Watch | undefined {
    return id === undefined ? undefined : this.#byId.get(id);
  }

  isLive(conversationId: string): boolean {
    return this.#byConversation.get(conversationId)?.status === 'live';
  }

  live(): Watch[] {
    return [...this.#byId.values()].filter((watch) => watch.status === 'live');
  }

  /** Watches a conversation until the returned function is called. */
  hold(conversationId: string, holder: Holder): () => void {
    const known = this.#byConversation.get(conversationId);
    const watch = known ?? { id: 0, conversationId, status: 'refused', holders: new Set() };
    this.#byConversation.set(conversationId, watch);
    watch.holders.add(holder);
    if (watch.status === 'refused' || (watch.status === 'pending' && holder.wantsEvents && !watch.since)) {
      watch.since = holder.wantsEvents ? this.#states.position : undefined;
      this.#ask(watch);
    }
    return () => {
      // React takes a listener off and puts it back at once.
      if (watch.holders.delete(holder)) queueMicrotask(() => this.#dropIfUnused(watch));
    };
  }

  /** The watches that a new channel's `hello` takes up again. */
  resumed(): object[] {
    const has = this.#states.position;
    return this.live().map(({ id, conversationId }) => ({ id, conversationId, has }));
  }

  /** On a new channel, asks for those that `hello` did not name. */
  askForOthers(): void {
    for (const watch of this.#byConversation.values()) if (watch.status !== 'live') this.#ask(watch);
  }

  /** Frees the state that is kept of a conversation, unless it is watched. */
  forget(conversationId: string): void {
    if (this.#byConversation.has(conversationId)) return;
    this.#kept.delete(conversationId);
    this.#states.release(conversationId);
  }

  #ask(watch: Watch): void {
    this.#stop(watch);
    watch.id = ++this.#lastId;
    watch.status = 'pending';
    this.#byId.set(watch.id, watch);
    const { id, conversationId, since } = watch;
    const has = this.#kept.get(conversationId);
    if (this.#connection.isOpen) this.#connection.send({ type: 'watch', watch: { id, conversationId, has }, since });
  }

  #dropIfUnused(watch: Watch): void {
    if (watch.holders.size > 0 || this.#byConversation.get(watch.conversationId) !== watch) return;
    if (watch.status === 'live') this.#kept.set(watch.conversationId, this.#states.position);
    this.#byConversation.delete(watch.conversationId);
    this.#stop(watch);
  }

  /** A `hello` that is on its way may have named it, so the frame goes out on a channel that is not open yet too. */
  #stop({ id }: Watch): void {
    if (this.#byId.delete(id)) this.#connection.send({ type: 'unwatch', id });
  }
}
