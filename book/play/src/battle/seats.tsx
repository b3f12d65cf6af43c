// Who plays each side.

import { type Option, Select } from "../controls";
import type { Bots } from "./kept";

const PLAYERS: Option[] = [
  ["", "A person"],
  ["general", "A bot"],
  ["random", "A feeble bot"],
];

export function Seats({ sides, bots, onChange }: { sides: string[]; bots: Bots; onChange: (bots: Bots) => void }) {
  return (
    <div class="fields">
      {sides.map((name, side) => (
        <label key={side} class="field">
          {name}
          <Select
            label={name}
            value={bots[side] ?? ""}
            options={PLAYERS}
            onPick={(bot) => onChange(side === 0 ? [bot || null, bots[1]] : [bots[0], bot || null])}
          />
        </label>
      ))}
    </div>
  );
}
