/** What `run` and `stream` send to the core, and how they read the turn's result. */

import { describe } from './callbacks.js';
import { CodexSurfaceError, withDetails, withReport } from './core/error.js';
import type * as Model from './core/surface.js';
import type { Handlers } from './handlers.js';
import { type Args, split } from './json.js';
import { check, declaredSchema } from './schemas.js';

export type TurnOptions = Model.CodexSurfaceRunOptions & { output?: Model.CodexSurfaceSchema | undefined };

export class TurnRequest {
  readonly args: Args;
  readonly handlers: Handlers;
  readonly signal: AbortSignal | undefined;
  readonly #output: Model.CodexSurfaceSchema | undefined;

  constructor(prompt: string, given: TurnOptions | undefined) {
    const [own, options] = split(given, 'signal', 'onApproval', 'onClientRequest', 'output');
    const { signal, onApproval, onClientRequest, output } = own;
    const handlers = [onApproval && 'approval', onClientRequest && 'clientRequest'].filter(Boolean);
    this.args = { prompt, options, handlers };
    if (output != null) {
      this.args.outputType = declaredSchema('output', output, given?.outputSchema);
      this.args.options = { ...(options as Args), outputSchema: undefined };
    }
    this.handlers = { onApproval, onClientRequest };
    this.signal = signal;
    this.#output = output;
  }

  /** The result, with its `output` as the schema parses it. */
  async read(result: Model.CodexSurfaceRunResult): Promise<Model.CodexSurfaceRunResult> {
    if (this.#output == null) return result;
    // A transform may throw on what the model wrote.
    const checked = await check(this.#output, result.output).catch((error) => error?.message ?? describe(error));
    if (typeof checked === 'object') return { ...result, output: checked.value };
    const error = new CodexSurfaceError('invalid_output', `the answer does not fit \`output\`: ${checked}`);
    throw withDetails(withReport(error, result), { text: result.text });
  }
}
