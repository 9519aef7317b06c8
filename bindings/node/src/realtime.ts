/** A realtime session as an object. The session itself is the core's. */

import type { CodexConversation } from './conversation.js';
import { CodexSurfaceError } from './core/error.js';
import type {
  CodexRealtimeEvent,
  CodexSurfaceRealtimeAudioInput,
  CodexSurfaceRealtimeRole,
  CodexSurfaceRealtimeSession,
  StartCodexRealtimeOptions,
} from './core/surface.js';
import { type Args, checkFunction } from './json.js';
import type { Session } from './session.js';

/** A realtime voice session. Experimental. */
export interface CodexRealtimeSession extends CodexSurfaceRealtimeSession {
  /** How its audio travels. */
  readonly transport: 'websocket' | 'webrtc';
  /** Sends a piece of the user's speech. A WebRTC session takes none. */
  appendAudio(audio: CodexSurfaceRealtimeAudioInput): Promise<void>;
  /** Adds a text, by default as the user's. */
  appendText(text: string, role?: CodexSurfaceRealtimeRole): Promise<void>;
  /** Gives the model a text to say. */
  appendSpeech(text: string): Promise<void>;
  /** Ends the session. Once that has worked it does nothing, and the other calls reject. */
  stop(): Promise<void>;
  /** Calls `listener` with each later `realtime.*` event of the conversation. Returns a function that unsubscribes. */
  onEvent(listener: (event: CodexRealtimeEvent) => void): () => void;
}

/** @internal */
export async function startRealtime(
  session: Session,
  conversation: CodexConversation,
  options: StartCodexRealtimeOptions,
): Promise<CodexRealtimeSession> {
  const started = await session.call<CodexSurfaceRealtimeSession>('start_realtime', conversation.id, { options });
  // An object that was stopped must not reach a later session of the same conversation.
  let isStopped = false;
  const call = async (name: string, args: Args): Promise<void> => {
    if (isStopped) throw new CodexSurfaceError('invalid_state', 'the realtime session was stopped');
    await session.call(name, conversation.id, args);
  };
  return {
    ...started,
    transport: options.transport?.type ?? 'websocket',
    appendAudio: (audio) => call('append_realtime_audio', { audio }),
    appendText: (text, role) => call('append_realtime_text', { text, role }),
    appendSpeech: (text) => call('append_realtime_speech', { text }),
    async stop() {
      if (!isStopped) await call('stop_realtime', {});
      isStopped = true;
    },
    onEvent(listener) {
      checkFunction('listener', listener);
      return conversation.onEvent((event) =>
        event.type.startsWith('realtime.') ? listener(event as CodexRealtimeEvent) : undefined,
      );
    },
  };
}
