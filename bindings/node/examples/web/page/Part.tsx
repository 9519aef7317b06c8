// One part of a message: text, a plan, a command, a patch, or a question and its answer.

import type {
  CodexSurfaceAskUserQuestion,
  CodexSurfaceClientRequestAnswer,
  SurfaceMessagePart,
  SurfaceMessageToolPart,
} from 'codex-surface/client';
import { memo } from 'react';
import { Diff, Markdown, Output } from './Text.js';

export const Part = memo(({ part, isPrompt }: { part: SurfaceMessagePart; isPrompt: boolean }) => {
  switch (part.type) {
    case 'text':
      return isPrompt ? <p>{part.text}</p> : <Markdown text={part.text} />;
    case 'reasoning':
      return <Markdown className="aside" text={part.summary} />;
    case 'tool':
      return <Tool part={part} />;
    case 'question':
      // The answer to this kind of question follows as a prompt.
      return part.request.kind === 'ask_user' && <Asked questions={part.request.payload.request.questions} />;
    case 'status':
      return <p className="aside">{part.text}</p>;
    case 'attachment':
      return <p className="aside">{part.attachment.name}</p>;
    case 'media':
      return <p className="aside">{part.media.alt ?? 'An image'}</p>;
    default:
      return null;
  }
});

function Tool({ part }: { part: SurfaceMessageToolPart }) {
  const { kind, title, status, body, command, fileChanges } = part;
  if (kind === 'generic' && title === 'plan') return <Markdown className="plan" text={body ?? ''} />;
  if (kind === 'generic' && title === 'ask_user_question') {
    const { answers = {} } = (part.output ?? {}) as CodexSurfaceClientRequestAnswer;
    const questions = part.input as CodexSurfaceAskUserQuestion[];
    return status !== 'running' && <Asked questions={questions} answers={answers} />;
  }
  if (fileChanges?.length) {
    return fileChanges.map(({ kind, path, movedTo, addedLines, removedLines, diff }) => (
      <details key={path} className={`tool ${status}`} open>
        <summary title={path}>
          <b>{kind}</b>
          <code>{[path, movedTo].flatMap((name) => name?.split(/[\\/]/).at(-1) ?? []).join(' → ')}</code>
          <small>{status === 'completed' ? `+${addedLines} −${removedLines}` : status}</small>
        </summary>
        {diff && <Diff diff={diff} />}
      </details>
    ));
  }
  return (
    <details className={`tool ${status}`}>
      <summary>
        <b>{command ? 'run' : 'tool'}</b>
        <code>{command?.bareCommand ?? title}</code>
        <small>{command?.exitCode ? `exit ${command.exitCode}` : status}</small>
      </summary>
      <Output text={body?.trimEnd() || 'No output'} />
    </details>
  );
}

function Asked({ questions, answers }: { questions: CodexSurfaceAskUserQuestion[] } & CodexSurfaceClientRequestAnswer) {
  return (
    <dl className="asked">
      {questions.map(({ id, question, isSecret }) => {
        const answer = answers?.[id]?.answers.join(', ');
        return (
          <div key={id}>
            <dt>{question}</dt>
            {answers && <dd>{answer && isSecret ? '••••••' : answer || 'Not answered'}</dd>}
          </div>
        );
      })}
    </dl>
  );
}
