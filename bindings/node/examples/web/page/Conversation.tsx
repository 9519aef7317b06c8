// One open conversation: its transcript above, and below it whatever waits for the user.

import type { CodexConversation } from 'codex-surface/client';
import { useCodexConversation } from 'codex-surface/react';
import { useEffect, useRef, useState } from 'react';
import { Composer } from './Composer.js';
import { act } from './failure.js';
import { useFocusFallback } from './hooks.js';
import { Requests } from './Requests.js';
import { Transcript } from './Transcript.js';

export interface ConversationProps {
  conversation: CodexConversation;
}

export function Conversation({ conversation, isOnline }: ConversationProps & { isOnline: boolean }) {
  const isCurrent = useLoaded(conversation, isOnline);
  // A turn's own error is in the transcript.
  const error = useCodexConversation(conversation.id, ({ error, turns }) =>
    error === turns.at(-1)?.error?.message ? null : error,
  );
  const scroller = useRef<HTMLDivElement>(null);
  useFocusFallback('prompt');
  return (
    <>
      <div className="scroller" ref={scroller}>
        <Transcript conversation={conversation} />
      </div>
      <footer>
        <div className="waiting">
          {isCurrent && error && (
            <p className="notice bad" role="alert">
              {error}
            </p>
          )}
          <Queue conversation={conversation} />
          <Requests conversation={conversation} />
        </div>
        <Composer conversation={conversation} isCurrent={isCurrent} onSend={() => scroller.current?.scrollTo(0, 0)} />
      </footer>
    </>
  );
}

/** Loads the conversation, again after each reconnect, and tells when its snapshot has caught up. */
function useLoaded(conversation: CodexConversation, isOnline: boolean) {
  const [isLoaded, setLoaded] = useState(false);
  useEffect(() => {
    let isWanted = true;
    if (isOnline) act(conversation.load().then(() => isWanted && setLoaded(true)));
    return () => {
      isWanted = false;
      setLoaded(false);
    };
  }, [conversation, isOnline]);
  return isOnline && isLoaded;
}

function Queue({ conversation }: ConversationProps) {
  const prompts = useCodexConversation(conversation.id, ({ queuedPrompts }) => queuedPrompts);
  if (prompts.length === 0) return null;
  return (
    <ol className="queue" aria-label="Queued prompts">
      {prompts.map(({ id, text }) => (
        <li key={id}>
          <small>Queued</small>
          <span title={text}>{text}</span>
          <button type="button" onClick={() => act(conversation.steerQueuedPrompt(id))}>
            Send now
          </button>
          <button type="button" onClick={() => act(conversation.deleteQueuedPrompt(id))}>
            Remove
          </button>
        </li>
      ))}
    </ol>
  );
}
