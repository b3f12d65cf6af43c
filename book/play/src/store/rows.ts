// The database as one tab sees it: with what could not be written, and with word of other tabs' changes.

import { Signal } from "../signal";
import { type Entry, type Row, readEntries, readRow, rewrite } from "./database";

/** Which thing has changed. With no kind, anything may have. */
export interface Change {
  kind?: string;
  id?: string;
  isOurs?: boolean;
}

export const changes = new Signal<Change>({});
/** Why the browser would not store something, for as long as that is only in this tab's memory. */
export const trouble = new Signal<string | undefined>(undefined);

/** What the browser would not store, so that work can go on and be backed up. Null is an erased row. */
const unstored = new Map<string, Row | null>();
const slot = (kind: string, id: string) => JSON.stringify([kind, id]);
const tabs = new BroadcastChannel("linstock");
/** Writes go one at a time, in the order asked for, and a read waits for those before it. */
let queue: Promise<unknown> = Promise.resolve();

tabs.onmessage = ({ data }: MessageEvent<Change>) => changes.set(data);
// A tab that was frozen in the background has heard nothing.
document.addEventListener("visibilitychange", () => {
  if (!document.hidden) changes.set({});
});
addEventListener("beforeunload", (event) => {
  if (unstored.size > 0) event.preventDefault();
});

export async function entries(kind?: string): Promise<Entry[]> {
  await queue;
  const stored = await readEntries(kind).catch(() => []);
  const held = [...unstored.values()].flatMap((row) => (row && (!kind || row.entry.kind === kind) ? row.entry : []));
  return [...stored.filter(({ kind, id }) => !unstored.has(slot(kind, id))), ...held];
}

export async function row(kind: string, id: string): Promise<Row | undefined> {
  await queue;
  const held = unstored.get(slot(kind, id));
  return held === undefined ? readRow([kind, id]).catch(() => undefined) : (held ?? undefined);
}

/** Gives `change` a row, and writes the rows that it returns. Null erases the row. Tells whether it was stored. */
export function write(kind: string, id: string, change: (row: Row | undefined) => Row[] | null): Promise<boolean> {
  const written = queue.then(() => attempt(kind, id, change));
  queue = written.catch(() => undefined);
  return written;
}

/** Waits for every write asked for so far. */
export async function settled(): Promise<void> {
  await queue;
}

/** Tries again to store what the browser refused, as after making room. */
export async function retry(): Promise<void> {
  for (const key of [...unstored.keys()]) {
    const [kind, id] = JSON.parse(key) as [string, string];
    await write(kind, id, (row) => (row ? [row] : null));
  }
}

async function attempt(kind: string, id: string, change: (row: Row | undefined) => Row[] | null): Promise<boolean> {
  const held = unstored.get(slot(kind, id));
  const seen: { row?: Row; rows?: Row[] | null } = {};
  const apply = (stored: Row | undefined) => {
    const row = held === undefined ? stored : (held ?? undefined);
    seen.row = row;
    seen.rows = change(row);
    return seen.rows;
  };
  const touched = (rows: Row[] | null) =>
    rows?.map((row) => [slot(row.entry.kind, row.entry.id), row] as const) ?? [[slot(kind, id), null] as const];
  try {
    await rewrite([kind, id], apply);
    for (const [key] of touched(seen.rows ?? null)) unstored.delete(key);
    if (unstored.size === 0 && trouble.value) trouble.set(undefined);
    if (seen.rows?.length !== 0) tabs.postMessage({ kind, id } satisfies Change);
    return true;
  } catch (error) {
    for (const [key, row] of touched(apply(seen.row))) unstored.set(key, row);
    const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
    trouble.set(isFull ? "it has run out of room" : "its storage is switched off, as it may be in a private window");
    return false;
  } finally {
    changes.set({ kind, id, isOurs: true });
  }
}
