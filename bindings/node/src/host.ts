import { debuglog } from 'node:util';
import { Callbacks, describe } from './callbacks.js';
import { Configuring } from './configuring.js';
import { Contexts } from './contexts.js';
import { invalid } from './core/error.js';
import type * as Model from './core/surface.js';
import { withPackageBinary } from './discovery.js';
import { answerRequest, type Handlers, type RequestCallback } from './handlers.js';
import { type Args, checkFunction, encode, isLiteral, isObject, objects, split } from './json.js';
import { guard, type Report } from './listeners.js';
import { checkedTools, describeTools } from './tools.js';

type Callback =
  | { name: 'tool'; call: Model.CodexSurfaceToolCall; toolset?: number }
  | { name: 'configure'; index: number; context: Model.CodexSurfaceConfigureContext }
  | { name: 'hook'; hook: keyof Model.CodexSurfaceAgentHooks; asked: { extensionContext?: unknown } }
  | { name: 'serverRequest'; method: string; params: unknown }
  | RequestCallback;

type Notice =
  | { name: 'stderr'; text: string }
  | { name: 'exit'; exit: Model.CodexSurfaceServerExit }
  | { name: 'unknownNotification'; notification: Model.CodexSurfaceUnknownNotification }
  | { name: 'log'; level: string; message: string };

/** What the core says with no answer due: that a callback or a toolset is no longer wanted, or that notices wait. */
type Alert = { name: 'cancel'; callbackId: number } | { name: 'release'; toolset: number } | { name: 'notices' };

const log = debuglog('codex-surface');

/** The host's side of a surface's options: the functions, which the core calls by name. */
export class Host {
  readonly contexts = new Contexts();
  readonly configuring = new Configuring();
  readonly #callbacks = new Callbacks();
  /** The handlers of each pending `run`, by its call's id. */
  readonly handlers = new Map<number, Handlers>();
  /** The options that the core reads, and what it should call back for. */
  readonly optionsJson: string;
  readonly hostJson: string;
  readonly #hooks: Model.CodexSurfaceHooks;
  readonly #process: Model.CodexSurfaceProcessHooks;
  readonly #tools: Model.CodexSurfaceDynamicTool[];
  /** The tools of single conversations, until the core releases them. */
  readonly toolsets = new Map<number, Model.CodexSurfaceDynamicTool[]>();
  #lastToolset = 0;
  readonly #configurers: Model.CodexSurfaceExtension[];
  readonly #serverRequests: Map<string, Model.CodexSurfaceServerRequestHandler>;

