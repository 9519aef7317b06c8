export type { CodexConversation, CodexConversationFork } from './conversation.js';
export * from './core/index.js';
export {
  codexRuntimePathEntries,
  discoverCodexExecutable,
  resolveCodexRuntime,
  withCodexRuntimePath,
} from './discovery.js';
export { CodexSurface, createCodexSurface } from './surface.js';
export type { CodexSurfaceBase } from './surface-base.js';
