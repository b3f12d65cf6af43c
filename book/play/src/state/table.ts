// What is set up at the table. Each procedure keeps its inputs and dice, and each ruleset its house rules and rulings.
//
// A link opens as a table of its own, so that the user's stays as it was.

import { useState } from "preact/hooks";
import * as v from "valibot";

import type { Catalogue } from "../engine/protocol";
import { offerUndo } from "../shell/notices";
import { useKept } from "../store/hooks";
import { Kind } from "../store/kind";
import { setSetting, setting } from "../store/settings";
import { title } from "../words";
import { drafts } from "./drafts";
import { followed, withOwn } from "./own";
import { type Own, Play, type Setup, freshPlay } from "./setup";

export const OWN_TABLE = "own";
const SHOWN = "shown-at-table";

/** `draft` is the id of the draft that the setup's script follows. */
const Laid = v.object({ ...Play.entries, draft: v.optional(v.string()) });
export type Laid = v.InferOutput<typeof Laid>;
const Place = v.object({ ruleset: v.string(), procedure: v.string() });
type Place = v.InferOutput<typeof Place>;

export const tables = new Kind({
  name: "setup",
  noun: "table setup",
  /** The latest first. */
  schema: v.object({ plays: v.array(Laid) }),
  label: ({ plays: [play] }) => ({
    name: play ? `${title(play.setup.ruleset)}: ${title(play.setup.procedure)}` : "Nothing set",
  }),
  route: (id) => (id === OWN_TABLE ? ["table"] : ["table", id]),
});

export interface Table {
  play: Laid;
  change: (play: Laid) => void;
  /** Makes a change that throws something away, and offers to undo it with these words. */
  discard: (play: Laid, words: string) => void;
  /** Has the setup's script follow a draft from now on. */
  follow: (draft: string) => Promise<unknown>;
  pickRuleset: (ruleset: string) => void;
  pickProcedure: (procedure: string) => void;
  /** Goes back to the ruleset as it comes. */
  startAfresh: () => void;
}

const isAt = (place: Place) => (play: Play) =>
  play.setup.ruleset === place.ruleset && play.setup.procedure === place.procedure;

/** The plays with this one first, and its rules in force for the rest of its ruleset. */
function withPlay(plays: Laid[], next: Laid): Laid[] {
  const { ruleset, rulings, houses, script, own } = next.setup;
  const others = plays.filter((other) => !isAt(next.setup)(other));
  const ruled = (play: Laid) => ({
    ...play,
    setup: { ...play.setup, rulings, houses, script, own },
    draft: next.draft,
  });
  return [next, ...others.map((play) => (play.setup.ruleset === ruleset ? ruled(play) : play))];
}

/** What is set up for a procedure, under the rules that its ruleset was last played by. */
function playAt(plays: Laid[], { ruleset, procedure }: Place): Laid {
  const rules: Laid = plays.find(({ setup }) => setup.ruleset === ruleset) ?? freshPlay({ ruleset });
  const own = plays.find(isAt({ ruleset, procedure }));
  const { inputs = [], terms } = own?.setup ?? {};
  return { ...rules, setup: { ...rules.setup, procedure, inputs, terms }, dice: own?.dice ?? null };
}

/** Keeps what a link holds as a table of its own, and gives its id. */
export async function receive(play: Play): Promise<string> {
  const plays = JSON.stringify([play]);
  const twin = (await tables.all()).find(({ id, value }) => id !== OWN_TABLE && JSON.stringify(value.plays) === plays);
  return twin?.id ?? tables.add({ plays: [play] });
}

/** Makes a play part of the user's own table, with a way back. */
export async function adopt(play: Laid): Promise<void> {
  const plays = withPlay((await tables.get(OWN_TABLE))?.plays ?? [], play);
  setSetting(SHOWN, v.parse(Place, play.setup));
  await tables.replace(OWN_TABLE, { plays }, "This is now your own setup.");
}