  constructor(options: Model.CodexSurfaceOptions) {
    if (!isObject(options)) throw invalid('the options must be an object');
    const [hooks, rest] = split(
      options as Model.CodexSurfaceOptions,
      'extensions',
      'hooks',
      'onListenerError',
      'onUnknownNotification',
      'serverRequests',
    );
    const [process, transport] = split(options.transport as Model.CodexSurfaceStdioTransport, 'onStderr', 'onExit');
    const extensions = objects('extensions', hooks.extensions);
    this.#hooks = hooks;
    this.#process = process;
    this.#tools = extensions.flatMap((extension) => checkedTools('dynamicTools', extension.dynamicTools));
    this.#configurers = extensions.filter((extension) => extension.configureConversation != null);
    for (const extension of extensions) checkExtension(extension);
    const serverRequests = hooks.serverRequests ?? {};
    if (!isObject(serverRequests)) throw invalid('`serverRequests` must be an object with a function for each method');
    this.#serverRequests = new Map(Object.entries(serverRequests));
    for (const [method, handler] of this.#serverRequests) checkFunction(`serverRequests.${method}`, handler);

    const notices = {
      stderr: process.onStderr,
      exit: process.onExit,
      unknownNotification: hooks.onUnknownNotification,
    };
    this.optionsJson = encode({ ...(rest as Args), transport: withPackageBinary(transport) });
    this.hostJson = encode({
      ...describeTools(this.#tools),
      hooks: hookNames(hooks.hooks ?? {}),
      configurers: this.#configurers.length,
      serverRequests: [...this.#serverRequests.keys()],
      notices: Object.entries(notices).flatMap(([name, hook]) => (hook ? [name] : [])),
      logLevel: log.enabled ? 'debug' : undefined,
    });
  }

  readonly report: Report = (error) => guard(this.#hooks.onListenerError ?? warn, error, warn);

  /** Keeps a conversation's own tools, and describes them for the core. */
  addToolset(given: Model.CodexConversationTools['tools']): object {
    const tools = checkedTools('tools', given);
    this.toolsets.set(++this.#lastToolset, tools);
    return { id: this.#lastToolset, ...describeTools(tools) };
  }

  /** `nextNotice` takes one notice from the core, as JSON, which is `null` when there are no more. */
  alert(json: string, nextNotice: () => string): void {
    const alert = JSON.parse(json) as Alert;
    if (alert.name === 'cancel') this.#callbacks.cancel(alert.callbackId);
    else if (alert.name === 'release') this.toolsets.delete(alert.toolset);
    else this.#readNotices(nextNotice);
  }

  #readNotices(nextNotice: () => string): void {
    for (let json = nextNotice(); json !== 'null'; json = nextNotice()) this.#notify(JSON.parse(json) as Notice);
  }

  #notify(notice: Notice): void {
    if (notice.name === 'stderr') guard(this.#process.onStderr, notice.text, this.report);
    else if (notice.name === 'exit') guard(this.#process.onExit, notice.exit, this.report);
    else if (notice.name === 'log') log('%s: %s', notice.level, notice.message);
    else guard(this.#hooks.onUnknownNotification, notice.notification, this.report);
  }

  /** Runs a callback, and gives its answer as JSON. It never rejects. */
  answer(id: number, json: string): Promise<string> {
    const callback = JSON.parse(json) as Callback;
    // A configurer's failure is the failure of its action, so the host hears of it already.
    const onFailure = callback.name === 'configure' ? undefined : this.report;
    return this.#callbacks.run(id, (signal) => this.#run(id, callback, signal), onFailure);
  }

  async #run(id: number, callback: Callback, signal: AbortSignal): Promise<unknown> {
    switch (callback.name) {
      case 'tool': {
        // The signal is not enumerable, so that a call can be logged or posted to a worker as plain data.
        const call = Object.defineProperty(this.contexts.restore(callback.call), 'signal', { value: signal });
        const tools = callback.toolset === undefined ? this.#tools : this.toolsets.get(callback.toolset);
        const tool = tools?.find(({ name }) => name === call.name);
        return tool?.execute(call as typeof call & Model.CodexSurfaceCallbackContext);
      }
      case 'configure': {
        const context = this.contexts.restore(callback.context);
        if (context.createOptions) context.createOptions = this.contexts.restore(context.createOptions);
        const hook = () => this.#configurers[callback.index].configureConversation?.(context, { signal });
        return context.conversationId == null ? hook() : this.configuring.run(id, hook);
      }
      case 'hook':
        return this.#hooks.hooks?.[callback.hook]?.(this.contexts.restore(callback.asked) as never, { signal });
      case 'serverRequest':
        return this.#serverRequests.get(callback.method)?.(callback.params, { signal });
      default:
        return answerRequest(this.handlers.get(callback.callId), callback, signal);
    }
  }
}

function hookNames(hooks: Model.CodexSurfaceAgentHooks): string[] {
  if (!isObject(hooks as unknown)) throw invalid('`hooks` must be an object with a function for each hook');
  const names = ['beforeTool', 'afterTool', 'beforePrompt', 'beforeStop'] as const;
  const unknown = Object.keys(hooks).find((key) => !names.some((name) => name === key));
  if (unknown && isLiteral(hooks)) throw invalid(`hooks: unknown field \`${unknown}\`, expected ${names.join(', ')}`);
  const given = names.filter((name) => hooks[name] != null);
  for (const name of given) checkFunction(`hooks.${name}`, hooks[name]);
  return given;
}

function checkExtension(extension: Model.CodexSurfaceExtension): void {
  if (extension.configureConversation != null) checkFunction('configureConversation', extension.configureConversation);
  const unknown = Object.keys(extension).find((key) => key !== 'configureConversation' && key !== 'dynamicTools');
  if (unknown && isLiteral(extension)) throw invalid(`extensions: unknown field \`${unknown}\``);
}

function warn(error: unknown): void {
  process.emitWarning(`A listener, tool or handler failed: ${describe(error)}`, 'CodexSurfaceWarning');
}
