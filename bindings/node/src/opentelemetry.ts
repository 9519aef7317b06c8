/** Turns, tool calls and token usage as OpenTelemetry spans, with the names of the GenAI conventions. */

import {
  type Attributes,
  type Context,
  context,
  ROOT_CONTEXT,
  type Span,
  SpanKind,
  SpanStatusCode,
  type Tracer,
  type TracerProvider,
  trace,
} from '@opentelemetry/api';
import { callerWatchers } from './callers.js';
import type {
  CodexConversationEvent,
  CodexConversationSummary,
  CodexSurfaceEvent,
  CodexSurfaceTokenUsage,
  SurfaceMessageToolPart,
} from './core/surface.js';

/** Options of `traceCodex`. */
export interface CodexTraceOptions {
  /** Where the spans go. By default the provider that the host has registered. */
  tracerProvider?: TracerProvider | undefined;
  /** Also record prompts, answers, error messages, and the arguments and results of tools. Default false. */
  captureContent?: boolean | undefined;
}

/** The built-in tools have titles that hold what they work on, so their spans get these names instead. */
const TOOL_NAMES: Record<string, string> = { command: 'shell', fileChange: 'apply_patch', webSearch: 'web_search' };
const CONVERSATIONS_KEPT = 10_000;
const MAX_CONTENT_LENGTH = 65_536;

interface Conversation {
  summary?: CodexConversationSummary;
  model?: string | undefined;
  parentId?: string | undefined;
  /** The context of whoever last asked for a turn. */
  caller?: Context;
  prompt?: string | undefined;
  turn?: Turn | undefined;
}

interface Turn {
  id: string;
  startedAt: Date;
  caller: Context;
  /** It starts as late as it can, because a sub-agent's turn begins before anything says whose sub-agent it is. */
  span?: Span;
  usage?: CodexSurfaceTokenUsage | null;
  answer?: { itemId: string; text: string };
  tools: Map<string, { part: SurfaceMessageToolPart; startedAt: Date }>;
}

/**
 * Records each later turn of a surface, local or remote, as an `invoke_agent` span with an `execute_tool` span for each
 * tool call. Call it before conversations are opened. Returns a function that ends the open spans and stops.
 */
export function traceCodex(
  surface: { onEvent(listener: (event: CodexSurfaceEvent) => void): () => void },
  options: CodexTraceOptions = {},
): () => void {
  const spans = new Spans(
    (options.tracerProvider ?? trace).getTracer('codex-surface'),
    options.captureContent === true,
  );
  const noteCaller = (id: string): void => {
    spans.of(id).caller = context.active();
  };
  const stop = (): void => {
    unsubscribe();
    callerWatchers.delete(noteCaller);
    spans.endAll(new Date(), 'cancelled');
  };
  const unsubscribe = surface.onEvent((event) => {
    if (event.type === 'surface.statusChanged') {
      if (event.payload.status === 'error') spans.endAll(new Date(event.occurredAt), 'connection_lost');
      // A surface is idle again only once it has closed.
      if (event.payload.status === 'idle') stop();
    } else if ('conversationId' in event) {
      spans.take(event);
    }
  });
  callerWatchers.add(noteCaller);
  return stop;
}

class Spans {
  readonly #conversations = new Map<string, Conversation>();
  readonly #tracer: Tracer;
  readonly #capturesContent: boolean;

  constructor(tracer: Tracer, capturesContent: boolean) {
    this.#tracer = tracer;
    this.#capturesContent = capturesContent;
  }

