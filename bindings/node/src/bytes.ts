/** Bytes, which JSON holds as base64. This runs in browsers too, so it uses no `Buffer`. */

import type { CodexSurfaceEvent } from './core/surface.js';

export function toBase64(view: ArrayBufferView): string {
  const bytes = new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
  // A call takes only so many arguments.
  const step = 8192;
  let text = '';
  for (let at = 0; at < bytes.length; at += step) text += String.fromCharCode(...bytes.subarray(at, at + step));
  return btoa(text);
}

/** Turns the audio of an event that was just parsed into bytes, which `JSON.stringify` writes as base64 again. */
export function withBytes(event: CodexSurfaceEvent): CodexSurfaceEvent {
  if (event.type !== 'realtime.audioDelta' || typeof event.payload.audio.data !== 'string') return event;
  const text = atob(event.payload.audio.data);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  event.payload.audio.data = Object.defineProperty(bytes, 'toJSON', { value: () => toBase64(bytes) });
  return event;
}
