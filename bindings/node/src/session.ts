import type { Calls } from './calls.js';
import { CodexConversation, type CodexConversationFork } from './conversation.js';
import { CodexSurfaceError, invalid } from './core/error.js';
import type * as Model from './core/surface.js';
import type { Feed } from './feed.js';
import type { Handlers } from './handlers.js';
import { type Args, isObject, split } from './json.js';
import type { Listener } from './listeners.js';
import { type TurnOptions, TurnRequest } from './turn-request.js';
import { TurnStream } from './turn-stream.js';

/** What an action on the selected conversation does while there is none. */
type Fallback = 'reject' | 'create' | 'skip';

/**
 * What a surface and its handles share, whether the core is in this process or behind a channel. An `id` names a
 * conversation, or the surface when it is `undefined`.
 */
export abstract class Session {
  abstract readonly feed: Pick<Feed, 'onEvent' | 'onStateChange' | 'subscribe'>;
  protected abstract readonly link: Calls;
  readonly #handles = new Map<string, CodexConversation>();
  #creating: Promise<string> | undefined;

  abstract snapshot<Snapshot extends Model.CodexSurfaceSnapshot>(id: string | undefined): Snapshot;

  /** The selected conversation as of the last event delivered. */
  abstract selection(): string | undefined;

  abstract onNotification(
    id: string | undefined,
    listener: Listener<Model.CodexSurfaceServerNotification>,
    options: Model.CodexSurfaceNotificationOptions | undefined,
  ): () => void;

  abstract caughtUp(): Promise<void>;

  abstract forget(id: string): void;

  abstract close(): Promise<void>;

  /** Trims an id, and throws if it is blank. */
  protected abstract trimId(id: string): string;

  /** Keeps the handlers of the `run` or `stream` with that id until the returned function is called. */
  protected abstract holdHandlers(callId: number, handlers: Handlers): () => void;

  protected abstract openEvents<Event extends Model.CodexSurfaceEvent>(
    id: string | undefined,
    signal: AbortSignal | undefined,
  ): AsyncIterableIterator<Event>;

  /** The id as the core knows it. */
  checkId(id: unknown): string {
    if (typeof id !== 'string') throw invalid('`conversationId` must be a string');
    return this.#handles.has(id) ? id : this.trimId(id);
  }

  handle(id: string): CodexConversation {
    const handle = this.#handles.get(id) ?? new CodexConversation(this, id);
    this.#handles.set(id, handle);
    return handle;
  }

  call<T>(name: string, id: string | undefined, args: Args): Promise<T> {
    return this.link.call(name, id, args);
  }

  async callAbortable<T>(name: string, id: string | undefined, args: Args): Promise<T> {
    const [{ signal }, options] = split(args.options as Model.CodexSurfaceAbortable, 'signal');
    return this.link.call(name, id, { ...args, options }, signal);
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

  async run(id: string, prompt: string, given: TurnOptions | undefined): Promise<Model.CodexSurfaceRunResult> {
    const request = new TurnRequest(prompt, given);
    const callId = this.link.nextId();
    const release = this.holdHandlers(callId, request.handlers);
    try {
      return request.read(await this.link.call('run', id, request.args, request.signal, callId));
    } finally {
      release();
    }
  }

  stream(id: string, prompt: string, given: TurnOptions | undefined): Model.CodexSurfaceTurnStream {
    return new TurnStream(this.link, id, prompt, given, this.holdHandlers.bind(this));
  }

  events<Event extends Model.CodexSurfaceEvent>(
    id: string | undefined,
    given: Model.CodexSurfaceAbortable | undefined,
  ) {
    if (given != null && !isObject(given)) throw invalid('options: expected an object, as in `{ signal }`');
    const { signal, ...rest } = (given ?? {}) as Model.CodexSurfaceAbortable;
    for (const key in rest) throw invalid(`options: unknown field \`${key}\`, expected \`signal\``);
    return this.openEvents<Event>(id, signal);
  }

  protected dropHandle(id: string): void {
    this.#handles.delete(id);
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
}
