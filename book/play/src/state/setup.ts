// A situation as texts: what the engine is asked about, what is stored, and what a link holds.

import * as v from "valibot";

const Pairs = v.array(v.tuple([v.string(), v.string()]));
export const Script = v.object({ name: v.string(), text: v.string() });
export const OwnTable = v.object({
  name: v.string(),
  ruleset: v.string(),
  table: v.string(),
  /** The YAML that it was opened from, if it is not the printed table. */
  text: v.nullable(v.string()),
  /** A row's heading, a column's, and what was typed there. */
  edits: v.array(v.tuple([v.string(), v.string(), v.string()])),
});
/** Each file is named by its path in the folder. */
export const Folder = v.object({ name: v.string(), files: v.array(Script) });
const id = v.optional(v.string());
/** A copy of something of the user's. If it has an id, the original is kept under that. */
const Own = v.variant("kind", [
  v.object({ kind: v.literal("house"), id, ...Script.entries }),
  v.object({ kind: v.literal("table"), id, ...OwnTable.entries }),
  v.object({ kind: v.literal("folder"), id, ...Folder.entries }),
]);
const typed = v.optional(v.string());
/** What more is asked of the odds. */
const Terms = v.object({ given: typed, test: typed, best: typed, worst: typed, against: typed });
export const Setup = v.object({
  ruleset: v.string(),
  procedure: v.string(),
  inputs: Pairs,
  rulings: Pairs,
  houses: v.array(v.string()),
  script: v.nullable(Script),
  own: v.optional(v.array(Own)),
  /** Dice notation or a line of Rhai, in place of a ruleset or a script. */
  line: typed,
  terms: v.optional(Terms),
});
const Dice = v.union([
  /** `choices` are those that the player has made in this roll. */
  v.object({ seed: v.string(), choices: typed }),
  /** `jobs` says what each of the faces was rolled for. */
  v.object({ faces: v.string(), jobs: v.optional(v.array(v.string())) }),
]);

/** A setup, and the dice being rolled for it. */
export const Play = v.object({ setup: Setup, dice: v.nullable(Dice) });

export type Pairs = v.InferOutput<typeof Pairs>;
export type Script = v.InferOutput<typeof Script>;
export type Setup = v.InferOutput<typeof Setup>;
export type Terms = v.InferOutput<typeof Terms>;
export type OwnTable = v.InferOutput<typeof OwnTable>;
export type Folder = v.InferOutput<typeof Folder>;
export type Own = v.InferOutput<typeof Own>;
export type Rules = Required<Pick<Setup, "rulings" | "houses" | "own">>;
export type Dice = v.InferOutput<typeof Dice>;
export type Play = v.InferOutput<typeof Play>;

export function freshPlay(setup: Partial<Setup>): Play {
  const blank = { ruleset: "", procedure: "", inputs: [], rulings: [], houses: [], script: null };
  return { setup: { ...blank, ...setup }, dice: null };
}

export function lookUp(pairs: Pairs, name: string): string | undefined {
  return pairs.find(([key]) => key === name)?.[1];
}

/** The pairs with one set, or taken out if `value` is undefined. */
export function withPair(pairs: Pairs, name: string, value: string | undefined): Pairs {
  const others = pairs.filter(([key]) => key !== name);
  return value === undefined ? others : [...others, [name, value]];
}

export function isHouse(script: Script): boolean {
  return /\bamend\s*\(/.test(script.text);
}

export function isRuleset(thing: Own | Folder): boolean {
  return "files" in thing && thing.files.some(({ name }) => name.toLowerCase() === "ruleset.rhai");
}

/** A name that any system allows a file. */
export function plainName(typed: string, otherwise: string): string {
  return typed.replace(/[^\p{L}\p{N}_]+/gu, "-").replace(/^-|-$/g, "") || otherwise;
}

/** The file that a script would be saved as. */
export function fileName(script: Script): string {
  const ending = isHouse(script) ? ".house.rhai" : ".rhai";
  return plainName(script.name.replace(/(\.house)?\.rhai$/i, ""), "script") + ending;
}
