// A situation as texts: what the engine is asked about, what is stored, and what a link holds.

import * as v from "valibot";

const Pairs = v.array(v.tuple([v.string(), v.string()]));
export const Script = v.object({ name: v.string(), text: v.string() });
export const Setup = v.object({
  ruleset: v.string(),
  procedure: v.string(),
  inputs: Pairs,
  rulings: Pairs,
  houses: v.array(v.string()),
  script: v.nullable(Script),
});
const Dice = v.union([
  v.object({ seed: v.string() }),
  /** `jobs` says what each of the faces was rolled for. */
  v.object({ faces: v.string(), jobs: v.optional(v.array(v.string())) }),
]);

/** A setup, and the dice being rolled for it. */
export const Play = v.object({ setup: Setup, dice: v.nullable(Dice) });

export type Pairs = v.InferOutput<typeof Pairs>;
export type Script = v.InferOutput<typeof Script>;
export type Setup = v.InferOutput<typeof Setup>;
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

/** The file that a script would be saved as. */
export function fileName(script: Script): string {
  const ending = isHouse(script) ? ".house.rhai" : ".rhai";
  return (script.name.replace(/(\.house)?\.rhai$/i, "").replace(/[^\p{L}\p{N}_]+/gu, "-") || "script") + ending;
}
