// Made from the types in `crates/web`. To bring it up to date: REWRITE_BOOK=1 cargo test -p linstock-web --lib

import type { Rules, Script } from "../state/setup";
import type { Aim, Fault, Handful, Input, Odds, Question, Roll, Ruling } from "./protocol";

/**
 * A fault, and the part and the key that it is in.
 */
export type Blame = { fault: Fault, part: number | null, key: string | null, };

/**
 * A board as SVG, in layers, with its north-west corner at the origin.
 */
export type Board = {
/**
 * The length of a square's side, and the room round the board for its letters and numbers.
 */
square: number, margin: number, columns: number, rows: number,
/**
 * Each square, row by row.
 */
squares: Array<Ground>, ground: string, under_counters: string, over_counters: string,
/**
 * A whole SVG document.
 */
key: string, };

/**
 * Some of a side's units. Those of no brigade have no name.
 */
export type Brigade = { name: string | null, side: number, strength: string, units: Array<number>, };

/**
 * A scenario that comes with linstock.
 */
export type Bundled = { name: string, title: string, about: string, ruleset: string,
/**
 * Whether it prompts a first game.
 */
teaches: boolean, has_board: boolean, text: string, };

/**
 * A chart and its figures.
 */
export type Charted = {
/**
 * As SVG, at the width that was asked for.
 */
drawn: string, figures: Tabulated,
/**
 * What `--svg` writes.
 */
svg: string,
/**
 * What `--csv` prints.
 */
csv: string,
/**
 * The same with `--wide`, if it is a sweep of odds.
 */
wide: string | null, };

export type Choice = { order: Order, refusal: Fault | null, stakes: Array<Stake>, };

/**
 * One situation, or a sweep of them, under several rulesets.
 */
export type Compared = { charted: Charted,
/**
 * A heading, and how far the figures move with the scales.
 */
spans: [string, Tabulated] | null,
/**
 * What luck means.
 */
luck: string,
/**
 * Each ruleset's title, and the label and the text of each thing that it assumes.
 */
assumptions: Array<[string, Array<[string, string]>]>, };

export type Considered = {
/**
 * The orders about just what was pointed at.
 */
choices: Array<Choice>,
/**
 * For a unit on a board, its attacks too.
 */
attacks: Array<Choice>,
/**
 * What can be set of the unit, or with none of the battle.
 */
settings: Array<Setting>, };

/**
 * Something that is wrong or unclear.
 */
export type Doubt = { words: string,
/**
 * What to do, where no answer will settle it.
 */
hint: string | null, question: Question | null, };

/**
 * A scenario, as far as it can be read.
 */
export type Drafted = { text: string, ruleset: string, parts: Array<Part>,
/**
 * How it starts, without any units that are at fault.
 */
field: Field | null,
/**
 * The name of each terrain, and a square of it as SVG about the origin. Open ground comes first.
 */
terrains: Array<[string, string]>,
/**
 * The same for what may lie at the side of a square.
 */
features: Array<[string, string]>, faults: Array<Blame>, warnings: Array<Blame>, };

/**
 * Something asked of a battle.
 */
export type Errand = { "to": "show" } | { "to": "give", order: string, dice: string | null, } | { "to": "step" } | { "to": "play_on" } | { "to": "undo" } | { "to": "redo" } | { "to": "consider", aim: Aim, } | { "to": "odds", order: string, } | { "to": "hint" } | { "to": "log" } | { "to": "why", number: number, } | { "to": "replay", number: number, } | { "to": "report" } | { "to": "survivors" };

/**
 * All that can be seen of a position.
 */
export type Field = { caption: string, sides: [string, string], fortunes: [string, string],
/**
 * A roster has none.
 */
board: Board | null, units: Array<Unit>, brigades: Array<Brigade>, objectives: Array<Objective>, notes: Array<string>, };

/**
 * A table that stands in for a rule, and how near it comes.
 */
export type Fit = { table: Tabulated, both_odds: Tabulated, mechanisms: Tabulated | null, notes: Array<string>,
/**
 * The name and the text of its file, and how a script reads it.
 */
file: [string, string], usage: string, };

