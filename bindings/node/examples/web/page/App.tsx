// The frame: the conversation list, the title, and what is wrong with the connection.

import type { CodexRemoteSurface } from 'codex-surface/client';
import { useCodexSurface } from 'codex-surface/react';
import { useCallback, useSyncExternalStore } from 'react';
import { Conversation } from './Conversation.js';
import { act, Failure } from './failure.js';
import { linkTo, openNew, useOpenId } from './route.js';

const BADGES = { busy: 'Working', failed: 'Failed', waitingForApproval: 'Approve', waitingForAnswer: 'Answer' };

export function App({ surface }: { surface: CodexRemoteSurface }) {
  const id = useOpenId();
  const subscribe = useCallback((notify: () => void) => surface.onChannelStateChange(notify), [surface]);
  const channel = useSyncExternalStore(subscribe, () => surface.getChannelState().status);
  const { isReady, needsLogin, summary } = useCodexSurface(({ status, authentication, conversations }) => ({
    isReady: status === 'ready',
    needsLogin: authentication.requiresOpenaiAuth && !authentication.account,
    summary: conversations.find((summary) => summary.id === id),
  }));
  return (
    <>
      <List surface={surface} openId={id} />
      <main>
        <header>
          <button type="button" className="menu" popoverTarget="list" aria-label="Conversations">
            ☰
          </button>
          <h1>{summary?.title ?? 'Codex'}</h1>
          <span className="folder">{summary?.cwd}</span>
        </header>
        <div role="status">
          {channel === 'reconnecting' && <p className="notice">The host is out of reach. Reconnecting…</p>}
          {channel === 'open' && !isReady && (
            <p className="notice">
              <span>Codex has stopped, and is being started again.</span>
              <button type="button" onClick={() => act(surface.connect())}>
                Try now
              </button>
            </p>
          )}
          {needsLogin && <p className="notice">Run “codex login” on the host, and then restart the host.</p>}
        </div>
        {channel === 'closed' && <ChannelFailure />}
        <Failure />
        {id?.trim() && (
          <Conversation key={id} conversation={surface.conversation(id)} isOnline={channel === 'open' && isReady} />
        )}
      </main>
    </>
  );
}

export function ChannelFailure() {
  return (
    <p className="notice bad" role="alert">
      The host did not accept this page. Check that it runs, and open the whole address that it printed.
    </p>
  );
}

function List({ surface, openId }: { surface: CodexRemoteSurface; openId: string | null }) {
  const summaries = useCodexSurface(({ conversations }) => conversations.filter((one) => !one.parentConversationId));
  const activity = useCodexSurface(({ conversationActivity }) => conversationActivity);
  // At phone width the list is a popover, which any choice in it closes.
  const close = () => document.getElementById('list')?.hidePopover();
  return (
    <nav id="list" popover="auto" aria-label="Conversations" onClickCapture={close}>
      <h2>Codex</h2>
      <button type="button" onClick={() => openNew(surface)}>
        New conversation
      </button>
      <ul>
        {summaries.map(({ id, title }) => {
          const status = activity?.[id]?.status;
          return (
            <li key={id}>
              <a href={linkTo(id)} aria-current={id === openId ? 'page' : undefined}>
                <span>{title}</span>
                {status && <small className={`badge ${status}`}>{BADGES[status]}</small>}
              </a>
            </li>
          );
        })}
      </ul>
    </nav>
  );
}
