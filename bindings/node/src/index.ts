export { ConversationContentTransport } from './content-transport.js';
export type { CodexConversation, CodexConversationFork } from './conversation.js';
export * from './converters.js';
export * from './core/index.js';
export {
  codexRuntimePathEntries,
  discoverCodexExecutable,
  resolveCodexRuntime,
  withCodexRuntimePath,
} from './discovery.js';
export type { CodexRealtimeSession } from './realtime.js';
export { CodexSurface, createCodexSurface } from './surface.js';
export type { CodexSurfaceBase } from './surface-base.js';
export { defineTool } from './tools.js';
