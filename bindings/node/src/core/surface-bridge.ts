/** Carries a conversation across a process boundary: notifications go out, and checked operations come in. */

import type { CodexConversation } from '../conversation.js';
import type { CodexSurface } from '../surface.js';
import { conversationArguments as own, surfaceArguments as shared } from './generated/arguments.js';
import type { CodexConversationNotification, CodexSurfaceAttachment, CodexSurfaceSubscribeOptions } from './surface.js';
import { arity, type CodexBridgeAttachment, checkArguments, checkResolved, type Fields } from './validation.js';

export type { CodexBridgeAttachment };

/** How to invoke an operation. */
export interface CodexBridgeOptions {
  /** What error messages call the operation. By default its name. */
  operationLabel?: string | undefined;
  /** Turns a caller's reference into a file of the same type. Without it, attachments are refused. */
  resolveAttachment?:
    | ((attachment: CodexBridgeAttachment) => CodexSurfaceAttachment | PromiseLike<CodexSurfaceAttachment>)
    | undefined;
}

const CONVERSATION_OPERATIONS = [
  'getSnapshot',
  'interrupt',
  'clearGoal',
  'compactConversation',
  'continueInterruptedTurn',
  'loadOlderConversationHistory',
  'readConversationHistory',
  'readConversationPromptHistory',
  'startReview',
  'deleteTurn',
  'retryTurn',
  'forkTurn',
  'loadTurnHistory',
  'deleteQueuedPrompt',
  'renameConversation',
  'respondToClientRequest',
  'updateConversationSettings',
  'sendMessage',
  'steerMessage',
  'setGoal',
  'steerQueuedPrompt',
  'editTurn',
  'updateQueuedPrompt',
  'resolveApproval',
] as const;

const SURFACE_OPERATIONS = [
  'connect',
  'refreshAccount',
  'loginWithApiKey',
  'startChatGptLogin',
  'startChatGptDeviceCodeLogin',
  'cancelLogin',
  'logout',
  'readRateLimits',
  'listModels',
  'listSkills',
  'listConversations',
  'refreshConversations',
  'createConversation',
  'selectConversation',
  'archiveConversation',
  'unarchiveConversation',
  'deleteConversation',
] as const;

/** The name of an operation on one conversation. */
export type CodexConversationBridgeOperation = (typeof CONVERSATION_OPERATIONS)[number];

/** The name of an operation on a surface or its selected conversation. */
export type CodexSurfaceBridgeOperation = CodexConversationBridgeOperation | (typeof SURFACE_OPERATIONS)[number];

/** Operations carry the surface's names; these have another on a handle. */
const HANDLE_METHODS: Partial<Record<string, keyof CodexConversation>> = {
  compactConversation: 'compact',
  loadOlderConversationHistory: 'loadOlderHistory',
  readConversationHistory: 'readHistory',
  readConversationPromptHistory: 'readPromptHistory',
  renameConversation: 'rename',
  updateConversationSettings: 'updateSettings',
};

/** Options that widen access, name files or reach the server unchecked, and so are not a caller's to give. */
const HOST_ONLY = ['access?', 'extraParams?', 'inputs?'];

const creation = shared.createConversation['options?'].fields;
const ARGUMENTS: Record<string, Fields> = {
  ...Object.fromEntries(Object.entries({ ...shared, ...own }).map(([name, fields]) => [name, forCallers(fields)])),
  getSnapshot: {},
  // Its options can save a rule in the user's files.
  resolveApproval: {
    approvalId: own.resolveApproval.approvalId,
    decision: own.resolveApproval.decision,
    'scope?': own.resolveApproval['scope?'],
  },
  // These two are released with one argument.
  deleteTurn: { turnId: 'text' },
  retryTurn: { turnId: 'text' },
  // A caller may not choose a conversation's directory, instructions, configuration, MCP servers or trust.
  forkTurn: { turnId: 'text' },
  createConversation: {
    'options?': {
      fields: {
        'model?': creation['model?'],
        'reasoningEffort?': creation['reasoningEffort?'],
        'reasoningSummary?': creation['reasoningSummary?'],
        'serviceTier?': creation['serviceTier?'],
        'approvalPreset?': creation['approvalPreset?'],
      },
    },
  },
  listConversations: { 'options?': { fields: { ...shared.listConversations['options?'].fields, 'cwd?': 'json' } } },
};

