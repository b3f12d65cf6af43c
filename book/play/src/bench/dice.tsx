// Rolling: from a seed, or with the player's own dice, a handful at a time.

import { useLayoutEffect } from "preact/hooks";

import { Faults, Mark } from "../controls";
import type { Handful } from "../engine/protocol";
import { useAnswer } from "../engine/use-answer";
import type { Dice, Setup } from "../state/setup";
import { spaced } from "../words";
import { Explanation, Faces } from "./explanation";

/** Beyond this many, the dice still to come are counted and not drawn. */
const MOST_BLANKS = 30;

interface Props {
  setup: Setup;
  onChange: (dice: Dice) => void;
}

export function freshSeed(): Dice {
  return { seed: String(crypto.getRandomValues(new Uint32Array(1))[0]) };
}

export function SeededRoll({ setup, seed, onChange }: Props & { seed: string }) {
  const { answer, fault, busy } = useAnswer({ ask: "roll", setup, seed });
  return (
    <div aria-busy={busy}>
      {fault ? <Faults fault={fault} /> : answer && <Explanation roll={answer} />}
      <label class="inline">
        Seed
        <input
          type="text"
          inputMode="numeric"
          autocomplete="off"
          value={seed}
          onInput={(event) => onChange({ seed: event.currentTarget.value })}
        />
      </label>
    </div>
  );
}

export function OwnDice({ setup, faces, onChange }: Props & { faces: string }) {
  const { answer, fault, busy } = useAnswer({ ask: "umpire", setup, dice: faces });
  const given = faces.split(/[\s,;]+/).filter(Boolean);
  const setFaces = (faces: string[]) => onChange({ faces: faces.join(" ") });
  const wanted = answer && !answer.roll && !fault ? answer.handfuls.at(-1) : undefined;
  return (
    <div aria-busy={busy}>
      {wanted && <Tray wanted={wanted} onTap={(face) => setFaces([...given, String(face)])} />}
      <div class="row">
        <input
          type="text"
          aria-label="Faces rolled"
          placeholder="or type them: 6 4 3"
          autocomplete="off"
          value={faces}
          onInput={(event) => onChange({ faces: event.currentTarget.value })}
        />
        <button type="button" onClick={() => setFaces(given.slice(0, -1))}>
          Undo
        </button>
        <button type="button" onClick={() => setFaces([])}>
          Clear
        </button>
      </div>
      {fault && <Faults fault={fault} />}
      {wanted && (
        <ul class="handfuls" aria-label="Rolled so far">
          {answer?.handfuls.slice(0, -1).map((handful, at) => (
            <li key={at}>
              {handful.dice} {handful.purpose}
              {handful.who && ` (${handful.who})`}:{" "}
              {handful.is_total ? `${handful.faces.join()} in all` : <Faces faces={handful.faces} />}
            </li>
          ))}
        </ul>
      )}
      {!fault && answer?.roll && <Explanation roll={answer.roll} />}
    </div>
  );
}

function Tray({ wanted, onTap }: { wanted: Handful; onTap: (face: number) => void }) {
  const lacking = wanted.count - wanted.faces.length;
  // The number keys tap the faces too, where one digit is enough. The 0 of a D10 is 10.
  useLayoutEffect(() => {
    const press = ({ key, target, ctrlKey, altKey, metaKey }: KeyboardEvent) => {
      const isTyping = target instanceof Element && target.closest("input, select, [contenteditable]");
      if (isTyping || ctrlKey || altKey || metaKey || wanted.buttons.some((face) => face > 10)) return;
      const face = wanted.buttons.find((face) => String(face % 10) === key);
      if (face !== undefined) onTap(face);
    };
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  });
  return (
    <div class="tray">
      <p class="prompt" role="status">
        <strong>
          {wanted.who ? `${wanted.who}: roll` : "Roll"} {wanted.dice} {wanted.purpose}
        </strong>
        <small>
          {wanted.house && <Mark label="house">{wanted.house}</Mark>}
          {spaced(wanted.step)} step, {lacking} to go
        </small>
      </p>
      <div class="keys" role="group" aria-label="Faces">
        {wanted.buttons.map((face) => (
          <button type="button" key={face} onClick={() => onTap(face)}>
            {face}
          </button>
        ))}
      </div>
      <p class="held">
        <Faces faces={wanted.faces} />
        {Array.from({ length: Math.min(lacking, MOST_BLANKS) }, (_, at) => (
          <span class="die blank" key={at} />
        ))}
      </p>
    </div>
  );
}
