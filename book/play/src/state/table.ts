// What is set up at the table. Each procedure keeps its inputs while a game goes back and forth.

import { useState } from "preact/hooks";
import * as v from "valibot";

import type { Catalogue } from "../engine/protocol";
import { Play, type Setup, freshPlay } from "./setup";
import { read, write } from "./storage";

const KEY = "table";

export interface Table {
  play: Play;
  change: (play: Play) => void;
  pickRuleset: (ruleset: string) => void;
  pickProcedure: (procedure: string) => void;
  /** Goes back to the ruleset as it comes. */
  startAfresh: () => void;
}

export function useTable({ rulesets }: Catalogue): Table {
  /** The latest first. */
  const [recent, setRecent] = useState(() => read(KEY, v.array(Play)) ?? []);
  const opening = (id?: string) => {
    const ruleset = rulesets.find((it) => it.id === id) ?? rulesets[0];
    return freshPlay({ ruleset: ruleset?.id ?? "", procedure: ruleset?.procedures[0] ?? "" });
  };
  const play = recent[0] ?? opening();
  const isFor = (one: Setup) => (other: Play) =>
    other.setup.ruleset === one.ruleset && other.setup.procedure === one.procedure;

  const change = (next: Play) => {
    const plays = [next, ...recent.filter((other) => !isFor(next.setup)(other))];
    setRecent(plays);
    write(KEY, plays);
  };
  return {
    play,
    change,
    startAfresh: () => {
      change(opening(play.setup.ruleset));
    },
    pickRuleset: (id) => {
      change({ ...(recent.find(({ setup }) => setup.ruleset === id) ?? opening(id)), dice: null });
    },
    pickProcedure: (procedure) => {
      const setup = { ...play.setup, procedure };
      change({ setup: { ...setup, inputs: recent.find(isFor(setup))?.setup.inputs ?? [] }, dice: null });
    },
  };
}
