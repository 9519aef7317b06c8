// The messages, and how each turn ended. A delta redraws one part of one message.

import type { CodexSurfaceTurn, SurfaceMessage } from 'codex-surface/client';
import { useCodexConversation } from 'codex-surface/react';
import { memo } from 'react';
import type { ConversationProps } from './Conversation.js';
import { act } from './failure.js';
import { Part } from './Part.js';

export function Transcript({ conversation }: ConversationProps) {
  const { messages, turns, historyState, busy } = useCodexConversation(conversation.id);
  const turnsById = new Map(turns.map((turn) => [turn.id, turn]));
  const lastOfTurn = new Map(messages.map((message) => [message.turnId, message]));
  return (
    <div className="transcript" role="log" aria-label="Messages" aria-busy={busy}>
      {historyState.hasOlder && (
        <button type="button" className="older" onClick={() => act(conversation.loadOlderHistory())}>
          {historyState.loadingOlder ? 'Loading…' : 'Load older'}
        </button>
      )}
      {messages.length === 0 && historyState.fullyLoaded && <p className="welcome">What shall we work on?</p>}
      {messages.map((message) => {
        const turn = lastOfTurn.get(message.turnId) === message ? turnsById.get(message.turnId ?? '') : undefined;
        return <Message key={message.id} message={message} ending={turn && endingOf(turn)} />;
      })}
    </div>
  );
}

function endingOf({ status, interruption, error, willRetry }: CodexSurfaceTurn) {
  if (status === 'failed') return `Failed: ${error?.message ?? 'no reason was given'}`;
  if (status === 'inProgress' && willRetry) return `Trying again: ${error?.message}`;
  if (status !== 'interrupted') return undefined;
  if (interruption === 'connectionLost') return 'Cut short: Codex stopped unexpectedly';
  return interruption === 'stopped' ? 'Stopped' : 'Interrupted';
}

const Message = memo(({ message, ending }: { message: SurfaceMessage; ending: string | undefined }) => (
  <>
    <article className={`${message.role} ${message.status}`}>
      {message.kind === 'compaction' && <p className="aside">Earlier messages were summarised to save context.</p>}
      {message.parts.map((part, index) => (
        <Part key={index} part={part} isPrompt={message.role === 'user'} />
      ))}
    </article>
    {message.metadata?.unconfirmed === true && <p className="ending">Codex may not have received this message</p>}
    {ending && <p className="ending">{ending}</p>}
  </>
));
