// What the agent and its sub-agents wait for: answers, and consent.

import type {
  CodexSurfaceApproval,
  CodexSurfaceAskUserRequest,
  CodexSurfaceClientRequestAnswer,
} from 'codex-surface/client';
import { useCodexConversation } from 'codex-surface/react';
import { type ReactNode, type SyntheticEvent, useEffect, useState } from 'react';
import type { ConversationProps } from './Conversation.js';
import { act } from './failure.js';
import { Diff } from './Text.js';

/** Longer than the slowest double-click, so that its second click cannot decide on a request that has just appeared. */
const READING_MS = 1000;

export function Requests({ conversation }: ConversationProps) {
  const approvals = useCodexConversation(conversation.id, ({ approvals, subagentRequests }) =>
    approvals.concat(subagentRequests?.approvals ?? []),
  );
  const requests = useCodexConversation(conversation.id, ({ clientRequests, subagentRequests }) =>
    clientRequests.concat(subagentRequests?.clientRequests ?? []),
  );
  const respond = (id: string, payload: CodexSurfaceClientRequestAnswer) =>
    act(conversation.respondToClientRequest({ id, payload }));

  const consents = [
    ...approvals.map((approval) => (
      <Consent
        key={approval.id}
        title={approval.bareCommand ? 'Run this command?' : approval.title}
        isSubagents={approval.conversationId !== conversation.id}
        decide={(isAllowed) => act(conversation.resolveApproval(approval.id, isAllowed ? 'approve' : 'deny'))}
      >
        <Wanted approval={approval} />
      </Consent>
    )),
    ...requests
      .filter((request) => request.kind === 'confirm_tool')
      .map(({ id, conversationId, payload: { confirmation } }) => (
        <Consent
          key={id}
          title={confirmation.summary}
          isSubagents={conversationId !== conversation.id}
          decide={(isAllowed) => respond(id, { decision: isAllowed ? 'allow' : 'deny' })}
        >
          <pre>{confirmation.argumentsPreview}</pre>
        </Consent>
      )),
  ];
  // One consent shows at a time, and last, so that none slides under the pointer when another card goes.
  return (
    <div aria-live="polite">
      {requests
        .filter((request) => request.kind === 'ask_user')
        .map((request) => (
          <Questions key={request.id} request={request} respond={(payload) => respond(request.id, payload)} />
        ))}
      {consents[0]}
    </div>
  );
}

interface ConsentProps {
  title: string;
  isSubagents: boolean;
  decide(isAllowed: boolean): void;
  children: ReactNode;
}

function Consent({ title, isSubagents, decide, children }: ConsentProps) {
  const [isArmed, setArmed] = useState(false);
  useEffect(() => {
    const timer = setTimeout(setArmed, READING_MS, true);
    return () => clearTimeout(timer);
  }, []);
  return (
    <section className="card" aria-label={title}>
      <h2>
        {title} {isSubagents && <small>A sub-agent asks</small>}
      </h2>
      {children}
      <div className="actions">
        <button type="button" disabled={!isArmed} onClick={() => decide(false)}>
          Deny
        </button>
        <button type="button" className="primary" disabled={!isArmed} onClick={() => decide(true)}>
          Approve
        </button>
      </div>
    </section>
  );
}

/** All that an approval would allow, uncut. */
function Wanted({ approval }: { approval: CodexSurfaceApproval }) {
  const { description, bareCommand, command, paths = [], requestedPermissions = [], diff, cwd } = approval;
  const permissions = requestedPermissions.map((permission) => Object.values(permission).join(' '));
  const lines = [bareCommand ?? command ?? [], paths, permissions].flat();
  return (
    <>
      {description && <p>{description}</p>}
      {lines.length > 0 && <pre>{lines.join('\n')}</pre>}
      {diff && <Diff diff={diff} />}
      {cwd && <small>in {cwd}</small>}
    </>
  );
}

interface QuestionsProps {
  request: CodexSurfaceAskUserRequest;
  respond(answer: CodexSurfaceClientRequestAnswer): void;
}

function Questions({ request, respond }: QuestionsProps) {
  const { questions } = request.payload.request;
  const [given, setGiven] = useState<Record<string, { text: string; isTyped: boolean } | undefined>>({});
  const answered = questions.flatMap(({ id }) => (given[id]?.text.trim() ? [[id, { answers: [given[id].text] }]] : []));
  function submit(event: SyntheticEvent) {
    event.preventDefault();
    respond({ answers: Object.fromEntries(answered) });
  }
  return (
    <form className="card" aria-label="Codex has a question" onSubmit={submit}>
      {questions.map(({ id, question, options, isOther, isSecret }) => (
        <fieldset key={id}>
          <legend>{question}</legend>
          {options?.map(({ label, description }) => (
            <label key={label}>
              <input
                type="radio"
                name={id}
                checked={given[id]?.text === label && !given[id].isTyped}
                onChange={() => setGiven({ ...given, [id]: { text: label, isTyped: false } })}
              />
              {label} <small>{description}</small>
            </label>
          ))}
          {(isOther || !options?.length) && (
            <input
              type={isSecret ? 'password' : 'text'}
              aria-label={`Your own answer to: ${question}`}
              placeholder="Your own answer"
              autoComplete="off"
              value={given[id]?.isTyped ? given[id].text : ''}
              onChange={(event) => setGiven({ ...given, [id]: { text: event.target.value, isTyped: true } })}
            />
          )}
        </fieldset>
      ))}
      <div className="actions">
        <button type="button" onClick={() => respond({ cancelled: true })}>
          Skip
        </button>
        <button type="submit" className="primary" disabled={answered.length === 0}>
          Answer
        </button>
      </div>
    </form>
  );
}
