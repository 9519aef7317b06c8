// What a page needs in order not to lose the user's draft, focus or selection.

import { type RefObject, useEffect, useState, useSyncExternalStore } from 'react';

/** State that outlives a reload of this tab, and a visit to another conversation. */
export function useTabState<T>(key: string, initial: T) {
  const [value, setValue] = useState<T>(() => JSON.parse(sessionStorage.getItem(key) ?? 'null') ?? initial);
  useEffect(() => {
    try {
      sessionStorage.setItem(key, JSON.stringify(value));
    } catch {
      // A value past the storage's quota lasts only as long as its component.
      sessionStorage.removeItem(key);
    }
  }, [key, value]);
  return [value, setValue] as const;
}

/** Gives the focus to the element `id` when the control that a keyboard user is on goes away. */
export function useFocusFallback(id: string) {
  useEffect(() => {
    let focused: Element | null = null;
    const note = () => {
      focused = document.querySelector(':focus-visible');
    };
    const observer = new MutationObserver(() => {
      if (focused?.isConnected === false) document.getElementById(id)?.focus();
    });
    observer.observe(document.body, { childList: true, subtree: true });
    const listening = new AbortController();
    for (const type of ['focusin', 'click']) addEventListener(type, note, { signal: listening.signal });
    return () => {
      listening.abort();
      observer.disconnect();
    };
  }, [id]);
}

function onSelectionChange(notify: () => void) {
  document.addEventListener('selectionchange', notify);
  return () => document.removeEventListener('selectionchange', notify);
}

/** `text`, held still while the user selects inside `element`: a browser drops a selection whose text is replaced. */
export function useHeldWhileSelected(text: string, element: RefObject<Element | null>) {
  const isSelected = useSyncExternalStore(onSelectionChange, () => {
    const selection = getSelection();
    return Boolean(element.current && selection?.type === 'Range' && selection.containsNode(element.current, true));
  });
  const [held, setHeld] = useState(text);
  if (!isSelected && held !== text) setHeld(text);
  return held;
}
