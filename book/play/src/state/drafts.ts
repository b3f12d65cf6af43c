// The workshop's drafts: each a script, and the situation that it is being tried in.

import { useEffect, useState } from "preact/hooks";
import * as v from "valibot";

import { Signal, useSignal } from "../signal";
import { useKept, useList } from "../store/hooks";
import { Kind, newId } from "../store/kind";
import { setSetting, setting } from "../store/settings";
import { Play, Script, Setup, freshPlay, isHouse } from "./setup";

const CURRENT = "current-draft";

const Drafted = v.object({ ...Play.entries, setup: v.object({ ...Setup.entries, script: Script }) });

export const drafts = new Kind({
  name: "draft",
  noun: "draft",
  schema: Drafted,
  label: ({ setup: { script } }) => ({ name: script.name, about: isHouse(script) ? "House rule" : "Dice script" }),
  route: (id) => ["workshop", "draft", id],
});

export interface Draft {
  key: string;
  play: Play;
  script: Script;
}

export interface Drafts {
  all: { id: string; name: string }[];
  current: Draft;
  pick: (key: string) => void;
  change: (play: Play) => void;
  open: (play: Play) => void;
  remove: () => void;
}

// The release wrote the draft's whole key in localStorage here.
const picked = new Signal(setting(CURRENT, v.string())?.replace(/^draft\./, ""));

export function pickDraft(id: string): void {
  picked.set(id);
  setSetting(CURRENT, id);
}

/**
 * Makes a script the current draft, and gives its id. A draft of the same text is used as it stands, unless the script
 * comes with a situation of its own that differs.
 */
export async function openDraft({ setup, dice }: Play, script: Script): Promise<string> {
  const all = await drafts.all();
  const situation = (play: Play) => JSON.stringify([{ ...play.setup, script: null }, play.dice]);
  const isBare = situation({ setup, dice }) === situation(freshPlay({}));
  const twin = all.find(
    ({ value }) =>
      value.setup.script.text === script.text && (isBare || situation(value) === situation({ setup, dice })),
  );
  const names = new Set(all.map(({ value }) => value.setup.script.name));
  let name = script.name;
  for (let number = 2; names.has(name); number++) name = `${script.name}-${number}`;
  const id = twin?.id ?? (await drafts.add({ setup: { ...setup, script: { name, text: script.text } }, dice }));
  pickDraft(id);
  return id;
}

/** `starter` is shown while there are no drafts, and becomes one when it is changed. Undefined while they are read. */
export function useDrafts(starter: Script): Drafts | undefined {
  const [list, wanted] = [useList(drafts), useSignal(picked)];
  const [spare, setSpare] = useState(newId);
  const asked = useKept(drafts, wanted);
  const key = wanted !== undefined && (asked.loading || asked.value) ? wanted : (list?.at(-1)?.id ?? spare);
  const { value, loading } = useKept(drafts, key);
  // Otherwise a draft that another tab adds would take the place of the one on show.
  useEffect(() => {
    if (value && wanted === undefined) pickDraft(key);
  }, [key, value === undefined]);
  if (!list || loading || (!value && key !== spare)) return undefined;

  const play = value ?? freshPlay({ script: starter });
  const script = play.setup.script ?? starter;
  return {
    all: list.some(({ id }) => id === key) ? list : [...list, { id: key, name: script.name }],
    current: { key, play, script },
    pick: pickDraft,
    change: ({ setup, dice }) => {
      // A change to the situation must not carry this tab's idea of the script over another tab's edit.
      const edited = setup.script !== script && setup.script;
      void drafts.update(key, (old) => ({
        setup: { ...setup, script: edited || (old?.setup.script ?? script) },
        dice,
      }));
      if (key !== wanted) pickDraft(key);
    },
    open: (play) => void openDraft(play, play.setup.script ?? starter),
    remove: () => {
      if (key === spare) setSpare(newId());
      void drafts.remove(key);
    },
  };
}
