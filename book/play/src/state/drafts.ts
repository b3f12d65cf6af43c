// The workshop's drafts. Each has a key to itself, so that two tabs cannot overwrite each other's work.

import { useEffect, useState } from "preact/hooks";
import * as v from "valibot";

import { Play, type Script, freshPlay } from "./setup";
import { keysUnder, read, watch, write } from "./storage";

const DRAFT = "draft.";
const CURRENT = "current-draft";

export interface Draft {
  key: string;
  play: Play;
  script: Script;
}

export interface Drafts {
  all: Draft[];
  current: Draft;
  /** False if the browser would not store the last change. */
  stored: boolean;
  pick: (key: string) => void;
  change: (play: Play) => void;
  /** Opens a script beside the other drafts, unless one of them has the same text. */
  open: (play: Play) => void;
  remove: () => void;
}

function draft(key: string, play: Play | undefined): Draft[] {
  return play?.setup.script ? [{ key, play, script: play.setup.script }] : [];
}

/** Keys sort by age. */
function newKey(): string {
  return `${DRAFT}${Date.now()}.${Math.random().toString(36).slice(2, 8)}`;
}

function unusedName(all: Draft[], name: string, number = 1): string {
  const numbered = number > 1 ? `${name}-${number}` : name;
  return all.some(({ script }) => script.name === numbered) ? unusedName(all, name, number + 1) : numbered;
}

function replaced(all: Draft[], key: string, play: Play | undefined): Draft[] {
  return [...all.filter((other) => other.key !== key), ...draft(key, play)].sort((a, b) => a.key.localeCompare(b.key));
}

/** `starter` is shown while there are no drafts, and becomes one when it is changed. */
export function useDrafts(starter: Script): Drafts {
  const [all, setAll] = useState(() =>
    keysUnder(DRAFT)
      .sort()
      .flatMap((key) => draft(key, read(key, Play))),
  );
  const [picked, setPicked] = useState(() => read(CURRENT, v.string()));
  const [stored, setStored] = useState(true);
  const [spareKey] = useState(newKey);
  const spare = { key: spareKey, play: freshPlay({ script: starter }), script: starter };
  const current = all.find(({ key }) => key === picked) ?? all.at(-1) ?? spare;

  useEffect(
    () =>
      watch((key) => {
        if (key.startsWith(DRAFT)) setAll((all) => replaced(all, key, read(key, Play)));
      }),
    [],
  );

  const pick = (key: string) => {
    setPicked(key);
    write(CURRENT, key);
  };
  const put = (key: string, play: Play | undefined) => {
    setAll((all) => replaced(all, key, play));
    setStored(write(key, play));
    pick(key);
  };
  return {
    all: all.length > 0 ? all : [spare],
    current,
    stored,
    pick,
    change: (play) => {
      put(current.key, play);
    },
    open: (play) => {
      const { name, text } = play.setup.script ?? starter;
      const twin = all.find(({ script }) => script.text === text);
      const script = twin?.script ?? { name: unusedName(all, name), text };
      put(twin?.key ?? newKey(), { ...play, setup: { ...play.setup, script } });
    },
    remove: () => {
      put(current.key, undefined);
    },
  };
}
