/** Serving a surface to `codex-surface/client`. */

export { type CodexChannel, messagePortChannel, webSocketChannel } from './remote/channels.js';
export { type CodexElectronOptions, serveCodexElectron } from './serving/electron.js';
export * from './serving/guards.js';
export {
  type CodexAuthorizeRequest,
  type CodexAuthorizeVerdict,
  type CodexServeOptions,
  type CodexServing,
  serveCodexSurface,
} from './serving/serve.js';
