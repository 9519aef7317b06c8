'use client';

/** React hooks for a local or a remote surface. This module loads no native code. */

import {
  createContext,
  createElement,
  type ReactElement,
  type ReactNode,
  useContext,
  useEffect,
  useMemo,
  useRef,
  useSyncExternalStore,
} from 'react';
import { CodexSurfaceError } from './core/error.js';
import type { CodexConversationEvent, CodexConversationSnapshot, CodexSurfaceSnapshot } from './core/surface.js';

/** What the hooks use of a surface. A local surface and a remote one both fit. */
export interface CodexSurfaceSource {
  getSnapshot(): CodexSurfaceSnapshot;
  onStateChange(listener: () => void): () => void;
  conversation(conversationId: string): {
    getSnapshot(): CodexConversationSnapshot;
    onStateChange(listener: () => void): () => void;
    onEvent(listener: (event: CodexConversationEvent) => void): () => void;
  };
}

/** The properties of `CodexProvider`. */
export interface CodexProviderProps {
  /** Made outside React. The provider neither connects nor closes it. */
  surface: CodexSurfaceSource;
  children?: ReactNode;
}

interface Store<Snapshot> {
  getSnapshot(): Snapshot;
  subscribe(notify: () => void): () => void;
}

const SurfaceContext = createContext<CodexSurfaceSource | undefined>(undefined);

/** Gives a surface to the hooks below it. */
export function CodexProvider({ surface, children }: CodexProviderProps): ReactElement {
  return createElement(SurfaceContext.Provider, { value: surface }, children);
}

/** The surface's snapshot. */
export function useCodexSurface(): CodexSurfaceSnapshot;
/** What `selector` takes from the surface's snapshot. A result with the same entries as the last causes no render. */
export function useCodexSurface<Selected>(selector: (snapshot: CodexSurfaceSnapshot) => Selected): Selected;
export function useCodexSurface(selector?: (snapshot: CodexSurfaceSnapshot) => unknown): unknown {
  const surface = useProvidedSurface();
  const store = useMemo(() => surfaceStore(surface), [surface]);
  return useSelection(store, selector);
}

/** A conversation's snapshot. The hook follows the conversation while it is mounted, but does not load it. */
export function useCodexConversation(conversationId: string): CodexConversationSnapshot;
/** What `selector` takes from a conversation's snapshot. A result with the same entries as the last causes no render. */
export function useCodexConversation<Selected>(
  conversationId: string,
  selector: (snapshot: CodexConversationSnapshot) => Selected,
): Selected;
export function useCodexConversation(
  conversationId: string,
  selector?: (snapshot: CodexConversationSnapshot) => unknown,
): unknown {
  const surface = useProvidedSurface();
  const store = useMemo(() => conversationStore(surface, conversationId), [surface, conversationId]);
  return useSelection(store, selector);
}

function useProvidedSurface(): CodexSurfaceSource {
  const surface = useContext(SurfaceContext);
  if (surface) return surface;
  throw new CodexSurfaceError('invalid_state', 'this hook needs a <CodexProvider> with a `surface` above it');
}

function surfaceStore(surface: CodexSurfaceSource): Store<CodexSurfaceSnapshot> {
  return { getSnapshot: () => surface.getSnapshot(), subscribe: (notify) => surface.onStateChange(notify) };
}

function conversationStore(surface: CodexSurfaceSource, id: string): Store<CodexConversationSnapshot> {
  return {
    getSnapshot: () => surface.conversation(id).getSnapshot(),
    subscribe(notify) {
      let stopStates = surface.conversation(id).onStateChange(notify);
      // `forgetConversation` drops the state listeners and empties the history, while the component stays mounted.
      const stopEvents = surface.conversation(id).onEvent(({ type }) => {
        if (type !== 'conversation.historyReplaced') return;
        stopStates();
        stopStates = surface.conversation(id).onStateChange(notify);
        notify();
      });
      return () => {
        stopEvents();
        stopStates();
      };
    },
  };
}

function useSelection<Snapshot>(store: Store<Snapshot>, selector?: (snapshot: Snapshot) => unknown): unknown {
  const rendered = useRef<unknown>(undefined);
  // React renders until two reads agree, so a selector that builds its result must run once for each snapshot.
  const read = useMemo(() => {
    let last: { snapshot: Snapshot; value: unknown } | undefined;
    return () => {
      const snapshot = store.getSnapshot();
      if (!selector) return snapshot;
      if (last?.snapshot !== snapshot) {
        const [earlier, fresh] = [last ? last.value : rendered.current, selector(snapshot)];
        last = { snapshot, value: haveSameEntries(earlier, fresh) ? earlier : fresh };
      }
      return last?.value;
    };
  }, [store, selector]);
  const value = useSyncExternalStore(store.subscribe, read, read);
  useEffect(() => {
    rendered.current = value;
  });
  return value;
}

/** Compares two arrays or two plain objects, one level deep. A `Map`, a `Date` and the like never match. */
function haveSameEntries(a: unknown, b: unknown): boolean {
  if (Array.isArray(a) && Array.isArray(b)) {
    return a === b || (a.length === b.length && a.every((item, index) => Object.is(item, b[index])));
  }
  if (!isPlain(a) || !isPlain(b)) return false;
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => key in b && Object.is(a[key], b[key]));
}

function isPlain(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && Object.getPrototypeOf(value) === Object.prototype;
}
