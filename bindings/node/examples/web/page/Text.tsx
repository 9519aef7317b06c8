// Text that the model or a tool wrote. None of it becomes HTML.

import { memo, useDeferredValue, useRef } from 'react';
import ReactMarkdown, { type Components } from 'react-markdown';
import remarkGfm from 'remark-gfm';
import { useHeldWhileSelected } from './hooks.js';

const plugins = [remarkGfm];
const components: Components = {
  a: ({ href, children }) => (
    <a href={href || undefined} target="_blank" rel="noreferrer">
      {children}
    </a>
  ),
  // Loading an image would send its address, and whatever the model put in it, to another server.
  img: ({ alt }) => <i>[Image: {alt}]</i>,
};

/** react-markdown shows HTML as text, and drops addresses such as `javascript:`. */
const Parsed = memo(({ text }: { text: string }) => (
  <ReactMarkdown remarkPlugins={plugins} components={components}>
    {text}
  </ReactMarkdown>
));

export function Markdown({ text, className = '' }: { text: string; className?: string }) {
  const element = useRef<HTMLDivElement>(null);
  // Deferring lets React skip deltas that come faster than it can parse.
  const shown = useHeldWhileSelected(useDeferredValue(text), element);
  return (
    <div ref={element} className={`markdown ${className}`}>
      <Parsed text={shown} />
    </div>
  );
}

export function Output({ text }: { text: string }) {
  const element = useRef<HTMLPreElement>(null);
  return <pre ref={element}>{useHeldWhileSelected(text, element)}</pre>;
}

const LINE_KINDS: Record<string, string> = { '+': 'added', '-': 'removed', '@': 'hunk' };

export function Diff({ diff }: { diff: string }) {
  // The first file's name is shown above its diff.
  const lines = diff.replace(/^--- .*\n\+\+\+ .*\n/, '').split(/(?<=\n)/);
  return (
    <pre className="diff">
      {lines.map((line, index) => (
        <span key={index} className={LINE_KINDS[line[0]]}>
          {line}
        </span>
      ))}
    </pre>
  );
}
