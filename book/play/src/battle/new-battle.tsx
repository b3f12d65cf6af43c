// Starting a battle: who plays, and under what rules.

import { useState } from "preact/hooks";

import { Faults, Mark, Warnings } from "../controls";
import type { Bundled } from "../engine/generated";
import type { Catalogue } from "../engine/protocol";
import { useAnswer } from "../engine/use-answer";
import { go, href } from "../shell/route";
import { useKept } from "../store/hooks";
import { type Bots, PEOPLE, begin } from "./kept";
import { scenarios } from "./scenarios";
import { Seats } from "./seats";

/** Keeps a scenario of the user's own, and goes to start it. */
export async function offerScenario(name: string, text: string): Promise<void> {
  go("battles", "new", await scenarios.add({ name, text }));
}

interface Props {
  catalogue: Catalogue;
  bundled?: Bundled;
  /** The id of the user's own scenario, if it is no bundled one. */
  id: string;
}

export function NewBattle({ catalogue, bundled, id }: Props) {
  const own = useKept(scenarios, bundled ? undefined : id);
  const scenario = bundled ? { name: `${bundled.name}.yaml`, text: bundled.text } : own.value;
  const [houses, setHouses] = useState<string[]>([]);
  const [seed, setSeed] = useState(() => String(crypto.getRandomValues(new Uint32Array(1))[0]));
  const [seats, setSeats] = useState<Bots>();
  const start = scenario && { scenario, houses, scripts: [], rulings: [], seed };
  const { answer: view, fault, busy } = useAnswer(start ? { ask: "start", start } : null);
  const ruleset = useAnswer(scenario ? { ask: "ruleset_of", scenario } : null).answer;
  const bots = seats ?? (view?.field.board ? [null, "general"] : PEOPLE);
  const offered = catalogue.houses.filter(({ amends }) => amends.some(([id]) => id === ruleset));
  return (
    <main class="battles">
      <a class="quiet" href={href("battles")}>
        ‹ All battles
      </a>
      {!scenario && !own.loading && <p class="notice fault">There is no such scenario on this device.</p>}
      <section class="card">
        <header>
          <h2>{view?.title ?? scenario?.name}</h2>
        </header>
        {bundled && <p>{bundled.about}</p>}
        {view && <Seats sides={view.field.sides} bots={bots} onChange={setSeats} />}
        {fault && !busy && <Faults fault={fault} />}
        {view && !fault && <Warnings warnings={view.warnings} />}
        <button
          type="button"
          class="primary"
          disabled={!view || busy || fault !== undefined}
          onClick={() => view && void begin(view, bots)}
        >
          Start
        </button>
      </section>
      <details class="card">
        <summary>
          <h2>House rules and dice</h2>
          <span class="aside">{houses.join(", ")}</span>
        </summary>
        {offered.map(({ name, about }) => (
          <label key={name} class="field flag">
            <input
              type="checkbox"
              checked={houses.includes(name)}
              onChange={() => setHouses(houses.includes(name) ? houses.filter((it) => it !== name) : [...houses, name])}
            />
            <span>
              <Mark label="house">{name}</Mark> {about}
            </span>
          </label>
        ))}
        <label class="inline">
          Seed
          <input type="text" inputMode="numeric" value={seed} onInput={(event) => setSeed(event.currentTarget.value)} />
        </label>
      </details>
    </main>
  );
}
