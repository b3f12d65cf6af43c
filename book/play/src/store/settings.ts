// Small preferences, such as the theme. They can be read at once, and losing one loses nobody's work.

import * as v from "valibot";

const PREFIX = "linstock.";

/** What this tab last chose, or else what any tab did. */
export function setting<S extends v.GenericSchema>(key: string, schema: S): v.InferOutput<S> | undefined {
  try {
    return v.parse(
      schema,
      JSON.parse(sessionStorage.getItem(PREFIX + key) ?? localStorage.getItem(PREFIX + key) ?? ""),
    );
  } catch {
    return undefined;
  }
}

/** Each key that starts so, with the JSON that any tab has left under it. */
export function leftInStorage(start: string): [key: string, value: unknown][] {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX + start));
    return keys.map((key) => [key.slice(PREFIX.length), parsed(localStorage.getItem(key) ?? "")]);
  } catch {
    return [];
  }
}

export function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Remembers a preference, or forgets it if it is undefined. */
export function setSetting(key: string, value: unknown): void {
  try {
    for (const storage of [sessionStorage, localStorage]) {
      if (value === undefined) storage.removeItem(PREFIX + key);
      else storage.setItem(PREFIX + key, JSON.stringify(value));
    }
  } catch {
    // The browser forbids storage or is full, and the store says so.
  }
}
