// The IndexedDB database behind the store. Labels are apart from values, so that a list reads no battle's whole text.

import { type DBSchema, type IDBPDatabase, openDB } from "idb";

/** What a list shows of a thing. */
export interface Label {
  name: string;
  about?: string;
  /** Whatever else a list sorts or marks by. A label written by an earlier version may lack any of them. */
  facts?: Record<string, string | number | boolean>;
}

export interface Entry extends Label {
  kind: string;
  id: string;
  /** When it last changed, in milliseconds since 1970. */
  changed: number;
  /** When it was deleted or replaced. It can be brought back for a while. */
  binned?: number;
}

export interface Row {
  entry: Entry;
  value: unknown;
}

type Key = [kind: string, id: string];

interface Schema extends DBSchema {
  entries: { key: Key; value: Entry };
  values: { key: Key; value: unknown };
}

let opened: Promise<IDBPDatabase<Schema>> | undefined;

function open(): Promise<IDBPDatabase<Schema>> {
  return openDB<Schema>("linstock", 1, {
    upgrade(database) {
      database.createObjectStore("entries", { keyPath: ["kind", "id"] });
      database.createObjectStore("values");
    },
    blocking: () => void opened?.then((database) => database.close()),
  });
}

/** Safari drops the connection of a tab that has slept, so a failure gets one more try with a new one. */
async function using<T>(work: (database: IDBPDatabase<Schema>) => Promise<T>): Promise<T> {
  try {
    return await work(await (opened ??= open()));
  } catch {
    return work(await (opened = open()));
  }
}

/** The entries of one kind, or of every kind. */
export function readEntries(kind?: string): Promise<Entry[]> {
  return using((database) => database.getAll("entries", kind ? IDBKeyRange.bound([kind], [kind, []]) : undefined));
}

export function readRow(key: Key): Promise<Row | undefined> {
  return using(async (database) => {
    const work = database.transaction(["entries", "values"]);
    const [entry, value] = await Promise.all([
      work.objectStore("entries").get(key),
      work.objectStore("values").get(key),
    ]);
    return entry && { entry, value };
  });
}

/** Reads a row and writes others in one transaction, so that no other tab comes between. Null erases the row. */
export function rewrite(key: Key, change: (row: Row | undefined) => Row[] | null): Promise<void> {
  return using(async (database) => {
    const work = database.transaction(["entries", "values"], "readwrite");
    const [entries, values] = [work.objectStore("entries"), work.objectStore("values")];
    const write = async () => {
      const [entry, value] = await Promise.all([entries.get(key), values.get(key)]);
      const rows = change(entry && { entry, value });
      if (!rows) await Promise.all([entries.delete(key), values.delete(key)]);
      for (const { entry, value } of rows ?? []) {
        await values.put(value, [entry.kind, entry.id]);
        await entries.put(entry);
      }
    };
    await Promise.all([write(), work.done]);
  });
}
