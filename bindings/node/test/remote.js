// A client and a serving side in one process, over channels that a test can watch, stall and cut.

import { serveCodexSurface } from 'codex-surface/bridge';
import { connectCodexSurface } from 'codex-surface/client';

/** The two ends of a channel. `sent` and `received` are the client's messages. */
export function wire() {
  const [client, server] = [{}, {}];
  const self = { sent: [], received: [], isCut: false, stalled: undefined };
  const pass = (to, text) => setImmediate(() => self.isCut || to.onMessage(text));
  const end = (own, send) => ({
    send,
    onMessage: (listener) => Object.assign(own, { onMessage: listener }),
    onClose: (listener) => Object.assign(own, { onClose: listener }),
    close: () => setImmediate(self.cut),
  });
  return Object.assign(self, {
    client: end(client, (text) => self.sent.push(text) && pass(server, text)),
    server: end(server, (text) => {
      self.received.push(text);
      if (!self.stalled) return pass(client, text);
      self.stalled.push(text);
      self.onStalled?.(text);
    }),
    bytes: () => self.received.reduce((sum, text) => sum + Buffer.byteLength(text), 0),
    frames: () => self.received.flatMap((text) => JSON.parse(text)),
    /** Holds back the serving side's messages, and shows each to `onStalled`. */
    stall(onStalled) {
      Object.assign(self, { stalled: [], onStalled });
    },
    resume() {
      for (const text of self.stalled) pass(client, text);
      self.stalled = undefined;
    },
    cut() {
      if (self.isCut) return;
      self.isCut = true;
      for (const side of [client, server]) side.onClose?.();
    },
  });
}

/** A client of `surface`. Through `host`, a test takes the serving side away or puts another surface there. */
export async function connect(t, surface, options, clientOptions) {
  const host = { surface, wires: [], errors: [] };
  const open = () => {
    if (!host.surface) throw new Error('the host is away');
    host.wire = wire();
    host.wires.push(host.wire);
    serveCodexSurface(host.surface, host.wire.server, options);
    return host.wire.client;
  };
  const onListenerError = (error) => host.errors.push(error);
  const remote = await connectCodexSurface(open, { reconnectDelayMs: 5, onListenerError, ...clientOptions });
  t.after(() => remote.close());
  return { remote, host };
}

/** Speaks the protocol by hand. It gives the frames that came back, once the serving side has closed. */
export async function exchange(surface, frames, options) {
  const channel = wire();
  channel.client.onMessage(() => {});
  const serving = serveCodexSurface(surface, channel.server, options);
  for (const frame of frames) channel.client.send(frame?.type ? JSON.stringify(frame) : frame);
  await serving.closed;
  return channel.frames();
}

export function channelBecomes(remote, status) {
  return new Promise((resolve) => {
    const stop = remote.onChannelStateChange((state) => {
      if (state.status !== status) return;
      stop();
      resolve(state);
    });
  });
}

export function stateWhere(source, matches) {
  return new Promise((resolve) => {
    const stop = source.onStateChange((snapshot) => {
      if (!matches(snapshot)) return;
      stop();
      resolve(snapshot);
    });
  });
}