/** Puts a draft in force at the user's own table. The bundled house rules that it was tried with are added. */
export async function bringToTable(draft: string, tried: Setup): Promise<void> {
  const before = playAt((await tables.get(OWN_TABLE))?.plays ?? [], tried);
  const { inputs, rulings, houses, script, own } = before.setup;
  const setup = {
    ...tried,
    inputs: inputs.length > 0 ? inputs : tried.inputs,
    rulings: [...rulings, ...tried.rulings.filter(([name]) => !rulings.some(([own]) => own === name))],
    houses: [...new Set([...houses, ...tried.houses])],
    own: tried.own ? tried.own.reduce(withOwn, own) : own,
  };
  const put = (play: Laid) => tables.update(OWN_TABLE, (old) => ({ plays: withPlay(old?.plays ?? [], play) }));
  setSetting(SHOWN, v.parse(Place, tried));
  await put({ setup, dice: before.dice && "faces" in before.dice ? before.dice : null, draft });
  if (script && before.draft !== draft) {
    offerUndo(`“${tried.script?.name ?? ""}” has taken the place of “${script.name}”.`, () => put(before));
  }
}

/** Puts a table or a folder in force at the user's own table, for each of these rulesets, and shows the first. */
export async function putInForce(own: Own, places: Place[]): Promise<void> {
  const put = (plays: Laid[], { ruleset, procedure }: Place) => {
    const play = playAt(plays, { ruleset, procedure });
    const dice = play.dice && "faces" in play.dice ? play.dice : null;
    return withPlay(plays, { ...play, setup: { ...play.setup, own: withOwn(play.setup.own, own) }, dice });
  };
  const plays = places.reduceRight(put, (await tables.get(OWN_TABLE))?.plays ?? []);
  if (places[0]) setSetting(SHOWN, v.parse(Place, places[0]));
  await tables.replace(OWN_TABLE, { plays }, `“${own.name}” is now in force.`);
}

/** The rules that each ruleset was last played by at the user's own table. Undefined while they are being read. */
export function useRulesAtTable(catalogue: Catalogue): ((ruleset: string) => Setup) | undefined {
  const { value, loading } = useKept(tables, OWN_TABLE);
  if (loading) return undefined;
  return (ruleset) => {
    const { setup, draft } = playAt(value?.plays ?? [], { ruleset, procedure: "" });
    const now = catalogue.held.find(({ own }) => own.kind === "house" && own.id === draft)?.own;
    return followed(
      now?.kind === "house" ? { ...setup, script: { name: now.name, text: now.text } } : setup,
      catalogue,
    );
  };
}

/** Undefined while it is being read. Each tab shows a procedure of its own. */
export function useTable(catalogue: Catalogue, id: string): Table | undefined {
  const { rulesets } = catalogue;
  const { value, loading } = useKept(tables, id);
  const plays = value?.plays ?? [];
  const [shown] = useState(() => ({ place: id === OWN_TABLE ? setting(SHOWN, Place) : undefined }));
  const opening = (id?: string): Place => {
    const ruleset = rulesets.find((it) => it.id === id) ?? rulesets[0];
    return { ruleset: ruleset?.id ?? "", procedure: ruleset?.procedures[0] ?? "" };
  };
  if (!loading) shown.place ??= plays[0]?.setup ?? opening();
  const stored = playAt(plays, shown.place ?? opening());
  const draft = useKept(drafts, stored.draft);
  if (loading) return undefined;

  const script = draft.value?.setup.script ?? stored.setup.script;
  const play = { ...stored, setup: followed({ ...stored.setup, script }, catalogue) };
  const show = (place: Place, next: (plays: Laid[]) => Laid) => {
    shown.place = v.parse(Place, place);
    if (id === OWN_TABLE) setSetting(SHOWN, shown.place);
    return tables.update(id, (old) => ({ plays: withPlay(old?.plays ?? [], next(old?.plays ?? [])) }));
  };
  const change = (next: Laid) =>
    void show(next.setup, () => ({ ...next, draft: next.setup.script ? play.draft : undefined }));
  const discard = (next: Laid, words: string) => {
    change(next);
    offerUndo(words, () => show(play.setup, () => play));
  };
  const pick = (place: Place) =>
    void show(place, (plays) => {
      const next = playAt(plays, place);
      return next.dice && "seed" in next.dice ? { ...next, dice: null } : next;
    });
  return {
    play,
    change,
    discard,
    follow: (draft) => show(play.setup, () => ({ ...play, draft })),
    startAfresh: () => discard(freshPlay(opening(play.setup.ruleset)), "The setup was cleared."),
    pickRuleset: (id) => pick(plays.find(({ setup }) => setup.ruleset === id)?.setup ?? opening(id)),
    pickProcedure: (procedure) => pick({ ruleset: play.setup.ruleset, procedure }),
  };
}
