// Who plays each side.

import { type Option, Select } from "../controls";
import type { Bots } from "./kept";

/** The strongest is last. */
export const BOTS: Option[] = [
  ["random", "Random bot"],
  ["general", "General bot"],
  ["marshal-easy", "Easy marshal"],
  ["marshal", "Marshal bot"],
  ["marshal-hard", "Hard marshal"],
];

interface Props {
  sides: string[];
  bots: Bots;
  players?: Option[];
  onChange: (bots: Bots) => void;
}

export function Seats({ sides, bots, players = [["", "A person"], ...BOTS], onChange }: Props) {
  return (
    <div class="fields">
      {sides.map((name, side) => (
        <label key={side} class="field">
          {name}
          <Select
            label={name}
            value={bots[side] ?? ""}
            options={players}
            onPick={(bot) => onChange(side === 0 ? [bot || null, bots[1]] : [bots[0], bot || null])}
          />
        </label>
      ))}
    </div>
  );
}
