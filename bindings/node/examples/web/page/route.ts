// The address's fragment holds the token and the open conversation, so each tab has its own and a reload keeps it.

import type { CodexRemoteSurface } from 'codex-surface/client';
import { useSyncExternalStore } from 'react';
import { act } from './failure.js';

const read = (key: string) => new URLSearchParams(location.hash.slice(1)).get(key);

export const token = read('token') ?? '';
export const linkTo = (conversation: string) => `#${new URLSearchParams({ token, conversation })}`;

// Pasting an address that differs only in its fragment does not load the page again.
addEventListener('hashchange', () => (read('token') ?? '') !== token && location.reload());

function subscribe(notify: () => void) {
  addEventListener('hashchange', notify);
  return () => removeEventListener('hashchange', notify);
}

export const useOpenId = () => useSyncExternalStore(subscribe, () => read('conversation'));

export function openNew(surface: CodexRemoteSurface) {
  act(surface.startConversation().then(({ id }) => location.assign(linkTo(id))));
}

/** Opens the latest conversation, or the first of all, unless the address names one. */
export function openLatest(surface: CodexRemoteSurface) {
  if (read('conversation')) return;
  const latest = surface.getSnapshot().conversations.find((summary) => !summary.parentConversationId);
  if (latest) location.replace(linkTo(latest.id));
  else openNew(surface);
}
