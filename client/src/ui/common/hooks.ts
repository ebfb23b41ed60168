import { useEffect, useRef, useState, useSyncExternalStore } from "react";
import type { Words } from "../../locale/words";
import { language } from "../../state/language";
import type { Store } from "../../state/store";
import { isComposing } from "../../world/keys";

export function useStore<T>(store: Store<T>): T {
  return useSyncExternalStore(store.watch, store.get);
}

export function useWords(): Words {
  return useStore(language).words;
}

export function useNumberFormat(): (value: number) => string {
  const { locale } = useStore(language);
  return (value) => value.toLocaleString(locale, { maximumSignificantDigits: 15 });
}

/** Hears the keys that nothing in the page has dealt with. */
export function useKeyDown(handle: (event: KeyboardEvent) => void): void {
  const latest = useRef(handle);
  useEffect(() => {
    latest.current = handle;
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent) => event.defaultPrevented || isComposing(event) || latest.current(event);
    addEventListener("keydown", listener);
    return () => removeEventListener("keydown", listener);
  }, []);
}

/** Runs one task at a time, and drops any that is asked for meanwhile. */
export function useBusy(): [busy: boolean, run: (task: () => Promise<unknown>) => void] {
  const [busy, setBusy] = useState(false);
  function run(task: () => Promise<unknown>) {
    if (busy) return;
    setBusy(true);
    void task().finally(() => setBusy(false));
  }
  return [busy, run];
}
