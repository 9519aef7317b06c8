/** The options that hold functions or signals, and so stay on the JavaScript side. */

import type { CodexConversationEvent } from './generated/events.js';
import type {
  CodexSurfaceApproval,
  CodexSurfaceApprovalDecision,
  CodexSurfaceApprovalOptions,
  CodexSurfaceApprovalScope,
  CodexSurfaceClientRequest,
  CodexSurfaceClientRequestAnswer,
  CodexSurfaceConfigureContext,
  CodexSurfaceConversationConfig,
  CodexSurfaceHookAnswer,
  CodexSurfaceHookedPrompt,
  CodexSurfaceHookedStop,
  CodexSurfaceHookedTool,
  CodexSurfaceRunResult,
  CodexSurfaceServerExit,
  CodexSurfaceToolCall,
  CodexSurfaceToolDefinition,
  CodexSurfaceToolResult,
  CodexSurfaceTurnOptions,
  CodexSurfaceUnknownNotification,
} from './generated/types.js';

type Awaitable<T> = T | PromiseLike<T>;
type JsonValue = string | number | boolean | object | null;
type Handler<Request, Answer> = (request: Request, callback: CodexSurfaceCallbackContext) => Awaitable<Answer>;

/** The callbacks among a surface's options. */
export interface CodexSurfaceHooks {
  /** The host's own tools and conversation set-up, in the order they apply. */
  extensions?: readonly CodexSurfaceExtension[] | undefined;
  /** Functions that watch the agent's work in every conversation, and may block it or add to it. */
  hooks?: CodexSurfaceAgentHooks | undefined;
  /** Answers the server's requests that the surface does not serve, by method. */
  serverRequests?: Readonly<Record<string, CodexSurfaceServerRequestHandler>> | undefined;
  /** Gets each notification whose method this release does not know. */
  onUnknownNotification?: ((notification: CodexSurfaceUnknownNotification) => void) | undefined;
  /** Gets whatever a listener, tool or handler throws or rejects with. By default that is a process warning. */
  onListenerError?: ((error: unknown) => void) | undefined;
}

type Hook<Asked> = (
  asked: Asked,
  callback: CodexSurfaceCallbackContext,
) => Awaitable<CodexSurfaceHookAnswer | null | undefined> | Awaitable<void>;

/** A hook that returns nothing lets the agent go on. One that throws or times out blocks. */
export interface CodexSurfaceAgentHooks {
  /** Sees each command, patch and tool call before it runs. Blocking shows the model the reason. */
  beforeTool?: Hook<CodexSurfaceHookedTool> | undefined;
  /** Sees each call's result before the model does. Blocking shows the model the reason in its place. */
  afterTool?: Hook<CodexSurfaceHookedTool> | undefined;
  /** Sees each prompt before the model does. Blocking fails the turn. */
  beforePrompt?: Hook<CodexSurfaceHookedPrompt> | undefined;
  /** Runs when the agent wants to end its turn. Blocking sends it back to work, with the reason as its prompt. */
  beforeStop?: Hook<CodexSurfaceHookedStop> | undefined;
}

/**
 * Takes a request's parameters and gives its result, both untouched. A throw refuses the request, and goes to
 * `onListenerError`. A handler may declare the parameters as the type that the server's schema gives them.
 */
export type CodexSurfaceServerRequestHandler = {
  handle(params: unknown, callback: CodexSurfaceCallbackContext): Awaitable<JsonValue>;
}['handle'];

/** The callbacks among a child process's options. */
export interface CodexSurfaceProcessHooks {
  /** Gets what the server writes to stderr. */
  onStderr?: ((text: string) => void) | undefined;
  /** Runs each time a server process ends. */
  onExit?: ((exit: CodexSurfaceServerExit) => void) | undefined;
}

/** Options of work that can be cancelled. */
export interface CodexSurfaceAbortable {
  /** Aborting stops the work, interrupts its turn if it has one, and rejects with the code `cancelled`. */
  signal?: AbortSignal | undefined;
}

/** What a tool, hook or handler gets besides its request. */
export interface CodexSurfaceCallbackContext {
  /** Aborts when the answer is no longer wanted: its turn ended, its request was withdrawn or the surface closed. */
  readonly signal: AbortSignal;
}

