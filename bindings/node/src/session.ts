import { AsyncResource } from 'node:async_hooks';
import { CodexConversation, type CodexConversationFork } from './conversation.js';
import { CodexSurfaceError, fromCore, invalid } from './core/error.js';
import type * as Model from './core/surface.js';
import { Cursor } from './cursor.js';
import { Feed } from './feed.js';
import { Host } from './host.js';
import { type Args, isObject, split } from './json.js';
import { Link } from './link.js';
import { Port } from './native.cjs';

/** What an action on the selected conversation does while there is none. */
type Fallback = 'reject' | 'create' | 'skip';

/** What a surface and its handles share. An `id` names a conversation, or the surface when it is `undefined`. */
export class Session {
  readonly feed: Feed;
  readonly #port: Port;
  readonly #host: Host;
  readonly #link: Link;
  readonly #handles = new Map<string, CodexConversation>();
  #creating: Promise<string> | undefined;
  #closing: Promise<void> | undefined;
  #hasConnected = false;
  #live = false;

  constructor(options: Model.CodexSurfaceOptions) {
    const host = new Host(options);
    const port = fromCore(() => new Port(host.optionsJson, host.hostJson));
    this.#host = host;
    this.#port = port;
    this.feed = new Feed(port, {
      report: host.report,
      observe: (event) => this.#observe(event),
      missed: () => this.#setStatus(this.feed.snapshots.surface().status),
      pin: (conversationId) => {
        if (this.#closing) return () => {};
        const cursor = this.#link.open({ kind: 'pin', conversationId });
        return () => this.#link.drop(cursor);
      },
    });
    this.#link = new Link(port, {
      isBusy: () => this.feed.busy,
      isLive: () => this.#live,
      deliverEvents: () => this.feed.deliver(),
      serve: (id, json) => {
        if (id === 0) host.alert(json, () => port.callSync('next_notice', undefined, '{}'));
        else host.answer(id, json).then((reply) => port.answer(id, reply));
      },
    });
  }

  snapshot<Snapshot extends Model.CodexSurfaceSnapshot>(id: string | undefined): Snapshot {
    return this.feed.snapshots.get(id) as Snapshot;
  }

  /** The id as the core knows it. */
  checkId(id: unknown): string {
    if (typeof id !== 'string') throw invalid('`conversationId` must be a string');
    return this.#handles.has(id) ? id : JSON.parse(fromCore(() => this.#port.callSync('check_id', id, '{}')));
  }

  handle(id: string): CodexConversation {
    const handle = this.#handles.get(id) ?? new CodexConversation(this, id);
    this.#handles.set(id, handle);
    return handle;
  }

  /** Runs an action. An `extensionContext` goes to the conversation that it opens, else to the one it acts on. */
  async call<T>(name: string, id: string | undefined, args: Args): Promise<T> {
    const { options } = args;
    if (!isObject(options) || options.extensionContext === undefined) return this.#link.call(name, id, args);
    const { contexts } = this.#host;
    const token = contexts.hold(options.extensionContext);
    // The core may keep the new context though the load fails, or keep the old one.
    if (name === 'load') contexts.assign(id as string, [...contexts.tokensOf(id as string), token]);
    try {
      const result = await this.#link.call<T>(name, id, { ...args, options: { ...options, extensionContext: token } });
      contexts.assign((result ?? id) as string, [token]);
      return result;
    } finally {
      contexts.release(token);
    }
  }

  async callAbortable<T>(name: string, id: string | undefined, args: Args): Promise<T> {
    const [{ signal }, options] = split(args.options as Model.CodexSurfaceAbortable, 'signal');
    return this.#link.call(name, id, { ...args, options }, signal);
  }

  async act<Snapshot extends Model.CodexSurfaceSnapshot>(name: string, id: string | undefined, args: Args) {
    await this.call(name, id, args);
    return this.snapshot<Snapshot>(id);
  }

  async acknowledge(name: string, id: string | undefined, args: Args): Promise<Record<string, never>> {
    await this.call(name, id, args);
    return {};
  }

  async start(name: string, id: string | undefined, args: Args): Promise<CodexConversation> {
    return this.handle(await this.call<string>(name, id, args));
  }

  async fork(name: string, id: string | undefined, args: Args): Promise<CodexConversationFork> {
    const conversation = await this.start(name, id, args);
    const { contexts } = this.#host;
    // A fork with no context of its own is handed its source's.
    if (contexts.tokensOf(conversation.id).length === 0) {
      contexts.assign(conversation.id, contexts.tokensOf(id ?? this.checkId(args.conversationId)));
    }
    return { conversationId: conversation.id, conversation, snapshot: conversation.getSnapshot() };
  }

  async actOnSelected(name: string, fallback: Fallback, args: Args): Promise<Model.CodexSurfaceSnapshot> {
    // An earlier call may still be making the conversation that this one is meant for.
    let id = this.#creating ? await this.#creating.catch(() => undefined) : this.selection();
    if (fallback === 'create' && id === undefined) {
      // The core would refuse this too, but only after a conversation had been made for it.
      const [key, text] = Object.entries(args)[0];
      const hasFiles = (args.options as Model.SendCodexMessageOptions | undefined)?.attachments?.length;
      if (key !== 'options' && !(typeof text === 'string' && (text.trim() || hasFiles)))
        throw invalid(`\`${key}\` must be non-blank text`);
      id = await this.#selectOrCreate();
    } else if (fallback === 'reject') {
      id ??= await this.requireSelected();
    }
    if (id !== undefined) await this.call(name, id, args);
    return this.snapshot(undefined);
  }

  async callOnSelected<T>(name: string, id: string | undefined, args: Args): Promise<T> {
    return this.call(name, id == null ? (this.selection() ?? (await this.requireSelected())) : this.checkId(id), args);
  }

  /** The selected conversation. Connecting may select one, so with none it connects first. */
  async selected(): Promise<string | undefined> {
    if (this.selection() === undefined) await this.call('connect', undefined, {});
    return this.selection();
  }

  async requireSelected(): Promise<string> {
    const id = await this.selected();
    if (id === undefined) throw new CodexSurfaceError('invalid_state', 'no conversation is selected');
    return id;
  }

  async run<T>(id: string, prompt: string, given: Model.CodexSurfaceRunOptions | undefined): Promise<T> {
    const [{ signal, onApproval, onClientRequest }, options] = split(given, 'signal', 'onApproval', 'onClientRequest');
    const handlers = [onApproval && 'approval', onClientRequest && 'clientRequest'].filter(Boolean);
    const callId = this.#link.nextId();
    this.#host.handlers.set(callId, {
      onApproval: onApproval && AsyncResource.bind(onApproval),
      onClientRequest: onClientRequest && AsyncResource.bind(onClientRequest),
    });
    try {
      return await this.#link.call('run', id, { prompt, options, handlers }, signal, callId);
    } finally {
      this.#host.handlers.delete(callId);
    }
  }

  stream(id: string, prompt: string, given: Model.CodexSurfaceTurnOptions | undefined) {
    const [{ signal }, options] = split(given, 'signal');
    const request = { kind: 'stream', conversationId: id, prompt, options };
    const cursor = new Cursor<Model.CodexConversationEvent>(this.#link, request, signal);
    // The turn starts now. Waiting for its first batch keeps deliveries coming until the surface is connected.
    cursor.fill();
    return cursor;
  }

  events<Event extends Model.CodexSurfaceEvent>(
    id: string | undefined,
    given: Model.CodexSurfaceAbortable | undefined,
  ) {
    if (given != null && !isObject(given)) throw invalid('options: expected an object, as in `{ signal }`');
    const { signal, ...rest } = (given ?? {}) as Model.CodexSurfaceAbortable;
    for (const key in rest) throw invalid(`options: unknown field \`${key}\`, expected \`signal\``);
    return new Cursor<Event>(
      this.#link,
      { kind: 'events', conversationId: id, after: this.feed.snapshots.seq },
      signal,
    );
  }

  caughtUp(): Promise<void> {
    return this.#link.caughtUp();
  }

  forget(id: string): void {
    fromCore(() => this.#port.callSync('forget_conversation', id, '{}'));
    this.feed.clearStateListeners(id);
    this.#link.flush();
    this.#drop(id);
  }

  close(): Promise<void> {
    this.#closing ??= this.#link
      .call('close', undefined, {})
      .then(() => {})
      .finally(() => {
        this.feed.clear();
        this.#host.contexts.clear();
        this.#live = false;
        this.#link.flush();
      });
    return this.#closing;
  }

  /** The selected conversation as of the last event delivered. */
  selection(): string | undefined {
    return this.feed.snapshots.surface().activeConversationId ?? undefined;
  }

  /** Concurrent callers share one new conversation. */
  #selectOrCreate(): Promise<string> {
    this.#creating ??= this.selected()
      .then((id) => id ?? this.call<string>('create_conversation', undefined, {}))
      .finally(() => {
        this.#creating = undefined;
      });
    return this.#creating;
  }

  #observe(event: Model.CodexSurfaceEvent): void {
    if (event.type === 'conversation.summaryRemoved') this.#drop(event.conversationId);
    if (event.type === 'surface.statusChanged') this.#setStatus(event.payload.status);
    if (event.type === 'surface.resynchronized') this.#setStatus(event.payload.snapshot.status);
  }

  #setStatus(status: Model.CodexSurfaceStatus): void {
    this.#hasConnected ||= status === 'ready';
    // After an error, only a surface that has been connected comes back by itself.
    this.#live = status === 'error' ? this.#hasConnected : status !== 'idle';
  }

  #drop(id: string): void {
    this.#handles.delete(id);
    this.#host.contexts.assign(id, []);
    this.feed.snapshots.release(id);
  }
}
