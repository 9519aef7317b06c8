/** Checks for a host that accepts WebSockets itself, or that has Electron windows and IPC of its own. */

import { invalid } from '../core/error.js';
import { checkFunction } from '../json.js';

/** What is used of Node's `IncomingMessage`. */
interface UpgradeRequest {
  readonly headers: { readonly origin?: string | string[] | undefined };
}

/** What is used of Electron's `IpcMainEvent` and `IpcMainInvokeEvent`. */
interface IpcEvent {
  readonly sender: { readonly mainFrame: unknown };
  readonly senderFrame: { readonly url: string } | null;
}

type NavigationListener = (event: { preventDefault(): void }, url: string) => void;

/** What is used of Electron's `WebContents`. */
interface WindowContents {
  setWindowOpenHandler(handler: (details: { url: string }) => { action: 'deny' }): void;
  on(name: 'will-navigate', listener: NavigationListener): unknown;
}

/** Options of `installCodexWindowPolicy`. */
export interface CodexWindowPolicyOptions {
  /** The address of the app's own page. */
  rendererUrl: string;
  /** Is given each web, mail or telephone link that the page tried to open. Pass Electron's `shell.openExternal`. */
  openExternal(url: string): unknown;
}

const EXTERNAL_PROTOCOLS = ['http:', 'https:', 'mailto:', 'tel:'];

/** Whether an upgrade request has one `Origin` header, and that is among `origins`. */
export function isAllowedCodexWebSocketOrigin(request: UpgradeRequest, origins: readonly string[]): boolean {
  if (!Array.isArray(origins)) throw invalid('`origins` must be an array');
  const { origin } = request.headers;
  // Node joins repeated headers with a comma, which no entry equals.
  return typeof origin === 'string' && origins.includes(origin);
}

/** Whether an IPC message comes from a main frame that shows the app's own page. */
export function isCodexRendererSender({ sender, senderFrame }: IpcEvent, rendererUrl: string): boolean {
  return senderFrame != null && senderFrame === sender.mainFrame && isOwnPage(senderFrame.url, rendererUrl);
}

/** Keeps a window on the app's own page, so that a link in an answer opens outside the app or not at all. */
export function installCodexWindowPolicy(webContents: WindowContents, options: CodexWindowPolicyOptions): void {
  const { rendererUrl, openExternal } = options;
  checkFunction('openExternal', openExternal);
  if (!URL.canParse(rendererUrl)) throw invalid('`rendererUrl` must be an absolute URL');
  const passOn = async (url: string): Promise<void> => {
    try {
      if (URL.canParse(url) && EXTERNAL_PROTOCOLS.includes(new URL(url).protocol)) await openExternal(url);
    } catch (error) {
      // No program may be set up for the link, which must not end the main process.
      console.warn('codex-surface: a link could not be opened:', error);
    }
  };
  webContents.setWindowOpenHandler(({ url }) => {
    passOn(url);
    return { action: 'deny' };
  });
  webContents.on('will-navigate', (event, url) => {
    if (isOwnPage(url, rendererUrl)) return;
    event.preventDefault();
    passOn(url);
  });
}

/** A page that a server gives may route anywhere in its origin. Files all share one origin, so there the path counts. */
function isOwnPage(url: string, rendererUrl: string): boolean {
  if (!URL.canParse(url) || !URL.canParse(rendererUrl)) return false;
  const [page, own] = [new URL(url), new URL(rendererUrl)];
  return (
    page.protocol === own.protocol &&
    page.host === own.host &&
    ((own.host !== '' && own.protocol !== 'file:') || page.pathname === own.pathname)
  );
}
