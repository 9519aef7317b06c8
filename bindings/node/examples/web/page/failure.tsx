// What went wrong with the user's latest action. A newer action replaces it.

import { useSyncExternalStore } from 'react';

const listeners = new Set<() => void>();
let failure = '';

export function showFailure(text: string) {
  failure = text;
  for (const listener of listeners) listener();
}

/** Reports an action's failure. Its effects need no handling, since they arrive in the snapshots. */
export function act(action: Promise<unknown>) {
  showFailure('');
  action.catch((error) => {
    // This error's message may quote the server's stderr.
    const isLost = error.code === 'connection_lost';
    showFailure(isLost ? 'The connection was lost, so that may not have taken effect.' : error.message);
  });
}

function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function Failure() {
  const text = useSyncExternalStore(subscribe, () => failure);
  if (!text) return null;
  return (
    <p className="notice bad" role="alert">
      <span>{text}</span>
      <button type="button" onClick={() => showFailure('')}>
        Dismiss
      </button>
    </p>
  );
}
