// The page's end of the relay: a replica that follows the host, and the operations that go back.

import { createCodexConversationReplica } from 'codex-surface/core';

/** @import * as Codex from 'codex-surface/core' */

const RETRY_MS = 1000;
const token = location.hash.slice(1);

/** @type {Codex.CodexConversationReplica | undefined} */
export let replica;

/**
 * Keeps `replica` in step with the host, across dropped connections.
 * @param {{ onChange(): void, onState(state: string): void, onError(error: unknown): void }} page
 */
export function follow(page) {
  const held = replica?.getSnapshot();
  const query = new URLSearchParams({ token, ...(held && { streamId: held.streamId, seq: `${held.seq}` }) });
  const source = new EventSource(`/events?${query}`);
  const reconnect = () => {
    source.close();
    page.onState('Reconnecting');
    setTimeout(follow, RETRY_MS, page);
  };
  source.onopen = () => page.onState('Live');
  source.onmessage = ({ data }) => {
    /** @type {Codex.CodexConversationNotification} */
    const notification = JSON.parse(data);
    try {
      // After a drop, the host sends a snapshot only if it no longer has every missed event.
      if (notification.type === 'snapshot') replica = createCodexConversationReplica(notification.snapshot);
      else replica?.apply(notification.event);
      page.onChange();
    } catch (error) {
      // A replica that refuses an event stays as it was, so asking again from its position fills the gap.
      if (/** @type {Codex.CodexSurfaceError} */ (error).code === 'sequence_gap') return reconnect();
      source.close();
      page.onState('Stopped');
      page.onError(error);
    }
  };
  source.onerror = () => {
    // An EventSource closes itself only when the host has answered with a refusal.
    if (source.readyState !== EventSource.CLOSED) return reconnect();
    page.onState('Refused');
    page.onError(new Error('The host refused this page. Open the whole address that it printed.'));
  };
}

/**
 * Runs an operation on the host. Its effects arrive as events.
 * @param {Codex.CodexConversationBridgeOperation} name
 * @param {unknown[]} args
 */
export async function invoke(name, args) {
  const body = JSON.stringify({ name, args });
  const response = await fetch(`/operations?${new URLSearchParams({ token })}`, { method: 'POST', body });
  if (!response.ok) throw new Error(await response.text());
}
