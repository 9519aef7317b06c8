import type {
  CodexSurfaceErrorCode,
  CodexSurfaceExecutionUsage,
  CodexSurfaceTokenUsage,
  CodexSurfaceTurnError,
  SurfaceMessage,
} from './generated/types.js';

/** Why a call failed. Branch on `code`, which is stable; `message` is for people. */
export class CodexSurfaceError extends Error {
  override readonly name = 'CodexSurfaceError';
  /** What kind of failure it is, named for what the host does next. */
  readonly code: CodexSurfaceErrorCode;
  /** The turn's own error, when the code is `turn_failed`. */
  declare readonly turnError?: CodexSurfaceTurnError;
  /** The turn that failed or was interrupted. */
  declare readonly turnId?: string;
  /** The JSON-RPC code, when the server refused the request. */
  declare readonly rpcCode?: number;
  /** For a failure of `run` or `stream`, the tokens that its last turn has used. */
  declare readonly usage?: CodexSurfaceExecutionUsage;
  /** For a failure of `run` or `stream`, all tokens so far, with those of sub-agents and of earlier tries. */
  declare readonly totalUsage?: CodexSurfaceTokenUsage;
  /** For a failure of `run` or `stream`, its messages so far. They are not enumerable, so logs leave them out. */
  declare readonly messages?: SurfaceMessage[];
  /** What the model answered, when that is not the answer that was asked for. */
  declare readonly text?: string;
  /** True when a remote surface had no channel to send the call on, so that making it again is safe. */
  declare readonly unsent?: true;

  constructor(code: CodexSurfaceErrorCode, message: string, options?: { cause?: unknown }) {
    super(message, options);
    this.code = code;
  }
}

/** @internal Builds the error that the core wrote as JSON. */
export function decodeError(json: string): CodexSurfaceError {
  return errorOf(JSON.parse(json));
}

/** @internal */
export function errorOf(record: object): CodexSurfaceError {
  const { code, message, ...details } = record as CodexSurfaceError;
  return withDetails(new CodexSurfaceError(code, message), details);
}

/** @internal Copies details onto an error. A transcript may be long and private, so it is kept out of logs. */
export function withDetails(error: CodexSurfaceError, details: Partial<CodexSurfaceError>): CodexSurfaceError {
  Object.assign(error, details);
  return details.messages ? Object.defineProperty(error, 'messages', { enumerable: false }) : error;
}

/** @internal Copies onto an error what a run's result, or another error, tells of its work so far. */
export function withReport(
  error: CodexSurfaceError,
  { turnId, usage, totalUsage, messages }: Partial<Record<'turnId' | 'usage' | 'totalUsage' | 'messages', unknown>>,
): CodexSurfaceError {
  const told = Object.entries({ turnId, usage, totalUsage, messages }).filter(([, value]) => value != null);
  return withDetails(error, Object.fromEntries(told));
}

/**
 * @internal Runs a call into the core, which throws an `Error` whose message is the JSON of its own error. Any other
 * failure, such as a text too long for a string, gets the code `internal`.
 */
export function fromCore<T>(call: () => T): T {
  try {
    return call();
  } catch (error) {
    if (error instanceof CodexSurfaceError) throw error;
    if (error instanceof Error && error.message.startsWith('{')) throw decodeError(error.message);
    throw new CodexSurfaceError('internal', `a call into the core failed: ${error}`, { cause: error });
  }
}

/** @internal */
export function invalid(message: string): CodexSurfaceError {
  return new CodexSurfaceError('invalid_argument', message);
}