  of(id: string): Conversation {
    const known = this.#conversations.get(id);
    if (known) return known;
    for (const [other, { turn }] of this.#conversations) {
      if (this.#conversations.size < CONVERSATIONS_KEPT) break;
      if (!turn) this.#conversations.delete(other);
    }
    const added: Conversation = {};
    this.#conversations.set(id, added);
    return added;
  }

  endAll(at: Date, errorType: string): void {
    for (const id of this.#conversations.keys()) this.#end(id, at, errorType);
  }

  take(event: CodexConversationEvent): void {
    if (event.type === 'message.delta' && !this.#capturesContent) return;
    const id = event.conversationId;
    const own = this.of(id);
    const at = new Date(event.occurredAt);
    const turn = 'turnId' in event && own.turn?.id === event.turnId ? own.turn : undefined;
    switch (event.type) {
      case 'conversation.summaryUpserted':
        own.summary = event.payload.summary;
        own.parentId ??= own.summary.parentConversationId;
        break;
      case 'conversation.settingsChanged':
        own.model = event.payload.selectedModelId ?? undefined;
        break;
      case 'conversation.summaryRemoved':
        this.#end(id, at, 'cancelled');
        this.#conversations.delete(id);
        break;
      case 'subagent.toolCallChanged': {
        const { tool, receiverConversationIds } = event.payload.toolCall;
        if (tool === 'spawnAgent') for (const agent of receiverConversationIds) this.of(agent).parentId = id;
        break;
      }
      case 'subagent.activity':
        if (event.payload.activity.kind === 'started')
          this.of(event.payload.activity.agentConversationId).parentId = id;
        break;
      case 'message.appended':
        if (this.#capturesContent && event.payload.message.role === 'user') {
          own.prompt ??= event.payload.message.parts.map((part) => (part.type === 'text' ? part.text : '')).join('');
        }
        break;
      case 'turn.started':
        this.#end(id, at, 'cancelled');
        own.turn = { id: event.turnId, startedAt: at, caller: own.caller ?? ROOT_CONTEXT, tools: new Map() };
        break;
      case 'message.delta':
        if (turn) {
          const { itemId, delta } = event.payload;
          turn.answer = { itemId, text: (turn.answer?.itemId === itemId ? turn.answer.text : '') + delta };
        }
        break;
      case 'conversation.executionUsageChanged':
        if (turn) turn.usage = event.payload.usage.execution;
        break;
      case 'tool.started':
        turn?.tools.set(event.payload.toolPart.id, { part: event.payload.toolPart, startedAt: at });
        break;
      case 'tool.completed':
        if (turn) this.#endTool(id, turn, event.payload.toolPart, at);
        break;
      case 'turn.completed': {
        const { status, error } = event.payload;
        if (turn) this.#spanOf(id, turn).setAttribute('codex.turn.status', status);
        if (turn) this.#end(id, at, status === 'failed' ? (error?.kind ?? 'other') : undefined, error?.message);
        break;
      }
    }
  }

  #spanOf(id: string, turn: Turn, depth = 0): Span {
    if (turn.span) return turn.span;
    const { parentId, summary } = this.of(id);
    // The bound guards against a loop of parents.
    const parentTurn = parentId === undefined || depth > 16 ? undefined : this.#conversations.get(parentId)?.turn;
    const parent = parentId !== undefined && parentTurn && this.#spanOf(parentId, parentTurn, depth + 1);
    const agent = summary?.agentRole ?? 'codex';
    const attributes = {
      'gen_ai.operation.name': 'invoke_agent',
      'gen_ai.agent.name': agent,
      'gen_ai.provider.name': summary?.modelProvider ?? 'openai',
      'gen_ai.conversation.id': id,
      'codex.turn.id': turn.id,
    };
    turn.span = this.#tracer.startSpan(
      `invoke_agent ${agent}`,
      { kind: SpanKind.CLIENT, startTime: turn.startedAt, attributes },
      parent ? trace.setSpan(ROOT_CONTEXT, parent) : turn.caller,
    );
    return turn.span;
  }

  #endTool(id: string, turn: Turn, part: SurfaceMessageToolPart, at: Date): void {
    const name = TOOL_NAMES[part.kind ?? ''] ?? part.title;
    const attributes = {
      'gen_ai.operation.name': 'execute_tool',
      'gen_ai.tool.name': name,
      'gen_ai.tool.call.id': part.id,
      'gen_ai.tool.type': part.kind === 'dynamic' ? 'function' : 'extension',
      ...this.#content({
        'gen_ai.tool.call.arguments': part.input,
        'gen_ai.tool.call.result': part.body ?? part.output,
      }),
    };
    const startTime = turn.tools.get(part.id)?.startedAt ?? at;
    const parent = trace.setSpan(ROOT_CONTEXT, this.#spanOf(id, turn));
    const span = this.#tracer.startSpan(`execute_tool ${name}`, { startTime, attributes }, parent);
    turn.tools.delete(part.id);
    this.#finish(span, at, part.status === 'failed' ? 'tool_error' : undefined);
  }

  #end(id: string, at: Date, errorType: string | undefined, message?: string): void {
    const own = this.#conversations.get(id);
    if (!own?.turn) return;
    const { turn, model, prompt } = own;
    const span = this.#spanOf(id, turn);
    for (const { part } of [...turn.tools.values()]) this.#endTool(id, turn, part, at);
    const said = (role: string, content: string | undefined, more?: object) =>
      content === undefined
        ? undefined
        : [{ role, parts: [{ type: 'text', content: content.slice(0, MAX_CONTENT_LENGTH) }], ...more }];
    span.setAttributes({
      'gen_ai.request.model': model,
      'gen_ai.usage.input_tokens': turn.usage?.inputTokens,
      'gen_ai.usage.output_tokens': turn.usage?.outputTokens,
      'gen_ai.usage.cache_read.input_tokens': turn.usage?.cachedInputTokens,
      'gen_ai.usage.cache_creation.input_tokens': turn.usage?.cacheWriteInputTokens ?? undefined,
      'gen_ai.usage.reasoning.output_tokens': turn.usage?.reasoningOutputTokens,
      'gen_ai.input.messages': JSON.stringify(said('user', prompt)),
      'gen_ai.output.messages': JSON.stringify(
        said('assistant', turn.answer?.text, { finish_reason: errorType ? 'error' : 'stop' }),
      ),
    });
    own.turn = own.prompt = undefined;
    this.#finish(span, at, errorType, message);
  }

  #content(values: Record<string, unknown>): Attributes {
    const entries = Object.entries(values).filter(([, value]) => this.#capturesContent && value != null);
    const text = (value: unknown): string => (typeof value === 'string' ? value : JSON.stringify(value));
    return Object.fromEntries(entries.map(([key, value]) => [key, text(value).slice(0, MAX_CONTENT_LENGTH)]));
  }

  #finish(span: Span, at: Date, errorType: string | undefined, message?: string): void {
    if (errorType !== undefined) {
      // A provider's message may quote the prompt.
      span.setStatus({ code: SpanStatusCode.ERROR, message: (this.#capturesContent && message) || errorType });
      span.setAttribute('error.type', errorType);
    }
    span.end(at);
  }
}
