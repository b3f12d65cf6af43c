// What passes between the page and the engine. `crates/web` is the other side.

import type { Script, Setup } from "../state/setup";
import type * as Battles from "./generated";

export type Request =
  | { ask: "catalogue" }
  | { ask: "form"; setup: Setup }
  | { ask: "odds"; setup: Setup }
  | { ask: "chart"; setup: Setup }
  | { ask: "roll"; setup: Setup; seed: string }
  | { ask: "umpire"; setup: Setup; dice: string; lenient: true }
  | { ask: "check"; script: Script; houses: string[] }
  | { ask: "scenarios" }
  | { ask: "ruleset_of"; scenario: Script }
  | { ask: "start"; start: Battles.Start }
  | { ask: "battle"; battle: Battles.Seated; errand: Battles.Errand };

interface Answers {
  catalogue: Catalogue;
  form: Form;
  odds: Odds;
  chart: string;
  roll: Roll;
  umpire: Umpired;
  check: Checked;
  scenarios: Battles.Bundled[];
  ruleset_of: string;
  start: Battles.View;
  battle: never;
}

interface Results extends Record<"show" | "step" | "play_on" | "undo" | "redo", Battles.View> {
  give: Battles.Given;
  consider: Battles.Considered;
  odds: Battles.Prospect[];
  hint: Battles.Order;
  log: Battles.Log;
  why: Battles.Working[];
  replay: Battles.Moment;
  report: Battles.Written;
  survivors: string;
}

/** What a player has pointed at in a battle. */
export interface Aim {
  unit?: number;
  target?: number;
  square?: string;
  objective?: string;
  side?: "first" | "second";
}

export type Result<E extends Battles.Errand> = Results[E["to"]];
export type Answer<R extends Request> = R extends { errand: infer E extends Battles.Errand }
  ? Result<E>
  : Answers[R["ask"]];
export type Reply<A> = { answer: A; fault?: undefined } | { fault: Fault; answer?: undefined };

export interface Fault {
  fault: string;
  message: string;
  hint: string | null;
  place: { file: string; line: number; column: number } | null;
  others: Fault[];
}

export type Scalar = string | number | boolean;
export type Value = Scalar | null | Value[] | { [name: string]: Value };
export type Target = [ruleset: string, procedure: string];

export interface Catalogue {
  version: string;
  rulesets: { id: string; title: string; credit: string; procedures: string[] }[];
  houses: { name: string; about: string; text: string; amends: Target[]; changes: Target[]; adds: Target[] }[];
  /** Every script function, as a Rhai definition file. */
  definitions: string;
}

export interface Form {
  ruleset: string;
  name: string;
  about: string;
  /** The house rule that brought it. */
  added_by: string | null;
  /** All of the ruleset's, under the house rules in force. */
  procedures: { name: string; added_by: string | null }[];
  is_script: boolean;
  inputs: Input[];
  steps: { name: string; about: string }[];
  working: { name: string; about: string }[];
  outputs: { name: string; about: string }[];
  rulings: Ruling[];
  amended: Target[];
  unused: string[];
}

export interface Input {
  name: string;
  about: string;
  kind: "flag" | "whole" | "number" | "distance" | "choice" | "tally" | "die" | "score" | "text" | "any";
  default: Scalar;
  /** As the engine reads what was typed, in the input's own unit. */
  value?: Scalar;
  usual: Scalar[];
  min?: number;
  max?: number;
  choices?: string[];
  symbol: string | null;
  added_by: string | null;
  slip: Fault | null;
}

export interface Ruling {
  name: string;
  label: string;
  about: string;
  readings: { name: string; meaning: string }[];
  reading: string | null;
}

export interface Odds {
  method: "exact" | "truncated" | "sampled";
  outputs: Output[];
  notes: string[];
}

export interface Output {
  name: string;
  about: string;
  is_numeric: boolean;
  labels: string[];
  /** The odds before the house rules, if there are any, and then those in force. */
  sides: Side[];
}

export interface Side {
  bars: { p: number; chance: string; at_least: string }[];
  figures: [name: string, figure: string][];
}

export interface Roll {
  steps: Step[];
  outputs: Record<string, Value>;
}

export interface Step {
  name: string;
  lines: Line[];
}

export interface Line {
  kind: "throw" | "cell" | "modifier" | "ruling" | "set" | "call" | "part" | "note";
  text: string;
  house?: string;
  label?: string;
  faces?: number[];
  steps?: Step[];
  lines?: Line[];
}

export interface Umpired {
  handfuls: Handful[];
  roll: Roll | null;
  /** What is wrong with the dice after these handfuls. */
  slip: Fault | null;
}

export interface Handful {
  dice: string;
  count: number;
  purpose: string;
  /** The side that rolls, where there are two. */
  who: string | null;
  /** Its one "face" is the total, which is all that the player gave. */
  is_total: boolean;
  step: string;
  house: string | null;
  faces: number[];
  /** Each face, if there are few enough for a key each. */
  buttons: number[];
  range: [least: number, most: number];
  /** The totals that will do in place of the faces, if any will. */
  totals: [least: number, most: number] | null;
  /** How many of the numbers given it used. */
  taken: number;
}

export interface Checked {
  what: string;
  rolls: number;
  expectations: number;
  warnings: Fault[];
}

/** A fault that the page found, not the engine. */
export function ownFault(message: string, hint: string | null = null): Fault {
  return { fault: "invalid", message, hint, place: null, others: [] };
}
