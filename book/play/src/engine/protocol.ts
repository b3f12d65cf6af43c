// What passes between the page and the engine. `crates/web` is the other side.

import type { Folder, Own, OwnTable, Pairs, Rules, Script, Setup } from "../state/setup";
import type * as Made from "./generated";

export type Request =
  | { ask: "form"; setup: Setup }
  | { ask: "odds"; setup: Setup }
  | { ask: "chart"; setup: Setup }
  | { ask: "play"; setup: Setup; seed: string; choices: string }
  | { ask: "fit"; setup: Setup; of: string; die: string; in_order: boolean }
  | { ask: "umpire"; setup: Setup; dice: string; lenient: true }
  | { ask: "check"; script: Script; houses: string[]; own?: Own[] }
  | { ask: "sweep"; setup: Setup; vary: string[]; of: string | null; pixels: number }
  | { ask: "contest"; contest: Contest }
  | { ask: "compare"; contest: Contest; vary: string[]; pixels: number }
  | { ask: "outline"; ruleset: string; rules: Rules }
  | { ask: "sheet"; ruleset: string; rules: Rules }
  | { ask: "grid"; table: OwnTable; own: Own[] }
  | { ask: "open_table"; file: Upload; own: Own[] }
  | { ask: "holdings"; own: Own[] }
  | { ask: "check_folder"; folder: Folder; own: Own[] }
  | { ask: "files"; origin: Origin }
  | { ask: "texts"; files: Upload[] }
  | { ask: "scenario"; scenario: Script; rules: Rules; edit: Edit | null }
  | { ask: "import"; files: Upload[]; ruleset: string; rules: Rules; options: ImportOptions }
  | { ask: "forecast"; of: Made.Subject; games: Made.Games }
  | { ask: "scenarios" }
  | { ask: "ruleset_of"; scenario: Script }
  | { ask: "start"; start: Made.Start }
  | { ask: "battle"; battle: Made.Seated; errand: Made.Errand };

interface Answers {
  form: Form;
  odds: Odds;
  chart: string;
  play: Umpired;
  fit: Made.Fit;
  umpire: Umpired;
  check: Checked;
  sweep: Made.Charted;
  contest: Form;
  compare: Made.Compared;
  outline: Made.Outline;
  sheet: string;
  grid: Made.Gridded;
  open_table: [ruleset: string, table: string, yaml: string];
  holdings: Made.Holding[];
  check_folder: Made.Inspected;
  files: Script[];
  texts: (string | null)[];
  scenario: Made.Drafted;
  import: Made.Imported;
  forecast: Made.Foreseen;
  scenarios: Made.Bundled[];
  ruleset_of: string;
  start: Made.View;
  battle: never;
}

interface Results extends Record<"show" | "step" | "play_on" | "undo" | "redo", Made.View> {
  give: Made.Given;
  consider: Made.Considered;
  odds: Made.Prospect[];
  hint: Made.Hint;
  log: Made.Log;
  why: Made.Working[];
  replay: Made.Moment;
  report: Made.Written;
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

/** Rulesets, each under rules of its own, and the inputs that they share. */
export interface Contest {
  sides: [ruleset: string, rules: Rules][];
  inputs: Pairs;
}

/** What files are made from. */
export type Origin =
  | { from: "new_ruleset" | "new_house_rule"; name: string }
  | { from: "new_scenario" | "in_force"; ruleset: string; rules: Rules };

/** A file, with its bytes in base 64. */
export interface Upload {
  name: string;
  data: string;
}

export type Facing = "north" | "east" | "south" | "west";

/** A change to a scenario. The numbers are places among its parts, terrains and features. */
export type Edit =
  | { do: "set"; part: number; key: string; text: string }
  | { do: "copy" | "remove"; part: number }
  | { do: "add_objective" }
  | { do: "paint"; terrain: number; squares: string[] }
  | { do: "toggle"; feature: number; square: string; side: Facing }
  | { do: "resize"; columns: number; rows: number };

/** What a spreadsheet leaves unclear. */
export type Question =
  | { option: "column"; headings: string[]; choices: string[] }
  | { option: "value"; text: string; choices: string[] }
  | { option: "side"; choices: string[] }
  | { option: "men-per-base" | "men-per-figure" | "number-repeats" };

export interface ImportOptions {
  columns: Pairs;
  values: Pairs;
  men_per_base: number | null;
  men_per_figure: number | null;
  sides: string[];
  number_repeats: boolean;
}

export type Result<E extends Made.Errand> = Results[E["to"]];
export type Answer<R extends Request> = R extends { errand: infer E extends Made.Errand }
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

/** What comes with linstock. */
export interface Bundle {
  version: string;
  rulesets: { id: string; title: string; credit: string; procedures: string[] }[];
  houses: { name: string; about: string; text: string; amends: Target[]; changes: Target[]; adds: Target[] }[];
  /** Every script function, as a Rhai definition file. */
  definitions: string;
}

/** The same, with the user's own things. A ruleset of theirs has its folder. */
export interface Catalogue extends Bundle {
  rulesets: (Bundle["rulesets"][number] & { compares?: boolean; folder?: Held["own"] })[];
  held: Held[];
}

/** Something of the user's, and what it offers once that is known. */
export interface Held {
  own: Own & { id: string };
  holding?: Made.Holding;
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
  /** The output that is looked at first. */
  headline: string | null;
  rulings: Ruling[];
  amended: Target[];
  unused: string[];
  /** Those about a line of dice. */
  warnings: Fault[];
}

export interface Input {
  name: string;
  about: string;
  kind: "flag" | "whole" | "number" | "distance" | "choice" | "tally" | "die" | "score" | "text" | "any";
  default: Scalar | null;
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
  /** Sentences on any condition, and on how choices are made. */
  terms: string[];
  has_choices: boolean;
  policy: { choices: { purpose: string; rules: string[] }[] } | null;
  /** What the two sides are called, if they are two subjects. */
  rivals: [string, string] | null;
}

export interface Output {
  name: string;
  /** Its name in the first subject, which is not all of its name if a rival's differs. */
  own_name: string;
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
  faces?: Scalar[];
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
  verb: "roll" | "draw" | "choose";
  faces: Scalar[];
  /** Each face, if they are symbols, cards or options that go by name. */
  names: Scalar[] | null;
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
