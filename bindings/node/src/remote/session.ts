import type { Calls } from '../calls.js';
import { CodexSurfaceError, errorOf, invalid } from '../core/error.js';
import type * as Model from '../core/surface.js';
import type { Handlers } from '../handlers.js';
import { Session } from '../session.js';
import { type CodexChannelSource, type CodexConnectOptions, Connection } from './connection.js';
import { EventQueue, type EventSource } from './event-queue.js';
import { RemoteFeed } from './feed.js';
import type { ServerFrame, State } from './frames.js';
import { RemotePort } from './port.js';
import { States } from './states.js';
import { resynchronized } from './steps.js';
import { Watches } from './watches.js';

/** The session of a surface that is served over a channel. */
export class RemoteSession extends Session {
  readonly feed: RemoteFeed;
  readonly connection: Connection;
  protected readonly link: Calls;
  readonly #states = new States();
  readonly #watches: Watches;
  readonly #port: RemotePort;

  constructor(source: CodexChannelSource, options: CodexConnectOptions) {
    super();
    this.connection = new Connection(source, options, {
      hello: () => ({
        since: this.#states.position.streamId ? this.#states.position : undefined,
        watches: this.#watches.resumed(),
      }),
      receive: (frames) => this.#receive(frames),
      opened: () => {
        this.#watches.askForOthers();
        this.#port.sendWaiting();
      },
      lost: (error, isFinal) => {
        this.#port.failAll(error);
        if (isFinal) this.feed.clear();
      },
    });
    this.#watches = new Watches(this.connection, this.#states);
    this.#port = new RemotePort(this.connection, this.#watches);
    this.link = this.#port.calls;
    this.feed = new RemoteFeed(this.#states, this.#watches, this.connection.report, (id) => this.forget(id));
  }

  snapshot<Snapshot extends Model.CodexSurfaceSnapshot>(id: string | undefined): Snapshot {
    return this.#states.get(id) as Snapshot;
  }

  selection(): string | undefined {
    return this.#states.own(undefined).activeConversationId ?? undefined;
  }

  onNotification(): never {
    throw new CodexSurfaceError('forbidden', "the server's own notifications are not sent to a remote client");
  }

  async caughtUp(): Promise<void> {
    if (this.connection.state.status !== 'closed') await this.call('caught_up', undefined, {});
  }

  /** Other clients may be using the conversation, so the serving side keeps it. */
  forget(id: string): void {
    this.dropHandle(id);
    this.#watches.forget(id);
  }

  async close(): Promise<void> {
    this.connection.close();
  }

  protected trimId(id: string): string {
    if (id.trim() === '') throw invalid('conversationId is blank');
    return id.trim();
  }

  protected holdHandlers(callId: number, handlers: Handlers): () => void {
    this.#port.handlers.set(callId, handlers);
    return () => this.#port.handlers.delete(callId);
  }

  protected openEvents<Event extends Model.CodexSurfaceEvent>(id: string | undefined, signal: AbortSignal | undefined) {
    const source: EventSource = {
      listen: (push, end) => {
        const endIfClosed = (): void => {
          const { status, error } = this.connection.state;
          if (status === 'closed') end(error?.code === 'closed' ? undefined : error);
        };
        const stops = [this.feed.onEvent(id, push, { onRefused: end }), this.connection.onStateChange(endIfClosed)];
        endIfClosed();
        return () => {
          for (const stop of stops) stop();
        };
      },
      resynchronize: (since) => {
        const scopes = id === undefined ? [id, ...this.#watches.live().map((watch) => watch.conversationId)] : [id];
        return scopes.map((scope) => resynchronized(scope, since, this.#states.get(scope)));
      },
    };
    return new EventQueue<Event>(source, signal);
  }

  #receive(frames: ServerFrame[]): void {
    for (const frame of frames) {
      if (Array.isArray(frame)) {
        this.feed.takeRow(frame);
        continue;
      }
      switch (frame.type) {
        case 'welcome':
          this.#states.describe(frame);
          this.#port.maxFrameBytes = frame.maxFrameBytes;
          break;
        case 'state':
          this.#takeState(frame);
          break;
        case 'surface':
          this.#states.replace(undefined, frame.snapshot);
          break;
        case 'step':
          this.feed.takeStep(frame);
          break;
        case 'delivery':
          this.#states.moveTo(frame.seq);
          this.#port.receive(frame);
          break;
        case 'refused':
          this.connection.report(errorOf(frame.error));
      }
    }
    this.feed.publish();
  }

  /** A restarted host has nothing loaded, so it is brought back to where the client was. */
  #takeState(state: State): void {
    const isRestart = state.streamId !== this.#states.position.streamId;
    const wasConnected = this.#states.own(undefined).status !== 'idle';
    const watches = isRestart ? this.#watches.live() : [];
    for (const watch of watches) watch.wasLoaded ||= this.#states.own(watch.conversationId).threadStatus !== null;
    this.feed.takeState(state);
    // Unlike `connect`, this selects nothing.
    if (isRestart && wasConnected && state.surface?.status === 'idle') this.#callUnasked('refresh_conversations');
    for (const { wasLoaded, status, conversationId } of watches) {
      if (wasLoaded && status === 'live') this.#callUnasked('load', conversationId);
    }
  }

  #callUnasked(name: string, id?: string): void {
    this.call(name, id, {}).catch((error: CodexSurfaceError) => {
      if (this.connection.isOpen) this.connection.report(error);
    });
  }
}
