/** Everything that needs no server: the types, the bus, the replica and the bridge. It loads in a browser. */

export * from './conversation-replica.js';
export { CodexSurfaceError } from './error.js';
export * from './events.js';
export * from './surface.js';
export * from './surface-bridge.js';
export { type CodexSurfaceReplica, createCodexSurfaceReplica } from './surface-replica.js';
