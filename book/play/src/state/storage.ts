// The browser's storage, which may be full, forbidden, or hold what another version wrote.

import * as v from "valibot";

const PREFIX = "linstock.";

export function read<S extends v.GenericSchema>(key: string, schema: S): v.InferOutput<S> | undefined {
  try {
    return v.parse(schema, JSON.parse(localStorage.getItem(PREFIX + key) ?? ""));
  } catch {
    return undefined;
  }
}

/** Stores a value, or forgets it if it is undefined. Tells whether that worked. */
export function write(key: string, value: unknown): boolean {
  try {
    if (value === undefined) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

export function keysUnder(start: string): string[] {
  try {
    const ours = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX + start));
    return ours.map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}

/** Reports each key that another tab changes, until the function returned is called. */
export function watch(changed: (key: string) => void): () => void {
  const listener = ({ key }: StorageEvent) => {
    if (key?.startsWith(PREFIX)) changed(key.slice(PREFIX.length));
  };
  addEventListener("storage", listener);
  return () => {
    removeEventListener("storage", listener);
  };
}
