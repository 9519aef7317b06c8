/** Edits of lists that the caller owns. */

import type { CodexSurfaceKeptRun } from './generated/types.js';

const MAX_SPREAD_ITEMS = 1000;

/** Splices in place, unless there are too many items to pass as arguments. */
export function spliced<T>(list: T[], index: number, removed: number, items: readonly T[]): T[] {
  if (items.length > MAX_SPREAD_ITEMS) return list.slice(0, index).concat(items, list.slice(index + removed));
  list.splice(index, removed, ...items);
  return list;
}

/** Turns `earlier` into the list that keeps those runs of it, with `given` in the other places. It may reuse it. */
export function restored<T>(earlier: T[], given: readonly T[], kept: readonly CodexSurfaceKeptRun[]): T[] {
  let list = earlier;
  let index = 0;
  let source = 0;
  let used = 0;
  for (const run of kept) {
    const items = given.slice(used, used + run.index - index);
    list = spliced(list, index, run.source - source, items);
    used += items.length;
    index = run.index + run.count;
    source = run.source + run.count;
  }
  return spliced(list, index, list.length - index, given.slice(used));
}
