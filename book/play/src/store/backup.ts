// One file that holds everything in the store, of every kind.

import * as v from "valibot";

import { type TextFile } from "../files";
import { counted } from "../words";
import { kinds } from "./kind";
import { entries, row } from "./rows";

const [FORMAT, VERSION] = ["linstock backup", 1];
/** Far more than any browser's storage gives back, and little enough to read into a phone's memory. */
const MOST_BYTES = 400 << 20;

const Head = v.object({ format: v.literal(FORMAT), version: v.number() });
const Things = v.object({ things: v.array(v.object({ kind: v.string(), id: v.string(), value: v.unknown() })) });

export async function backUp(): Promise<TextFile> {
  const things = [];
  for (const { kind, id, binned } of await entries()) {
    if (kinds.has(kind) && !binned) things.push({ kind, id, value: (await row(kind, id))?.value });
  }
  const made = new Date().toISOString();
  const text = JSON.stringify({ format: FORMAT, version: VERSION, made, things });
  return { name: `linstock-backup-${made.slice(0, 10)}.json`, type: "application/json", text };
}

export interface Restored {
  words: string;
  isFault: boolean;
}

/** Adds what a backup holds to the store, and says what came of it. It changes nothing that is there. */
export async function restore(file: File): Promise<Restored> {
  const things = await thingsIn(file);
  if (typeof things === "string") return { words: `“${file.name}” ${things} Nothing was changed.`, isFault: true };

  const tally = { added: 0, copied: 0, known: 0, unreadable: 0 };
  for (const { kind, id, value } of things) tally[(await kinds.get(kind)?.merge(id, value)) ?? "unreadable"]++;
  const { added, copied, known, unreadable } = tally;
  const words = [
    `Restored ${counted(added + copied, "thing")}.`,
    copied > 0 && `${copied} differed from what you have here, so you now have both: look for “(copy)”.`,
    known > 0 && `You had ${known} already.`,
    unreadable > 0 && `${unreadable} could not be read, being damaged or from a later linstock, so keep the file.`,
  ];
  return { words: words.filter(Boolean).join(" "), isFault: unreadable > 0 };
}

/** The things in a file, or else what is wrong with it. */
async function thingsIn(file: File) {
  const [wrong, damaged] = [
    "is not a linstock backup. Look for a file whose name starts with linstock-backup.",
    "is a damaged backup: it may have been cut short. Try another copy.",
  ];
  if (file.size > MOST_BYTES) return wrong;
  const text = await file.text().catch(() => undefined);
  if (text === undefined) return "could not be read from this device.";
  let content: unknown;
  try {
    content = JSON.parse(text);
  } catch {
    return text.slice(0, 100).includes(FORMAT) ? damaged : wrong;
  }
  if (!v.is(Head, content)) return wrong;
  if (content.version > VERSION) return "is from a later linstock. Reload this page while online, and try again.";
  return v.is(Things, content) ? content.things : damaged;
}
