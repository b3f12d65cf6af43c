// A battle again, turn by turn or order by order.

import { useRef, useState } from "preact/hooks";

import { Faults } from "../controls";
import type { Moment } from "../engine/generated";
import { Bar, TheField } from "./game";
import { type Session, useAdvice } from "./session";
import { Story } from "./story";

export function Replay({ session, back }: { session: Session; back: string }) {
  const { title, last } = session.view;
  const [number, setNumber] = useState(0);
  const { answer, fault } = useAdvice(session, { to: "replay", number });
  // The last position stays until the next comes, so that counters slide from one to the other.
  const shown = useRef<Moment>(undefined);
  const moment = (shown.current = answer ?? shown.current);
  const ends = moment?.turn_ends ?? [];
  const steps: [string, string, number | undefined][] = [
    ["Last turn", "«", ends.filter((end) => end < number).at(-1)],
    ["Last order", "‹", number > 0 ? number - 1 : undefined],
    ["Next order", "›", number < last ? number + 1 : undefined],
    ["Next turn", "»", ends.find((end) => end > number)],
  ];
  return (
    <main class={moment?.field.board ? "game on-board" : "game"}>
      <Bar back={back} title={`Replay: ${title}`} caption={moment?.field.caption ?? ""} />
      {moment && <TheField field={moment.field} />}
      <section class="panel" aria-label="Story">
        <div class="scroller" tabIndex={0}>
          {fault && <Faults fault={fault} />}
          <Story session={session} story={moment?.news ?? []} showsTurns />
        </div>
        <footer class="row stepping">
          {steps.map(([name, sign, to]) => (
            <button
              key={name}
              type="button"
              aria-label={name}
              disabled={to === undefined}
              onClick={() => setNumber(to ?? number)}
            >
              {sign} <small>{name.split(" ")[1]}</small>
            </button>
          ))}
        </footer>
      </section>
    </main>
  );
}
