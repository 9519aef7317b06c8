/** Every event, snapshot and option type, and the helpers for a prompt's content. */

import type { CodexConversationEvent, CodexSurfaceEvent } from './generated/events.js';
import type { CodexSurfaceSnapshot, CreateCodexConversationOptions } from './generated/types.js';

export type * from './generated/changes.js';
export type * from './generated/events.js';
export type * from './generated/types.js';
export type * from './hooks.js';
export * from './prompt-content.js';

/** The surface's fields and one conversation's, whether or not that conversation is selected. */
export type CodexConversationSnapshot = CodexSurfaceSnapshot & { activeConversationId: string };

/** The options of a conversation that only its host should set. */
export type CodexConversationHostOptions = Pick<CreateCodexConversationOptions, 'extensionContext' | 'mcpServers'>;

/** What a surface's `subscribe` delivers: at most one snapshot, first, and then events. */
export type CodexSurfaceNotification =
  { type: 'snapshot'; snapshot: CodexSurfaceSnapshot } | { type: 'event'; event: CodexSurfaceEvent };

/** What a handle's `subscribe` and the bridge deliver. */
export type CodexConversationNotification =
  | { type: 'snapshot'; conversationId: string; snapshot: CodexConversationSnapshot }
  | { type: 'event'; conversationId: string; event: CodexConversationEvent };