/**
 * What a forecast found.
 */
export type Foreseen = {
/**
 * Each side's share of the games and the draws', unless something was varied.
 */
shares: [number, number, number] | null,
/**
 * Each part's title, its table, and the words under that.
 */
sections: Array<[string, Tabulated, Array<string>]>, warnings: Fault[], };

/**
 * The games to play.
 */
export type Games = { count: number, bots: [string, string], swap: boolean,
/**
 * As `--vary` takes it.
 */
vary: string | null, };

/**
 * What comes of an order: the new position, or a call for more of the player's dice.
 */
export type Given = { view: View | null, handfuls: Handful[], };

export type GridCell = {
/**
 * What it holds unless it is typed over.
 */
given: string,
/**
 * What the ruleset has here, if it has such a cell.
 */
printed: string | null, is_changed: boolean, fault: Fault | null, };

export type GridColumn = { heading: string,
/**
 * What may be typed, in words.
 */
accepts: string,
/**
 * All that it may hold, if that is a list.
 */
choices: Array<string> | null,
/**
 * Whether digits alone can spell all that it holds.
 */
is_digits: boolean, };

/**
 * A table, ready to edit.
 */
export type Gridded = { title: string, label: string, note: string | null,
/**
 * What a blank cell means, if it may have any.
 */
blank: string | null,
/**
 * What picks a row, and what picks a column if there are several.
 */
by: [string, string | null], columns: Array<GridColumn>, rows: Array<[string, Array<GridCell>]>,
/**
 * What `--table` takes. There is none while any cell has a fault.
 */
yaml: string | null,
/**
 * The same for a spreadsheet.
 */
csv: string | null,
/**
 * The procedures that were seen to read it, the likeliest first.
 */
readers: Array<string>, };

export type Ground = { name: string, terrain: string | null, };

export type HeldRuleset = { id: string, title: string, credit: string, procedures: Array<string>,
/**
 * Whether it can be compared with others.
 */
compares: boolean, };

export type HeldScenario = {
/**
 * The path of its file in the folder.
 */
path: string, title: string, about: string, };

/**
 * The order that the `marshal` bot would give, and why.
 */
export type Hint = { order: Order, reasons: Array<string>, };

/**
 * What one of the user's things offers. One that cannot be read offers nothing.
 */
export type Holding = {
/**
 * The ids of the rulesets that it changes.
 */
amends: Array<string>, ruleset: HeldRuleset | null, scenarios: Array<HeldScenario>, };

/**
 * What came of reading spreadsheets.
 */
export type Imported = {
/**
 * There is none while there is a fault.
 */
scenario: string | null, title: string,
/**
 * Each side's name, its size in words, and its brigades.
 */
sides: Array<[string, string, Array<string>]>,
/**
 * Each sheet's name, and what of it was read and passed over.
 */
facts: Array<[string, Array<[string, string]>]>,
/**
 * Each heading, and what its column was taken to hold.
 */
columns: Array<[string, string | null]>,
/**
 * All that a column may hold.
 */
roles: Array<string>, sentences: Array<string>, faults: Array<Doubt>, warnings: Array<Doubt>, };

/**
 * What `linstock check` finds in a folder.
 */
export type Inspected = { what: string, rolls: number, expectations: number, warnings: Fault[],
/**
 * The paths of the files that are no part of its rules.
 */
unread: Array<string>, };

export type Log = { story: Array<Told>, luck: Array<string>, };

/**
 * A past position, and the orders that led to it from the last one shown.
 */
export type Moment = { field: Field, news: Array<Told>,
/**
 * The number of the last order of each turn, after that of the opening.
 */
turn_ends: Array<number>, };

export type Objective = { name: string, words: string, held_by: number | null, };

/**
 * An order, with its units and its square as places in a [`Field`].
 */
export type Order = { words: string, verb: string, unit: number | null, target: number | null, square: number | null, facing: string | null, inputs: { [key in string]: string }, };

/**
 * What can be switched or replaced in a ruleset.
 */
