/** The handlers of a `run`, which answer its turn's requests. */

import { shown } from './callbacks.js';
import { invalid } from './core/error.js';
import type * as Model from './core/surface.js';

export type Handlers = Pick<Model.CodexSurfaceRunOptions, 'onApproval' | 'onClientRequest'>;

export type RequestCallback =
  | { name: 'approval'; callId: number; approval: Model.CodexSurfaceApproval }
  | { name: 'clientRequest'; callId: number; request: Model.CodexSurfaceClientRequest };

export async function answerRequest(
  handlers: Handlers | undefined,
  callback: RequestCallback,
  signal: AbortSignal,
): Promise<unknown> {
  if (callback.name === 'clientRequest') return handlers?.onClientRequest?.(callback.request, { signal });
  const handler = handlers?.onApproval;
  const given = handler ? await handler(callback.approval, { signal }) : 'deny';
  const answer = typeof given === 'string' ? { decision: given } : given;
  if (answer?.decision === 'approve' || answer?.decision === 'deny') return answer;
  throw invalid(`\`onApproval\` returned ${shown(given)}, not 'approve', 'deny' or { decision, scope }`);
}
