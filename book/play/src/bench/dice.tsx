// Rolling: from a seed, or with the player's own dice.

import { Faults } from "../controls";
import { useAnswer } from "../engine/use-answer";
import { offerUndo } from "../shell/notices";
import type { Dice, Setup } from "../state/setup";
import { DicePad, SoFar, Tray } from "./dice-pad";
import { Explanation } from "./explanation";
import type { OwnDice } from "./own-dice";

export function freshSeed(): { seed: string } {
  return { seed: String(crypto.getRandomValues(new Uint32Array(1))[0]) };
}

interface Seeded {
  setup: Setup;
  seed: string;
  choices?: string;
  onChange: (dice: Dice) => void;
}

export function SeededRoll({ setup, seed, choices = "", onChange }: Seeded) {
  const { answer, fault, busy } = useAnswer({ ask: "play", setup, seed, choices });
  const wanted = fault || answer?.roll ? undefined : answer?.handfuls.at(-1);
  const choose = (option: string) => busy || onChange({ seed, choices: `${choices} ${option}`.trim() });
  return (
    <div aria-busy={busy}>
      {fault ? <Faults fault={fault} /> : answer?.roll && <Explanation roll={answer.roll} />}
      {wanted && <SoFar handfuls={answer?.handfuls.slice(0, -1) ?? []} />}
      {wanted && <Tray wanted={wanted} onGive={choose} />}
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

export function OwnRoll({ own, dice, onChange }: { own: OwnDice; dice: Dice; onChange: (dice: Dice) => void }) {
  const { answer, busy, faces, aside } = own;
  const fault = own.fault ?? answer?.slip;
  const change = (faces: string) => {
    if (aside) offerUndo("The dice that were set aside are gone.", () => onChange(dice));
    own.change(faces);
  };
  return (
    <div aria-busy={busy}>
      {aside && (
        <div class="notice warning row">
          <p role="status">
            The situation has changed, and <strong>{aside.faces.join(" ")}</strong> would now be read for something
            else, so {aside.faces.length > 1 ? "they are" : "it is"} set aside.
            {aside.purpose && ` You rolled ${aside.faces.length > 1 ? "the first" : "it"} ${aside.purpose}.`}
          </p>
          <button type="button" onClick={() => onChange({ faces: [faces, ...aside.faces, ""].join(" ").trimStart() })}>
            Use anyway
          </button>
        </div>
      )}
      <DicePad live handfuls={fault ? [] : (answer?.handfuls ?? [])} faces={faces} onChange={change} />
      {fault ? <Faults fault={fault} /> : answer?.roll && <Explanation roll={answer.roll} />}
    </div>
  );
}
