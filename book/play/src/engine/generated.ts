// Made from the types in `crates/web`. To bring it up to date: REWRITE_BOOK=1 cargo test -p linstock-web --lib

import type { Script } from "../state/setup";
import type { Aim, Fault, Handful, Input, Odds, Roll } from "./protocol";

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

export type Choice = { order: Order, refusal: Fault | null, stakes: Array<Stake>, };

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
 * What comes of an order: the new position, or a call for more of the player's dice.
 */
export type Given = { view: View | null, handfuls: Handful[], };

export type Ground = { name: string, terrain: string | null, };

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
export type Start = { scenario: Script,
/**
 * The names of bundled house rules.
 */
houses: Array<string>,
/**
 * The user's own house rules.
 */
scripts: Script[], rulings: Array<[string, string]>,
/**
 * Text, as it may not fit a JSON number.
 */
seed: string, };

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
standing: string, phase: string,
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
