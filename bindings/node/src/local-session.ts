import { AsyncResource } from 'node:async_hooks';
import type { CodexConversationFork } from './conversation.js';
import { fromCore, invalid } from './core/error.js';
import type * as Model from './core/surface.js';
import { Cursor } from './cursor.js';
import { Feed } from './feed.js';
import type { Handlers } from './handlers.js';
import { Host } from './host.js';
import { type Args, encode, isObject } from './json.js';
import { Link } from './link.js';
import { guard, type Listener } from './listeners.js';
import { type Delivery, Port } from './native.cjs';
import { Notifications } from './notifications.js';
import { Session } from './session.js';

const OPENINGS = ['create_conversation', 'start_conversation', 'load'];

/** The session of a surface whose core is in this process. */
export class LocalSession extends Session {
  readonly feed: Feed;
  protected readonly link: Link;
  readonly #port: Port;
  readonly #host: Host;
  readonly #notifications: Notifications;
  /** Whether the core may have the options of a conversation that is not in the list: one released or archived. */
  #keepsUnlisted: boolean;
  #closing: Promise<void> | undefined;
  #hasConnected = false;
  #live = false;

  constructor(options: Model.CodexSurfaceOptions) {
    super();
    const host = new Host(options);
    const port = fromCore(() => new Port(host.optionsJson, host.hostJson));
    this.#host = host;
    this.#keepsUnlisted = options.releaseIdleAfterMs != null;
    this.#port = port;
    this.feed = new Feed(port, {
      report: host.report,
      observe: (event) => this.#observe(event),
      missed: () => this.#setStatus(this.feed.snapshots.surface().status),
      pin: (conversationId) => {
        if (this.#closing) return () => {};
        const cursor = this.link.open({ kind: 'pin', conversationId });
        return () => this.link.drop(cursor);
      },
    });
    this.link = new Link(port, {
      isBusy: () => this.feed.busy,
      isLive: () => this.#live,
      deliverEvents: () => this.feed.deliver(),
      mark: (args) => host.configuring.mark(args),
      serve: (id, json) => {
        if (id === 0) host.alert(json, () => port.callSync('next_notice', undefined, '{}'));
        else host.answer(id, json).then((reply) => port.answer(id, reply));
      },
    });
    this.#notifications = new Notifications(this.link, host.report);
  }

  snapshot<Snapshot extends Model.CodexSurfaceSnapshot>(id: string | undefined): Snapshot {
    return this.feed.snapshots.get(id) as Snapshot;
  }

  /** Runs an action. An `extensionContext` goes to the conversation that it opens, else to the one it acts on. */
  override async call<T>(name: string, id: string | undefined, args: Args): Promise<T> {
    const { options } = args;
    if (isObject(options) && options.tools != null && name !== 'generate_text') {
      if (!OPENINGS.includes(name)) throw invalid("`tools` is for starting or loading; a fork has its source's");
      const toolset = this.#host.addToolset(options.tools as Model.CodexConversationTools['tools']);
      return this.call(name, id, { ...args, toolset, options: { ...options, tools: undefined } });
    }
    const { contexts } = this.#host;
    if (name === 'delete_conversation') {
      const result = await this.link.call<T>(name, id, args);
      // No event tells that a conversation outside the list was deleted.
      contexts.assign(this.checkId(args.conversationId), []);
      return result;
    }
    if (!isObject(options) || options.extensionContext === undefined) return this.link.call(name, id, args);
    const token = contexts.hold(options.extensionContext);
    // The core may keep the new context though the load fails, or keep the old one.
    if (name === 'load') contexts.assign(id as string, [...contexts.tokensOf(id as string), token]);
    try {
      const result = await this.link.call<T>(name, id, { ...args, options: { ...options, extensionContext: token } });
      contexts.assign((result ?? id) as string, [token]);
      return result;
    } finally {
      contexts.release(token);
    }
  }

  override async fork(name: string, id: string | undefined, args: Args): Promise<CodexConversationFork> {
    const fork = await super.fork(name, id, args);
    const { contexts } = this.#host;
    // A fork with no context of its own is handed its source's.
    if (contexts.tokensOf(fork.conversationId).length === 0) {
      contexts.assign(fork.conversationId, contexts.tokensOf(id ?? this.checkId(args.conversationId)));
    }
    return fork;
  }

  onNotification(
    id: string | undefined,
    listener: Listener<Model.CodexSurfaceServerNotification>,
    options: Model.CodexSurfaceNotificationOptions | undefined,
  ): () => void {
    return this.#notifications.listen(id, listener, options);
  }

  async caughtUp(): Promise<void> {
    await Promise.all([this.link.caughtUp(), this.#notifications.caughtUp()]);
  }

  forget(id: string): void {
    fromCore(() => this.#port.callSync('forget_conversation', id, '{}'));
    this.feed.clearStateListeners(id);
    this.link.flush();
    this.#drop(id);
  }

  close(): Promise<void> {
    this.#closing ??= this.link
      .call('close', undefined, {})
      .then(() => {})
      .finally(() => {
        this.feed.clear();
        this.#host.contexts.clear();
        this.#host.toolsets.clear();
        this.#live = false;
        this.link.flush();
      });
    return this.#closing;
  }

  selection(): string | undefined {
    return this.feed.snapshots.surface().activeConversationId ?? undefined;
  }

  /** Opens the core's side of a remote client. Its cursor gives the messages for that client. */
  openClient(request: Args) {
    const cursor = this.link.open({ kind: 'remote', ...request });
    let isOpen = true;
    return {
      report: this.#host.report,
      pull: async (): Promise<Delivery> => (isOpen ? this.link.pull(cursor) : { id: cursor, kind: 'end', json: '' }),
      input: (input: Args): void => {
        guard(
          (json) => this.#port.callSync('remote_input', undefined, json),
          encode({ cursor, ...input }),
          this.#host.report,
        );
      },
      drop: (): void => {
        isOpen = false;
        this.link.drop(cursor);
      },
    };
  }

  protected trimId(id: string): string {
    return JSON.parse(fromCore(() => this.#port.callSync('check_id', id, '{}')));
  }

  protected holdHandlers(callId: number, { onApproval, onClientRequest }: Handlers): () => void {
    this.#host.handlers.set(callId, {
      onApproval: onApproval && AsyncResource.bind(onApproval),
      onClientRequest: onClientRequest && AsyncResource.bind(onClientRequest),
    });
    return () => this.#host.handlers.delete(callId);
  }

  protected openEvents<Event extends Model.CodexSurfaceEvent>(id: string | undefined, signal: AbortSignal | undefined) {
    return new Cursor<Event>(this.link, { kind: 'events', conversationId: id, after: this.feed.snapshots.seq }, signal);
  }

  #observe(event: Model.CodexSurfaceEvent): void {
    if (event.type === 'conversation.summaryRemoved') {
      this.#keepsUnlisted ||= event.payload.reason === 'archived';
      this.#drop(event.conversationId, this.#keepsUnlisted && event.payload.reason !== 'deleted');
    }
    if (event.type === 'conversation.historyReplaced' && event.payload.reason === 'released') {
      this.feed.snapshots.release(event.conversationId);
    }
    if (event.type === 'surface.statusChanged') this.#setStatus(event.payload.status);
    if (event.type === 'surface.resynchronized') this.#setStatus(event.payload.snapshot.status);
  }

  #setStatus(status: Model.CodexSurfaceStatus): void {
    this.#hasConnected ||= status === 'ready';
    // After an error, only a surface that has been connected comes back by itself.
    this.#live = status === 'error' ? this.#hasConnected : status !== 'idle';
  }

  #drop(id: string, keepsContext = false): void {
    this.dropHandle(id);
    if (!keepsContext) this.#host.contexts.assign(id, []);
    this.feed.snapshots.release(id);
  }
}
