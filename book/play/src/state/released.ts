// Brings in what the release 44d804c kept in localStorage.
//
// The originals stay, since a tab of that release may still be open on them. What it changes later is brought in too.

import * as v from "valibot";

import { row, trouble, write } from "../store/rows";
import { parsed } from "../store/settings";
import { drafts } from "./drafts";
import { Play } from "./setup";
import { OWN_TABLE, tables } from "./table";

/** Rows of this kind hold each key's text as it was when brought in. */
const MOVED = "moved";
const [DRAFT, TABLE] = ["linstock.draft.", "linstock.table"];

export async function bringInReleased(): Promise<void> {
  for (const [key, text] of stored()) {
    if ((await row(MOVED, key))?.value === text) continue;
    const value = parsed(text);
    if (key === TABLE) await tables.merge(OWN_TABLE, { plays: value });
    else if (v.is(Play, value)) await drafts.merge(key.replace(DRAFT, ""), value);
    if (trouble.value) continue;
    await write(MOVED, key, () => [{ entry: { kind: MOVED, id: key, name: key, changed: Date.now() }, value: text }]);
  }
}

function stored(): [key: string, text: string][] {
  try {
    return Object.entries<string>(localStorage).filter(([key]) => key === TABLE || key.startsWith(DRAFT));
  } catch {
    return [];
  }
}
