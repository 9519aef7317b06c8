// A terminal chat with Codex in the current directory. Ctrl-C stops a turn, or leaves when there is none.

import { createInterface } from 'node:readline';
import { CodexSurfaceError, createCodexSurface } from 'codex-surface';

const terminal = createInterface({ input: process.stdin, output: process.stdout });
const lines = terminal[Symbol.asyncIterator]();
let open = true;
terminal.on('close', () => {
  open = false;
});

/** Gives the next line, or undefined at the end of the input. @param {string} prompt */
async function ask(prompt) {
  terminal.setPrompt(plain(prompt));
  if (open) terminal.prompt();
  return (await lines.next()).value?.trim();
}

/** The model's text must not steer the terminal, or it could disguise a command. @param {string} text */
function plain(text) {
  return text.replace(/[^\P{Cc}\n\t]/gu, '\ufffd');
}

/** @param {import('codex-surface').CodexSurfaceApproval} approval */
async function onApproval({ title, command, description }) {
  console.log(plain(`\n${[description, command ?? title].filter(Boolean).join('\n')}`));
  return /^y(es)?$/i.test((await ask('Allow? [y/N] ')) ?? '') ? 'approve' : 'deny';
}

/**
 * @param {import('codex-surface').CodexSurfaceClientRequest} request
 * @returns {Promise<import('codex-surface').CodexSurfaceClientRequestAnswer>}
 */
async function onClientRequest(request) {
  if (request.kind === 'confirm_tool') {
    const answer = await ask(`${request.payload.confirmation.summary} [y/N] `);
    return { decision: /^y(es)?$/i.test(answer ?? '') ? 'allow' : 'deny' };
  }
  const answers = [];
  for (const { id, question, options } of request.payload.request.questions) {
    const choices = options?.length ? ` (${options.map(({ label }) => label).join(', ')})` : '';
    answers.push([id, { answers: [(await ask(`${question}${choices} `)) ?? ''] }]);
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
  console.error(plain(`\n${error.code}: ${error.message}`));
}
