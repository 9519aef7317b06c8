// A host that asks for elicitations gets them typed, and one that does not handles only the other two kinds.

import type { CodexSurfaceAskUser, CodexSurfaceClientRequest, CodexSurfaceElicitation } from 'codex-surface';

export const form: CodexSurfaceElicitation = { serverName: 'mail', mode: 'form', message: 'To whom?' };

export function linkOf(request: CodexSurfaceClientRequest): string | undefined {
  if (request.kind !== 'elicitation') return undefined;
  // @ts-expect-error: it has no questions.
  request.payload.request.questions;
  // @ts-expect-error: a misspelt field is still caught.
  request.payload.link;
  return request.payload.url;
}

export function questionsOf(request: CodexSurfaceClientRequest): CodexSurfaceAskUser | undefined {
  return request.kind === 'confirm_tool' ? undefined : request.payload.request;
}
