import { checkFunction } from '../json.js';
import type { CodexChannel } from '../remote/channels.js';
import type { CodexSurface } from '../surface.js';
import { type CodexServeOptions, type CodexServing, checkServing, serveCodexSurface } from './serve.js';

/** What is used of Electron's `WebContents`. */
interface Sender {
  readonly mainFrame: unknown;
  isDestroyed(): boolean;
  send(channel: string, ...message: unknown[]): void;
  on(name: string, listener: () => void): unknown;
  removeListener(name: string, listener: () => void): unknown;
}

/** What is used of Electron's `IpcMainEvent`. */
interface IpcEvent {
  readonly sender: Sender;
  readonly senderFrame: { readonly url: string } | null;
}

type Receiver = (event: IpcEvent, id: unknown, text: unknown) => void;

/** What is used of Electron's `ipcMain`. */
interface IpcMain {
  on(channel: string, receiver: Receiver): unknown;
  removeListener(channel: string, receiver: Receiver): unknown;
}

/** Options of `serveCodexElectron`. */
export interface CodexElectronOptions extends CodexServeOptions {
  /** Whether the page at this URL is the app's own. It is asked for each message. Only a main frame is ever served. */
  isTrustedUrl(url: string): boolean;
}

interface Client {
  onMessage?: (text: string) => void;
  onClose?: () => void;
  serving?: CodexServing;
}

const IPC_CHANNEL = 'codex-surface';
const MAX_CLIENTS_OF_A_PAGE = 16;
/** After each of these, the page that opened a channel is gone. */
const PAGE_ENDS = ['did-navigate', 'render-process-gone', 'destroyed'];

/** In Electron's main process, serves a surface to each trusted page that opens an `electronChannel`. */
export function serveCodexElectron(
  surface: CodexSurface,
  ipcMain: IpcMain,
  options: CodexElectronOptions,
): CodexServing {
  const { isTrustedUrl, ...serveOptions } = { ...options };
  checkFunction('isTrustedUrl', isTrustedUrl);
  checkServing(surface, serveOptions);
  const pages = new Map<Sender, { clients: Map<string, Client>; end: () => void }>();

  function add(sender: Sender, id: string): Client | undefined {
    const clients = pages.get(sender)?.clients ?? new Map<string, Client>();
    if (clients.size >= MAX_CLIENTS_OF_A_PAGE) return undefined;
    if (!pages.has(sender)) {
      const end = (): void => {
        for (const client of clients.values()) client.onClose?.();
      };
      for (const name of PAGE_ENDS) sender.on(name, end);
      pages.set(sender, { clients, end });
    }
    const client: Client = {};
    const channel: CodexChannel = {
      send: (text) => post(sender, id, text),
      onMessage: (listener) => Object.assign(client, { onMessage: listener }),
      onClose: (listener) => Object.assign(client, { onClose: listener }),
      close: () => remove(sender, id),
    };
    clients.set(id, client);
    client.serving = serveCodexSurface(surface, channel, serveOptions);
    return client;
  }

  function remove(sender: Sender, id: string): void {
    const page = pages.get(sender);
    post(sender, id, null);
    if (!page?.clients.delete(id) || page.clients.size > 0) return;
    for (const name of PAGE_ENDS) sender.removeListener(name, page.end);
    pages.delete(sender);
  }

  const receive: Receiver = ({ sender, senderFrame }, id, text) => {
    if (typeof id !== 'string' || sender.isDestroyed() || !senderFrame || senderFrame !== sender.mainFrame) return;
    const known = pages.get(sender)?.clients.get(id);
    if (text === null) return known?.onClose?.();
    const client = isTrustedUrl(senderFrame.url) === true ? (known ?? add(sender, id)) : undefined;
    if (client) return client.onMessage?.(text as string);
    post(sender, id, null, true);
    known?.onClose?.();
  };
  ipcMain.on(IPC_CHANNEL, receive);

  return {
    async close() {
      ipcMain.removeListener(IPC_CHANNEL, receive);
      const clients = [...pages.values()].flatMap((page) => [...page.clients.values()]);
      await Promise.all(clients.map((client) => client.serving?.close()));
    },
  };
}

function post(sender: Sender, ...message: [id: string, text: string | null, isRefused?: boolean]): void {
  if (!sender.isDestroyed()) sender.send(IPC_CHANNEL, ...message);
}
