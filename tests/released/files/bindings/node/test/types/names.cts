// Only compiled, and as CommonJS: the names that hosts import, and what must and must not type-check.

import type * as Sdk from 'codex-surface';
import { CodexSurfaceError, createCodexSurface, TypedEventBus } from 'codex-surface';

export type Names = [
  Sdk.CodexConversationEvent,
  Sdk.CodexConversationHistoryState,
  Sdk.CodexConversationReplica,
  Sdk.CodexConversationSnapshot,
  Sdk.CodexConversationSummary,
  Sdk.CodexSurfaceApproval,
  Sdk.CodexSurfaceApprovalPreset,
  Sdk.CodexSurfaceClientRequest,
  Sdk.CodexSurfaceClientRequestResponse,
  Sdk.CodexSurfaceQueuedPrompt,
  Sdk.CodexSurfaceReviewTarget,
  Sdk.CodexSurfaceTurn,
  Sdk.CreateCodexConversationOptions,
  Sdk.EventListener<string>,
  Sdk.SendCodexMessageOptions,
  Sdk.SurfaceMessage,
  Sdk.SurfaceMessagePart,
  Sdk.SurfaceMessageTextPart,
  Sdk.SurfaceMessageToolPartUpdate,
  Sdk.UpdateCodexConversationSettings,
];

type FileActivityEvent = {
  type: 'file.activity';
  conversationId: string;
  turnId: string;
  payload: {
    messageId: string;
    itemId: string;
    path: string;
    action: 'read' | 'edit' | 'create';
    status: 'running' | 'completed' | 'failed';
  };
};

export function narrows(event: Sdk.CodexSurfaceEvent, error: unknown) {
  event.origin satisfies 'action' | 'notification' | 'lifecycle';
  if (event.type === 'file.activity') event satisfies FileActivityEvent;
  if (event.type === 'tool.started') event.payload.toolPart satisfies Sdk.SurfaceMessagePart;
  // @ts-expect-error: an optimistic prompt has no turn yet
  if (event.type === 'message.appended') event.turnId satisfies string;
  // @ts-expect-error: handles do not get this event
  if (event.type === 'conversation.selected') event satisfies Sdk.CodexConversationEvent;
  // @ts-expect-error: there is no such code
  if (error instanceof CodexSurfaceError && error.code === 'timed_out') return;
}

export async function calls() {
  const surface = createCodexSurface({ transport: { env: process.env, onStderr: (text) => text.length } });
  const conversation = await surface.startConversation({ serviceTier: null }, { extensionContext: new Map() });
  (await conversation.setGoal('win', null)).activeConversationId satisfies string;
  (await conversation.run<{ n: number }>('count', { outputSchema: { type: 'object' } as const })).output?.n.toFixed();
  await surface.listConversations({ cwd: '/one' });
  conversation.subscribe(() => {}, { since: conversation.getSnapshot() });
  // @ts-expect-error: misspelt
  await conversation.sendMessage('hi', { modle: 'x' });
  // @ts-expect-error: only a child process has an exit
  createCodexSurface({ transport: { type: 'unixSocket', onExit() {} } });
  // @ts-expect-error: the payload is of another type
  new TypedEventBus<{ saved: number }>().emit('saved', 'yes');
}
