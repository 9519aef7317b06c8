// The prompt box, with the model picker, plan mode and Stop.

import type { CodexConversationSnapshot } from 'codex-surface/client';
import { useCodexConversation } from 'codex-surface/react';
import { type KeyboardEvent, type SyntheticEvent, useEffect } from 'react';
import type { ConversationProps } from './Conversation.js';
import { act, showFailure } from './failure.js';
import { useTabState } from './hooks.js';

interface Props extends ConversationProps {
  isCurrent: boolean;
  onSend(): void;
}

export function Composer({ conversation, isCurrent, onSend }: Props) {
  const { busy, planMode, models, selectedModelId } = useCodexConversation(
    conversation.id,
    ({ busy, planMode, models, selectedModelId }) => ({ busy, planMode, models, selectedModelId }),
  );
  const { draft, setDraft, send } = useDraft({ conversation, isCurrent });

  function submit(event: SyntheticEvent) {
    event.preventDefault();
    if (!isCurrent || !draft.trim()) return;
    send();
    onSend();
  }
  const onKeyDown = (event: KeyboardEvent) =>
    event.key === 'Enter' && !event.shiftKey && !event.nativeEvent.isComposing && submit(event);

  return (
    <form className="composer" onSubmit={submit}>
      <textarea
        id="prompt"
        aria-label="Message"
        placeholder={planMode ? 'Plan mode: Codex proposes a plan first' : 'Ask Codex to do something'}
        rows={1}
        value={draft}
        onChange={(event) => setDraft(event.target.value)}
        onKeyDown={onKeyDown}
      />
      <div className="controls">
        <select
          aria-label="Model"
          value={selectedModelId ?? ''}
          onChange={(event) => act(conversation.updateSettings({ modelId: event.target.value }))}
        >
          {!models.some(({ id }) => id === selectedModelId) && <option>{selectedModelId}</option>}
          {models.map(({ id, displayName }) => (
            <option key={id} value={id}>
              {displayName}
            </option>
          ))}
        </select>
        <button
          type="button"
          aria-pressed={planMode}
          onClick={() => act(conversation.updateSettings({ planMode: !planMode }))}
        >
          Plan mode
        </button>
        <span className="spacer" />
        {busy && (
          <button type="button" onClick={() => act(conversation.interrupt())}>
            Stop
          </button>
        )}
        <button type="submit" className="primary" aria-disabled={!isCurrent}>
          {busy ? 'Queue' : 'Send'}
        </button>
      </div>
    </form>
  );
}

/** A prompt whose reply was lost, and the ids of the prompts that had its text before it was sent. */
interface Unanswered {
  text: string;
  earlier: string[];
}

/** The text in the box. A prompt comes back to the box only once it is known not to have arrived. */
function useDraft({ conversation, isCurrent }: Omit<Props, 'onSend'>) {
  const [draft, setDraft] = useTabState(`draft ${conversation.id}`, '');
  const [unanswered, setUnanswered] = useTabState<Unanswered[]>(`unanswered ${conversation.id}`, []);

  useEffect(() => {
    if (!isCurrent || unanswered.length === 0) return;
    setUnanswered([]);
    for (const { text, earlier } of unanswered) {
      if (idsOfPrompt(conversation.getSnapshot(), text).some((id) => !earlier.includes(id))) continue;
      setDraft((typed) => `${text}\n${typed}`.trim());
      showFailure('Your message did not arrive, so it is back in the box.');
    }
  }, [conversation, isCurrent, unanswered, setUnanswered, setDraft]);

  function send() {
    const text = draft.trim();
    const earlier = idsOfPrompt(conversation.getSnapshot(), text);
    setDraft('');
    act(
      conversation.sendMessage(text).catch((error) => {
        if (['connection_lost', 'timeout'].includes(error.code)) {
          return setUnanswered((others) => [...others, { text, earlier }]);
        }
        setDraft((typed) => `${text}\n${typed}`.trim());
        throw error;
      }),
    );
  }
  return { draft, setDraft, send };
}

function idsOfPrompt({ messages, queuedPrompts }: CodexConversationSnapshot, text: string) {
  const sent = messages.filter(
    // `/plan TEXT` shows as its text alone.
    ({ role, parts }) => role === 'user' && parts.some((part) => part.type === 'text' && text.endsWith(part.text)),
  );
  return [...sent, ...queuedPrompts.filter((queued) => text.endsWith(queued.text))].map(({ id }) => id);
}
