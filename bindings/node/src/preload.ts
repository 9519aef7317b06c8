/**
 * An Electron preload script that lets `electronChannel` reach `serveCodexElectron`. A sandboxed preload can require
 * nothing but Electron itself, so this file repeats their names for the IPC channel and for the page's object.
 * It has no import or export, so that it compiles to a plain script.
 */

type Receiver = (event: unknown, ...message: unknown[]) => void;

const { contextBridge, ipcRenderer } = require('electron') as {
  contextBridge: { exposeInMainWorld(name: string, api: object): void };
  ipcRenderer: {
    send(channel: string, ...message: unknown[]): void;
    on(channel: string, receiver: Receiver): void;
    removeListener(channel: string, receiver: Receiver): void;
  };
};

contextBridge.exposeInMainWorld('codexSurfaceIpc', {
  send(id: string, text: string | null): void {
    ipcRenderer.send('codex-surface', id, text);
  },
  listen(listener: (...message: unknown[]) => void): () => void {
    // The event would hand the page all of `ipcRenderer`.
    const receiver: Receiver = (_event, ...message) => listener(...message);
    ipcRenderer.on('codex-surface', receiver);
    return () => ipcRenderer.removeListener('codex-surface', receiver);
  },
});
