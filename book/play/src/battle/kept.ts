// Battles as the device keeps them.

import * as v from "valibot";

import { askOnce } from "../engine/client";
import type { View } from "../engine/generated";
import { type TextFile, readText } from "../files";
import { notify } from "../shell/notices";
import { onward } from "../shell/route";
import { Setup, plainName } from "../state/setup";
import { Kind } from "../store/kind";

/** The engine opens no larger save. */
const MOST_SAVE_BYTES = 256 << 20;

const Bot = v.nullable(v.string());

const Battle = v.object({
  /** The text of its `.battle` file. */
  save: v.string(),
  title: v.string(),
  standing: v.string(),
  isOver: v.boolean(),
  bots: v.tuple([Bot, Bot]),
  ownDice: v.boolean(),
  /** The rules that it was started under, for its survivors. The save has its own copy. */
  setup: v.optional(Setup),
});
export type Battle = v.InferOutput<typeof Battle>;
export type Bots = Battle["bots"];

export const PEOPLE: Bots = [null, null];

export const battles = new Kind({
  name: "battle",
  noun: "battle",
  schema: Battle,
  label: ({ title, standing, isOver }) => ({ name: title, about: standing.replace(/\.$/, ""), facts: { isOver } }),
  route: (id) => ["battles", id],
});

export function summed({ save, title, standing, to_act }: View) {
  return { save, title, standing, isOver: to_act === null };
}

/** Keeps a battle and goes to it. */
export async function begin(view: View, bots: Bots, setup?: Setup, go = onward()): Promise<void> {
  go("battles", await battles.add({ ...summed(view), bots, ownDice: false, setup }));
}

/** Opens a `.battle` file beside those that are here, and never in the place of one. */
export async function receive(file: File): Promise<void> {
  const go = onward();
  const save = (await readText(file, MOST_SAVE_BYTES)) ?? "";
  const { answer, fault } = await askOnce({ ask: "battle", battle: { save, bots: PEOPLE }, errand: { to: "show" } });
  if (fault) notify({ words: `${file.name} was not opened: ${fault.message}.`, isFault: true });
  else await begin(answer, PEOPLE, undefined, go);
}

/** A title as the name of a file. */
export function fileName(title: string, ending: string): string {
  return `${plainName(title, "battle")}.${ending}`.toLowerCase();
}

export function battleFile({ title, save }: View): TextFile {
  return { name: fileName(title, "battle"), text: save };
}
