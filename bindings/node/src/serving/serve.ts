import { shown } from '../callbacks.js';
import { decodeError, invalid } from '../core/error.js';
import { checkFunction, isObject } from '../json.js';
import { guard } from '../listeners.js';
import type { LocalSession } from '../local-session.js';
import { attach, type CodexChannel, checkChannel } from '../remote/channels.js';
import { CodexSurface } from '../surface.js';

/** Something that a remote client wants to do. */
export interface CodexAuthorizeRequest {
  /** The name of the action, such as `sendMessage` or `run`. `watch` is seeing a conversation, in the list or whole. */
  readonly operation: string;
  /** The conversation that it concerns. For a sub-agent, that is the conversation that it works for. */
  readonly conversationId?: string;
  /** The action's arguments by name, as the client sent them. Their types are not checked yet. */
  readonly args: Readonly<Record<string, unknown>>;
  /** What the default policy refuses of it, such as `options.cwd` or `logout`. With none, the default allows it. */
  readonly restricted: readonly string[];
  /** True on the `watch` of a conversation that this client has just created or forked. */
  readonly created: boolean;
}

/** `allow` lifts every restriction on the request, `deny` refuses it, and `undefined` leaves it to the default. */
export type CodexAuthorizeVerdict = 'allow' | 'deny' | undefined;

/** What one client may do. */
export interface CodexServeOptions {
  /** Narrows or widens the default policy. A throw denies, and goes to the surface's `onListenerError`. */
  authorize?:
    | ((request: CodexAuthorizeRequest) => CodexAuthorizeVerdict | PromiseLike<CodexAuthorizeVerdict>)
    | undefined;
  /** The largest frame that the client may send. Default 4 MiB. */
  maxFrameBytes?: number | undefined;
  /** How many calls it may make in a second, and twice that at once. Default 100. */
  maxCallsPerSecond?: number | undefined;
}

/** Clients that are being served. */
export interface CodexServing {
  /** Ends their channels, and resolves when that is done. The surface and its turns go on. */
  close(): Promise<void>;
}

interface Question {
  id: number;
  request: CodexAuthorizeRequest;
}

/**
 * Serves a surface to the one client at the other end of a channel, until the channel or the surface closes, which is
 * when `closed` resolves. It does not check who that client is.
 */
export function serveCodexSurface(
  surface: CodexSurface,
  channel: CodexChannel,
  options?: CodexServeOptions,
): CodexServing & { readonly closed: Promise<void> } {
  checkChannel(channel);
  const client = openClient(surface, options ?? {});
  const detach = attach(channel, (text) => client.input({ text: typeof text === 'string' ? text : '' }), client.drop);

  async function judge({ id, request }: Question): Promise<void> {
    let verdict: unknown;
    try {
      verdict = (await options?.authorize?.(request)) ?? undefined;
      if (verdict !== undefined && verdict !== 'allow' && verdict !== 'deny') {
        throw invalid(`\`authorize\` returned ${shown(verdict)}, not 'allow', 'deny' or undefined`);
      }
    } catch (error) {
      client.report(error);
      verdict = 'deny';
    }
    client.input({ question: id, verdict });
  }

  async function pump(): Promise<void> {
    let delivery = await client.pull();
    for (; delivery.kind === 'batch'; delivery = await client.pull()) {
      if (delivery.json.startsWith('[')) guard((text) => channel.send(text), delivery.json, client.drop);
      else for (const question of JSON.parse(delivery.json).questions) judge(question);
    }
    if (delivery.kind === 'error') client.report(decodeError(delivery.json));
    client.drop();
    detach();
  }

  const closed = pump();
  return {
    closed,
    close() {
      client.input({ close: true });
      return closed;
    },
  };
}

/** @internal Throws what `serveCodexSurface` would, for a helper that serves its first client later. */
export function checkServing(surface: CodexSurface, options: CodexServeOptions): void {
  openClient(surface, options).drop();
}

function openClient(surface: CodexSurface, options: CodexServeOptions): ReturnType<LocalSession['openClient']> {
  const session = CodexSurface.sessionOf(surface);
  if (!session) throw invalid('`surface` must come from `createCodexSurface`, loaded the same way as this module');
  if (!isObject(options)) throw invalid('the options must be an object');
  const { authorize, ...limits } = options;
  if (authorize != null) checkFunction('authorize', authorize);
  return session.openClient({ options: limits, authorizes: authorize != null });
}
