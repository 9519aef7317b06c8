/** The server's threads, turns and items as messages and parts, for a host that has them from a raw request. */

import { fromCore } from './core/error.js';
import type { SurfaceMessage, SurfaceMessageMediaPart, SurfaceMessageToolPart } from './core/surface.js';
import { type Args, encode } from './json.js';
import { callStatic } from './native.cjs';

/** The messages of a thread that holds its `turns`, as loading it would show them. */
export function codexThreadToSurfaceMessages(thread: object): SurfaceMessage[] {
  return convert('thread_to_messages', { thread });
}

/** The messages of one turn of a thread. */
export function codexTurnToSurfaceMessages(threadId: string, turn: object): SurfaceMessage[] {
  return convert('turn_to_messages', { threadId, turn });
}

/** One item as a message of its own, or null if it shows nothing. Of `turn` it needs `id`, `status` and `startedAt`. */
export function codexItemToSurfaceMessage(threadId: string, turn: object, item: object): SurfaceMessage | null {
  return convert('item_to_message', { threadId, turn: { ...turn, items: undefined }, item });
}

/** The tool part of an item, or null if it is no tool call. A command's output is included by default. */
export function codexItemToToolPart(
  item: object,
  options?: { cwd?: string | undefined; includeCommandOutput?: boolean | undefined },
): SurfaceMessageToolPart | null {
  return convert('item_to_tool_part', { ...options, item });
}

/** The image of a completed `imageGeneration` item, or null for any other item. */
export function codexItemToMediaPart(item: object): SurfaceMessageMediaPart | null {
  return convert('item_to_media_part', { item });
}

function convert<T>(name: string, args: Args): T {
  return JSON.parse(fromCore(() => callStatic(name, encode(args))));
}
