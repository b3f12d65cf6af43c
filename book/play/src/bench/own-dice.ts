// A player's own dice, and what each was rolled for.
//
// Real dice still lie on the table when a forgotten modifier is added, so they outlast a change to the situation. But a die
// that was rolled to save must not then be read as rolled to hit, so from the first die whose job has changed they are set aside.

import { useLayoutEffect, useRef } from "preact/hooks";

import type { Handful, Umpired } from "../engine/protocol";
import { type Heard, useAnswer } from "../engine/use-answer";
import type { Dice, Play } from "../state/setup";
import { given } from "./dice-pad";

export interface OwnDice extends Heard<Umpired> {
  /** The dice that count. */
  faces: string;
  /** The dice that do not, and what the first was rolled for. */
  aside?: { faces: string[]; purpose: string };
  change: (faces: string) => void;
}

const PARTING = "|";

function jobsOf(handfuls: Handful[]): string[] {
  return handfuls.flatMap(({ purpose, who, step, dice, taken }) =>
    Array<string>(taken).fill([purpose, who, step, dice.replace(/^\d+/, "")].join(PARTING)),
  );
}

/** Undefined unless the player's own dice are being rolled. */
export function useOwnDice({ setup, dice }: Play, onChange: (dice: Dice) => void): OwnDice | undefined {
  const own = dice && "faces" in dice ? dice : undefined;
  const [all, jobs] = [given(own?.faces ?? ""), own?.jobs ?? []];
  const whole = useAnswer(own ? { ask: "umpire", setup, dice: own.faces, lenient: true } : null);
  /** The dice that the answer is about. It is shown until the next comes, but says nothing of any others. */
  const heard = useRef<string>(undefined);
  if (!whole.busy) heard.current = own?.faces;
  const read = whole.fault || heard.current === undefined ? undefined : whole.answer;
  const now = read && jobsOf(read.handfuls);
  const isCurrent = heard.current === own?.faces;
  const moved = now && isCurrent ? jobs.slice(0, all.length).findIndex((job, at) => job !== now[at]) : -1;
  const faces = moved < 0 ? (own?.faces ?? "") : all.slice(0, moved).join(" ");
  const part = useAnswer(moved < 0 ? null : { ask: "umpire", setup, dice: faces, lenient: true });

  const isUnrecorded = now && !whole.busy && moved < 0 && now.length > jobs.length;
  useLayoutEffect(() => {
    if (own && isUnrecorded) onChange({ faces: own.faces, jobs: now });
  }, [isUnrecorded, own?.faces]);

  if (!own) return undefined;
  const change = (next: string) => {
    const differs = given(next).findIndex((face, at) => face !== given(faces)[at]);
    onChange({ faces: next, jobs: jobs.slice(0, differs < 0 ? given(next).length : differs) });
  };
  if (moved < 0) return { ...whole, answer: read, faces, change };
  const aside = { faces: all.slice(moved), purpose: jobs[moved]?.split(PARTING)[0] ?? "" };
  return { ...part, answer: part.busy ? undefined : part.answer, faces, aside, change };
}