/** Every operation that `invokeCodexConversationBridgeOperation` takes. */
export const codexConversationBridgeOperations: readonly CodexConversationBridgeOperation[] = CONVERSATION_OPERATIONS;

/** Every operation that `invokeCodexSurfaceBridgeOperation` takes. */
export const codexSurfaceBridgeOperations: readonly CodexSurfaceBridgeOperation[] = [
  ...CONVERSATION_OPERATIONS,
  ...SURFACE_OPERATIONS,
];

/** The least and the most arguments of each operation. */
export const codexSurfaceBridgeArities = Object.fromEntries(
  codexSurfaceBridgeOperations.map((name) => [name, arity(surfaceArgumentsOf(name))]),
) as Readonly<Record<CodexSurfaceBridgeOperation, readonly [least: number, most: number]>>;

/** Whether a value names an operation on one conversation. */
export function isCodexConversationBridgeOperation(name: unknown): name is CodexConversationBridgeOperation {
  return codexConversationBridgeOperations.includes(name as CodexConversationBridgeOperation);
}

/** Whether a value names an operation on a surface. */
export function isCodexSurfaceBridgeOperation(name: unknown): name is CodexSurfaceBridgeOperation {
  return codexSurfaceBridgeOperations.includes(name as CodexSurfaceBridgeOperation);
}

/**
 * Checks an operation and runs it on a conversation, without changing the selection. Bad input rejects with a
 * `TypeError`. `forkTurn` resolves with the fork's snapshot.
 */
export async function invokeCodexConversationBridgeOperation(
  surface: Pick<CodexSurface, 'conversation'>,
  conversationId: string,
  name: CodexConversationBridgeOperation,
  args: readonly unknown[],
  options: CodexBridgeOptions = {},
): Promise<unknown> {
  if (!isCodexConversationBridgeOperation(name)) throw new TypeError(`${String(name)} is not a conversation operation`);
  checkArguments(options.operationLabel ?? name, { conversationId: 'text' }, [conversationId]);
  const checked = await prepare(name, argumentsOf(name), args, options);
  const conversation = surface.conversation(conversationId);
  if (name === 'forkTurn') return (await conversation.forkTurn(checked[0] as string)).snapshot;
  return callMethod(conversation, HANDLE_METHODS[name] ?? name, checked);
}

/** Checks an operation and runs it on the surface or its selected conversation. Bad input rejects with a `TypeError`. */
export async function invokeCodexSurfaceBridgeOperation(
  surface: Pick<CodexSurface, CodexSurfaceBridgeOperation>,
  name: CodexSurfaceBridgeOperation,
  args: readonly unknown[],
  options: CodexBridgeOptions = {},
): Promise<unknown> {
  if (!isCodexSurfaceBridgeOperation(name)) throw new TypeError(`${String(name)} is not a surface operation`);
  return callMethod(surface, name, await prepare(name, surfaceArgumentsOf(name), args, options));
}

/**
 * Calls `listener` with one snapshot before it returns, and from then on with each event. It loads nothing. If the
 * first call throws, the subscription ends and the error propagates.
 */
export function subscribeCodexConversationReplicaBridge(
  surface: Pick<CodexSurface, 'getConversationSnapshot' | 'onConversationEvent'>,
  conversationId: string,
  listener: (notification: CodexConversationNotification) => void,
): () => void;
/** The same, with the options of `subscribe`: `compact` sends each piece once, and `since` resumes. */
export function subscribeCodexConversationReplicaBridge(
  surface: Pick<CodexSurface, 'conversation' | 'getConversationSnapshot' | 'onConversationEvent'>,
  conversationId: string,
  listener: (notification: CodexConversationNotification) => void,
  options: CodexSurfaceSubscribeOptions | undefined,
): () => void;
export function subscribeCodexConversationReplicaBridge(
  given: Partial<CodexSurface>,
  conversationId: string,
  listener: (notification: CodexConversationNotification) => void,
  options?: CodexSurfaceSubscribeOptions,
): () => void {
  const surface = given as CodexSurface;
  let waiting: CodexConversationNotification[] | undefined = [];
  const receive = (notification: CodexConversationNotification): unknown =>
    waiting ? waiting.push(notification) : listener(notification);
  const stop = options
    ? surface.conversation(conversationId).subscribe(receive, options)
    : surface.onConversationEvent(conversationId, (event) => receive({ type: 'event', conversationId, event }));
  try {
    if (!options)
      listener({ type: 'snapshot', conversationId, snapshot: surface.getConversationSnapshot(conversationId) });
    for (const notification of waiting) listener(notification);
  } catch (error) {
    stop();
    throw error;
  }
  waiting = undefined;
  return stop;
}