export type Outline = { ruleset: string, rulings: Ruling[],
/**
 * Each table's name and title.
 */
tables: Array<[string, string]>, };

/**
 * The scenario as a whole, a side, a unit or an objective.
 */
export type Part = { sort: "scenario" | "side" | "unit" | "objective", name: string,
/**
 * Each key that it may have, and its text.
 */
keys: [Input, string][], };

/**
 * One roll that an order is sure to make.
 */
export type Prospect = { title: string, odds: Odds | null,
/**
 * What may be said after the order. The `default` of each is what the roll has now.
 */
inputs: Input[], };

export type Rolled = {
/**
 * Each face, or a handful's total.
 */
faces: number[], is_typed: boolean, result: string | null, };

/**
 * A choice that a side may leave to a standing order.
 */
export type Routine = { name: string, answer: string,
/**
 * Each answer, and the order that gives it.
 */
answers: Array<[string, string]>, };

/**
 * A saved battle, and the bot that plays each side, if one does.
 */
export type Seated = { save: string, bots: [string | null, string | null], };

/**
 * A sentence, or a roll's title with its dice and its result.
 */
export type Sentence = { words: string, roll: Rolled | null, };

export type Setting = {
/**
 * Its `default` is what it holds now.
 */
input: Input,
/**
 * The order that sets it, up to its `=`.
 */
words: string, is_umpires: boolean, };

/**
 * The odds of something that a roll may win or lose.
 */
export type Stake = { title: string, what: string, is_gain: boolean, chance: string, mean: string, };

/**
 * A scenario and the rules to play it under.
 */
export type Start = { scenario: Script, rules: Rules,
/**
 * Text, as it may not fit a JSON number.
 */
seed: string, };

/**
 * What is forecast: a scenario from its start, or a battle from where its save has it.
 */
export type Subject = { "start": Start } | { "save": string };

/**
 * Rows of headings, and then rows of cells, each with any words that run on after them.
 */
export type Tabulated = { head: Array<Array<string>>, body: Array<[Array<string>, string]>, };

/**
 * One order's part of the story.
 */
export type Told = { number: number, turn: number, side: number | null, order: string,
/**
 * False if it has been taken back.
 */
stands: boolean, is_by_standing_order: boolean, lines: Array<Sentence>, };

export type Unit = { name: string, side: number, is_waiting: boolean, is_lost: boolean,
/**
 * As `4 of 6 bases`, and as a share of its first strength.
 */
strength: string, share: number, particulars: Array<string>,
/**
 * Its place among the board's squares.
 */
at: number | null,
/**
 * SVG about the origin: a counter on a board, and otherwise an emblem.
 */
picture: string, };

/**
 * A battle as it now stands, and what has just happened in it.
 */
export type View = { save: string, title: string,
/**
 * The ruleset, and any house rules, rulings and tables.
 */
rules: string,
/**
 * Whose order it is or how the battle ended, in a sentence.
 */
standing: string, turn: number, phase: string,
/**
 * The side that gives the next order, unless the battle is over.
 */
to_act: number | null,
/**
 * What the scenario tells a newcomer to do now.
 */
lesson: string | null, field: Field,
/**
 * On a board, every legal order that is for one unit.
 */
offers: Array<Order>,
/**
 * The legal orders and overrides that name no unit.
 */
orders: Array<Order>,
/**
 * Whether a bot or a standing order gives the next order.
 */
has_next: boolean, can_undo: boolean, can_redo: boolean,
/**
 * The number of the last order.
 */
last: number,
/**
 * What has just happened, or on opening, what has happened since the last order of the side to act.
 */
news: Array<Told>,
/**
 * The order that has just been taken back.
 */
undone: string | null, touched: Array<number>, warnings: Fault[], routines: [Array<Routine>, Array<Routine>],
/**
 * Each form of order that can be typed, and what it does.
 */
forms: Array<[string, string]>, };

/**
 * The working of one roll. There is none if it was refused, or today's rules would work it out differently.
 */
export type Working = { title: string, roll: Roll | null, };

export type Written = { html: string, markdown: string, };