/** What a host adds to the agent. */
export interface CodexSurfaceExtension {
  /** Runs before a conversation is created, forked or loaded. A throw fails that action with `callback_failed`. */
  configureConversation?(
    context: CodexSurfaceConfigureContext,
    callback: CodexSurfaceCallbackContext,
  ): Awaitable<CodexSurfaceConversationConfig | null | undefined> | Awaitable<void>;
  /** Tools that the model may call in conversations created by this surface. */
  dynamicTools?: readonly CodexSurfaceDynamicTool[] | undefined;
}

/** A tool that runs in the host. */
export interface CodexSurfaceDynamicTool extends CodexSurfaceToolDefinition {
  /**
   * Serves one call. JSON data that is neither text nor a result reaches the model as JSON text. A throw tells the
   * model that the call failed, with the error's message, and goes to `onListenerError`.
   */
  execute(call: CodexSurfaceToolCall & CodexSurfaceCallbackContext): Awaitable<CodexSurfaceToolResult | JsonValue>;
}

/** The tools of one conversation. */
export interface CodexConversationTools {
  /**
   * Tools that only this conversation and its forks have. One replaces a tool of the surface's that has its name. On
   * `load` they give the code alone, and the model keeps seeing the definitions that the conversation began with.
   */
  tools?: readonly CodexSurfaceDynamicTool[] | undefined;
}

/** A schema of a library such as zod, Valibot or ArkType, by the Standard Schema interface that they share. */
export interface CodexSurfaceSchema<Output = unknown> {
  readonly '~standard': {
    readonly vendor: string;
    readonly validate: (
      value: unknown,
    ) => Awaitable<
      { readonly value: Output; readonly issues?: undefined } | { readonly issues: readonly CodexSurfaceSchemaIssue[] }
    >;
    readonly types?: { readonly output: Output } | undefined;
  };
}

/** One way in which a value does not fit its schema. */
export interface CodexSurfaceSchemaIssue {
  readonly message: string;
  readonly path?: readonly (PropertyKey | { readonly key: PropertyKey })[] | undefined;
}

/** What `defineTool` takes. */
export interface CodexSurfaceTypedTool<Input> extends Omit<CodexSurfaceToolDefinition, 'inputSchema'> {
  /** Gives the schema that the model sees, the check of its arguments, and their type. */
  input: CodexSurfaceSchema<Input>;
  /** The JSON Schema of `input`, for a library that cannot write one itself. */
  inputSchema?: unknown;
  /** Serves one call whose arguments fit. It returns and throws as any tool does. */
  execute(
    args: Input,
    call: CodexSurfaceToolCall & CodexSurfaceCallbackContext,
  ): Awaitable<CodexSurfaceToolResult | JsonValue>;
}

/** The answer to an approval: a decision that holds once, or one with the arguments of `resolveApproval`. */
export type CodexSurfaceApprovalAnswer =
  | CodexSurfaceApprovalDecision
  | {
      decision: CodexSurfaceApprovalDecision;
      scope?: CodexSurfaceApprovalScope | undefined;
      options?: CodexSurfaceApprovalOptions | undefined;
    };

/** Options of `run` and `stream`. The handlers also get the requests of the turn's sub-agents. */
export interface CodexSurfaceRunOptions extends CodexSurfaceTurnOptions {
  /** Answers each approval. A throw denies it. */
  onApproval?: Handler<CodexSurfaceApproval, CodexSurfaceApprovalAnswer> | undefined;
  /** Answers each question, confirmation or elicitation. A throw refuses it. */
  onClientRequest?: Handler<CodexSurfaceClientRequest, CodexSurfaceClientRequestAnswer> | undefined;
}

/** Options of a `run` or `stream` whose answer has a type. */
export interface CodexSurfaceTypedRunOptions<Output> extends CodexSurfaceRunOptions {
  /**
   * Gives the schema that the model must follow, the check of its answer, and the type of the result's `output`. For a
   * library that cannot write JSON Schema, give that as `outputSchema` too.
   */
  output: CodexSurfaceSchema<Output>;
}

/** A finished turn whose answer has a type. */
export interface CodexSurfaceTypedRunResult<Output> extends CodexSurfaceRunResult {
  /** The answer, as its schema parsed it. */
  output: Output;
}

/** The events of one turn, for `for await`. Its two promises read no event, and settle whether or not any is read. */
export interface CodexSurfaceTurnStream<Result = CodexSurfaceRunResult>
  extends AsyncIterableIterator<CodexConversationEvent> {
  /** Resolves with the turn's id once the server has started it, or rejects with why it did not start. */
  started(): Promise<string>;
  /** Settles as `run` would. If the loop is left before the turn ends, it rejects with `cancelled`. */
  result(): Promise<Result>;
}