/** Calls `listener` with each later event, and with a snapshot after each change. There is no first snapshot. */
export function subscribeCodexConversationBridge(
  surface: Pick<CodexSurface, 'onConversationEvent' | 'onConversationStateChange'>,
  conversationId: string,
  listener: (notification: CodexConversationNotification) => void,
): () => void;
/** With `compact`, each piece is sent once: there is one snapshot, first, and then events for a replica. */
export function subscribeCodexConversationBridge(
  surface: Pick<CodexSurface, 'conversation' | 'onConversationEvent' | 'onConversationStateChange'>,
  conversationId: string,
  listener: (notification: CodexConversationNotification) => void,
  options: Pick<CodexSurfaceSubscribeOptions, 'compact'> | undefined,
): () => void;
export function subscribeCodexConversationBridge(
  given: Partial<CodexSurface>,
  conversationId: string,
  listener: (notification: CodexConversationNotification) => void,
  options?: Pick<CodexSurfaceSubscribeOptions, 'compact'>,
): () => void {
  const surface = given as CodexSurface;
  checkArguments('subscribeCodexConversationBridge', { 'options?': { fields: { 'compact?': 'boolean' } } }, [options]);
  if (options?.compact) return subscribeCodexConversationReplicaBridge(surface, conversationId, listener, options);
  const stopEvents = surface.onConversationEvent(conversationId, (event) =>
    listener({ type: 'event', conversationId, event }),
  );
  const stopStates = surface.onConversationStateChange(conversationId, (snapshot) =>
    listener({ type: 'snapshot', conversationId, snapshot }),
  );
  return () => {
    stopEvents();
    stopStates();
  };
}

function forCallers(fields: Fields): Fields {
  const allowed = Object.entries(fields).filter(([key]) => !HOST_ONLY.includes(key));
  return Object.fromEntries(
    allowed.map(([key, rule]) => [
      key,
      typeof rule === 'object' && 'fields' in rule ? { fields: forCallers(rule.fields) } : rule,
    ]),
  );
}

function argumentsOf(name: CodexSurfaceBridgeOperation): Fields {
  return ARGUMENTS[HANDLE_METHODS[name] ?? name];
}

/** On a surface, `loadTurnHistory` may also name its conversation. */
function surfaceArgumentsOf(name: CodexSurfaceBridgeOperation): Fields {
  return name === 'loadTurnHistory' ? { ...argumentsOf(name), 'conversationId?': 'text' } : argumentsOf(name);
}

/** A prompt that comes with attachments needs no words. */
function rulesFor(fields: Fields, args: unknown): Fields {
  const hasFiles = Array.isArray(args) && args.at(-1)?.attachments?.length > 0;
  const rules = Object.entries(fields);
  return Object.fromEntries(rules.map(([key, rule]) => [key, hasFiles && /^prompt\??$/.test(key) ? 'string' : rule]));
}

async function prepare(
  name: CodexSurfaceBridgeOperation,
  fields: Fields,
  args: unknown,
  options: CodexBridgeOptions,
): Promise<unknown[]> {
  const { operationLabel: label = name, resolveAttachment } = options;
  const checked = checkArguments(label, rulesFor(fields, args), args);
  const last = checked.at(-1) as { attachments?: CodexBridgeAttachment[] } | undefined;
  if (!last?.attachments?.length) return checked;
  if (!resolveAttachment) throw new TypeError(`${label}: attachments need the option resolveAttachment`);
  const attachments = last.attachments.map(async (asked) => {
    const resolved = await resolveAttachment(asked);
    checkResolved(label, asked, resolved);
    return asked.detail ? { ...resolved, detail: asked.detail } : resolved;
  });
  return [...checked.slice(0, -1), { ...last, attachments: await Promise.all(attachments) }];
}

function callMethod(target: object, name: string, args: unknown[]): unknown {
  return (target as Record<string, (...args: unknown[]) => unknown>)[name](...args);
}
