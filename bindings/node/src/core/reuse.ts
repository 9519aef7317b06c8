import type { CodexSurfaceSnapshot, SurfaceMessage } from './surface.js';

type Item = { id?: unknown } | null;

/** Gives a snapshot that was read whole the objects of the one before it, wherever they are equal. */
export function reuseEqual(earlier: CodexSurfaceSnapshot, fresh: CodexSurfaceSnapshot): CodexSurfaceSnapshot {
  const fields = Object.entries(fresh).map(([key, value]) => {
    const old: unknown = earlier[key as keyof CodexSurfaceSnapshot];
    if (key === 'messages') return [key, reuseItems(earlier.messages, fresh.messages, reuseMessage)];
    return [key, Array.isArray(old) && Array.isArray(value) ? reuseItems(old, value, reuse) : reuse(old, value)];
  });
  return Object.fromEntries(fields);
}

function reuse<T>(earlier: T, fresh: T): T {
  return isEqual(earlier, fresh) ? earlier : fresh;
}

/** Compares JSON data. Browsers have no such function. */
function isEqual(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== 'object' || typeof b !== 'object' || !a || !b || Array.isArray(a) !== Array.isArray(b)) return false;
  const entries = Object.entries(a);
  const other = b as Record<string, unknown>;
  return entries.length === Object.keys(b).length && entries.every(([key, value]) => isEqual(value, other[key]));
}

function reuseMessage(earlier: SurfaceMessage, fresh: SurfaceMessage): SurfaceMessage {
  return reuse(earlier, { ...fresh, parts: reuseItems(earlier.parts, fresh.parts, reuse) });
}

/** An item is compared with the one of the same id or, if it has none, at the same place. */
function reuseItems<T>(earlier: T[], fresh: T[], choose: (earlier: T, fresh: T) => T): T[] {
  const keyOf = (item: T, index: number): unknown => (item as Item)?.id ?? index;
  const byKey = new Map(earlier.map((item, index) => [keyOf(item, index), item]));
  const items = fresh.map((item, index) => {
    const old = byKey.get(keyOf(item, index));
    return old === undefined ? item : choose(old, item);
  });
  return items.length === earlier.length && items.every((item, index) => item === earlier[index]) ? earlier : items;
}
