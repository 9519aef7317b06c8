// A terminal chat with Codex in the current directory. Ctrl-C stops a turn, or leaves when there is none.

import { createInterface } from 'node:readline';
import { CodexSurfaceError, createCodexSurface } from 'codex-surface';

const terminal = createInterface({ input: process.stdin, output: process.stdout });
const lines = terminal[Symbol.asyncIterator]();
let open = true;
terminal.on('close', () => {
  open = false;
});

/** Those who wait for a line, in the order they asked. @type {{ signal?: AbortSignal, take(line?: string): void }[]} */
const readers = [];

/**
 * Gives the next line, or undefined at the end of the input. A question that is withdrawn leaves its line to the next.
 * @param {string} prompt @param {AbortSignal} [signal] @returns {Promise<string | undefined>}
 */
function ask(prompt, signal) {
  terminal.setPrompt(plain(prompt));
  if (open) terminal.prompt();
  const withdrawn = readers.find((reader) => reader.signal?.aborted);
  return new Promise((take) => {
    if (withdrawn) return Object.assign(withdrawn, { signal, take });
    readers.push({ signal, take });
    lines.next().then(({ value }) => readers.shift()?.take(value?.trim()));
  });
}

/** The model's text must not steer the terminal, or it could disguise a command. @param {string} text */
function plain(text) {
  return text.replace(/[^\P{Cc}\n\t]/gu, '\ufffd');
}

/**
 * @param {import('codex-surface').CodexSurfaceApproval} approval
 * @param {{ signal: AbortSignal }} callback
 */
async function onApproval({ title, command, bareCommand, paths, diff, description }, { signal }) {
  console.log(
    plain(`\n${[description, bareCommand ?? command ?? title, ...(paths ?? []), diff].filter(Boolean).join('\n')}`),
  );
  return /^y(es)?$/i.test((await ask('Allow? [y/N] ', signal)) ?? '') ? 'approve' : 'deny';
}

/**
 * @param {import('codex-surface').CodexSurfaceClientRequest} request
 * @param {{ signal: AbortSignal }} callback
 * @returns {Promise<import('codex-surface').CodexSurfaceClientRequestAnswer>}
 */
async function onClientRequest(request, { signal }) {
  if (request.kind === 'confirm_tool') {
    const answer = await ask(`${request.payload.confirmation.summary} [y/N] `, signal);
    return { decision: /^y(es)?$/i.test(answer ?? '') ? 'allow' : 'deny' };
  }
  if (request.kind !== 'ask_user') return { cancelled: true };
  const answers = [];
  for (const { id, question, options } of request.payload.request.questions) {
    const choices = options?.length ? ` (${options.map(({ label }) => label).join(', ')})` : '';
    answers.push([id, { answers: [(await ask(`${question}${choices} `, signal)) ?? ''] }]);
  }
  return { answers: Object.fromEntries(answers) };
}

const surface = createCodexSurface({ cwd: process.cwd(), autoSelectFirstConversation: false });
try {
  const conversation = await surface.startConversation();
  let item = '';
  conversation.onEvent((event) => {
    if (event.type === 'tool.completed')
      console.log(plain(`\n[${event.payload.toolPart.status}] ${event.payload.toolPart.title}`));
    if (event.type !== 'message.delta') return;
    process.stdout.write((item === event.payload.itemId ? '' : '\n') + plain(event.payload.delta));
    item = event.payload.itemId;
  });
  terminal.on('SIGINT', () =>
    conversation.getSnapshot().busy ? conversation.interrupt().catch(show) : terminal.close(),
  );

  for (let prompt = await ask('> '); prompt !== undefined; prompt = await ask('> ')) {
    if (prompt) await conversation.run(prompt, { onApproval, onClientRequest }).then(() => console.log('\n'), show);
  }
} catch (error) {
  show(error);
  process.exitCode = 1;
} finally {
  terminal.close();
  await surface.close();
}

/** @param {unknown} error */
function show(error) {
  if (!(error instanceof CodexSurfaceError)) throw error;
  // A lost server takes its questions with it, but their own signals may abort only after `run` has failed.
  if (error.code === 'connection_lost') for (const reader of readers) reader.signal = AbortSignal.abort();
  console.error(plain(`\n${error.code}: ${error.message}`));
}
