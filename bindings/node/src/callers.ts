/** Lets tracing see who asks for a turn, while the caller's own async context is still the active one. */

const STARTING = new Set(['run', 'stream', 'send_message', 'edit_turn', 'retry_turn', 'continue_interrupted_turn']);

export const callerWatchers = new Set<(conversationId: string) => void>();

export function noteCaller(name: unknown, conversationId: unknown): void {
  if (callerWatchers.size === 0 || typeof conversationId !== 'string' || !STARTING.has(name as string)) return;
  for (const watcher of callerWatchers) watcher(conversationId);
}
