/** A surface that another process serves. It loads no native code and no WebAssembly, in Node or in a browser. */

export type { CodexConversation, CodexConversationFork } from './conversation.js';
export { CodexSurfaceError } from './core/error.js';
export * from './core/surface.js';
export type { CodexRealtimeSession } from './realtime.js';
export {
  type CodexChannel,
  electronChannel,
  messagePortChannel,
  webSocketChannel,
  webSocketProtocols,
} from './remote/channels.js';
export type { CodexChannelSource, CodexChannelState, CodexConnectOptions } from './remote/connection.js';
export { type CodexRemoteSurface, connectCodexSurface } from './remote/surface.js';
export type { CodexSurfaceBase } from './surface-base.js';
