// The user's own house rules, tables and folders, and how a setup follows them.
//
// A setup holds a copy of each, so that a link or a deletion loses nothing. One with an id follows the original.

import { useMemo, useRef } from "preact/hooks";

import type { Holding } from "../engine/generated";
import type { Bundle, Catalogue, Held } from "../engine/protocol";
import { useAnswer } from "../engine/use-answer";
import { useStored } from "../store/hooks";
import { Kind } from "../store/kind";
import { counted, title } from "../words";
import { drafts, openDraft } from "./drafts";
import { Folder, type Own, OwnTable, type Rules, type Setup, freshPlay, isHouse, isRuleset } from "./setup";

/** A pause in typing, since every edit to a draft may change what it is for. */
const DELAY_MS = 400;

export const ownTables = new Kind({
  name: "own-table",
  noun: "edited table",
  schema: OwnTable,
  label: ({ name, ruleset, table }) => ({ name, about: `${title(ruleset)}: ${table}` }),
  route: (id) => ["workshop", "tables", id],
});

export const folders = new Kind({
  name: "folder",
  noun: "folder",
  schema: Folder,
  label: (folder) => ({
    name: folder.name,
    about: `${isRuleset(folder) ? "Ruleset" : "Club folder"}, ${counted(folder.files.length, "file")}`,
  }),
  route: (id) => ["workshop", "folders", id],
});

export const KINDS = { house: drafts, table: ownTables, folder: folders };

/** Whether two are the same thing, though one may be an older copy. */
export function isSame(one: Own, other: Own): boolean {
  return one.kind === other.kind && one.id === other.id && (one.id !== undefined || one.name === other.name);
}

/** The catalogue with the user's own things, and their rulesets among the others. Undefined while they are read. */
export function useOwn(bundle: Bundle): Catalogue | undefined {
  const houses = useStored(() => drafts.all(), drafts.name);
  const tables = useStored(() => ownTables.all(), ownTables.name);
  const kept = useStored(() => folders.all(), folders.name);
  const own = useMemo(
    (): Held["own"][] => [
      ...(kept ?? []).map(({ id, value }) => ({ kind: "folder" as const, id, ...value })),
      ...(houses ?? []).map(({ id, value }) => ({ kind: "house" as const, id, ...value.setup.script })).filter(isHouse),
      ...(tables ?? []).map(({ id, value }) => ({ kind: "table" as const, id, ...value })),
    ],
    [houses, tables, kept],
  );
  const known = useRef(new Map<string, Holding | undefined>());
  const key = ({ kind, id }: Held["own"]) => `${kind}/${id}`;
  const isNew = own.some((it) => !known.current.has(key(it)));
  const { answer, fault, busy } = useAnswer(own.length > 0 ? { ask: "holdings", own } : null, isNew ? 0 : DELAY_MS);
  if (!busy) known.current = new Map(own.map((it, at) => [key(it), fault ? undefined : answer?.[at]]));

  return useMemo(() => {
    if (!houses || !tables || !kept) return undefined;
    const held = own.map((it) => ({ own: it, holding: known.current.get(key(it)) }));
    const rulesets: Catalogue["rulesets"] = [...bundle.rulesets];
    for (const { own, holding } of held) {
      const ruleset = holding?.ruleset;
      if (ruleset && !rulesets.some(({ id }) => id === ruleset.id)) rulesets.push({ ...ruleset, folder: own });
    }
    return { ...bundle, rulesets, held };
  }, [own, answer, busy]);
}

export function heldAs({ held }: Catalogue, own: Own): Held | undefined {
  return held.find((it) => isSame(it.own, own));
}

/** The folders of all the user's rulesets. */
export function ownRulesets({ rulesets }: Catalogue): Own[] {
  return rulesets.flatMap(({ folder }) => folder ?? []);
}

/** The setup with each of the user's things as it now is, and with the folder of any ruleset of theirs that it needs. */
export function followed(setup: Setup, catalogue: Catalogue): Setup {
  const own = (setup.own ?? [])
    .map((it) => heldAs(catalogue, it)?.own ?? it)
    .filter(({ kind, name }) => kind !== "house" || name !== setup.script?.name);
  const present = own.filter(isRuleset).map((it) => heldAs(catalogue, it)?.holding?.ruleset?.id ?? setup.ruleset);
  const needed = catalogue.rulesets.flatMap(({ id, folder }) =>
    folder && !present.includes(id) && (id === setup.ruleset || setup.script?.text.includes(`"${id}`)) ? folder : [],
  );
  return own.length + needed.length > 0 || setup.own ? { ...setup, own: [...needed, ...own] } : setup;
}

/** The list with one more, in the place of whatever cannot be in force with it. */
export function withOwn(given: Own[] | undefined, own: Own): Own[] {
  const list = given ?? [];
  const isRival = (it: Own) =>
    it.kind === "table" && own.kind === "table" ? it.table === own.table : isRuleset(it) && isRuleset(own);
  if (list.some((it) => isSame(it, own))) return list.map((it) => (isSame(it, own) ? own : it));
  return [...list.filter((it) => !isRival(it)), own];
}

/** The rules in force, with nothing of the situation. */
export function rulesOf({ rulings, houses, own = [], script }: Setup): Rules {
  return { rulings, houses, own: script ? [...own, { kind: "house", ...script }] : own };
}

export function isAmended(setup: Setup): boolean {
  const { rulings, houses, own } = rulesOf(setup);
  return rulings.length + houses.length > 0 || own.some((it) => !isRuleset(it));
}

/** A name that none of these has. */
export function freeName(wanted: string, taken: { name: string }[]): string {
  let name = wanted;
  for (let number = 2; taken.some((it) => it.name === name); number++) name = `${wanted}-${number}`;
  return name;
}

/** Keeps a thing beside the user's others, unless it is among them, and gives its id. It replaces nothing. */
export function keep(own: Own): Promise<string> {
  switch (own.kind) {
    case "house":
      return openDraft(freshPlay({}), { name: own.name, text: own.text });
    case "table":
      return keepAs(ownTables, own, ({ ruleset, table, text, edits }) => ({ ruleset, table, text, edits }));
    case "folder":
      return keepAs(folders, own, ({ files }) => ({ files }));
  }
}

async function keepAs<T extends { name: string }>(kind: Kind<T>, thing: T, content: (it: T) => Omit<T, "name">) {
  const [all, text] = [await kind.all(), JSON.stringify(content(thing))];
  const twin = all.find(({ value }) => value.name.startsWith(thing.name) && JSON.stringify(content(value)) === text);
  return twin?.id ?? kind.add({ name: freeName(thing.name, await kind.list()), ...content(thing) } as T);
}
