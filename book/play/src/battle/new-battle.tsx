// Starting a battle: who plays, and under what rules.

import { useState } from "preact/hooks";

import { freshSeed } from "../bench/dice";
import { WholeRules } from "../bench/own-rules";
import { Faults, Warnings } from "../controls";
import type { Bundled } from "../engine/generated";
import type { Catalogue } from "../engine/protocol";
import { useAnswer } from "../engine/use-answer";
import { Forecast } from "../scenario/forecast";
import { go, href } from "../shell/route";
import { followed, rulesOf } from "../state/own";
import { type Setup, freshPlay } from "../state/setup";
import { useKept } from "../store/hooks";
import { type Bots, PEOPLE, begin } from "./kept";
import { type Scenario, keepScenario, scenarios } from "./scenarios";
import { Seats } from "./seats";

interface Props {
  catalogue: Catalogue;
  bundled?: Bundled;
  /** If it is not bundled: the id of a scenario of the user's, or that of a folder and a path in it. */
  id: string;
}

function inFolder({ held }: Catalogue, id: string): Scenario | undefined {
  const own = held.find(({ own }) => own.kind === "folder" && id.startsWith(`${own.id}/`))?.own;
  const file = own?.kind === "folder" ? own.files.find(({ name }) => id === `${own.id}/${name}`) : undefined;
  return own && file && { ...file, setup: freshPlay({ own: [own] }).setup };
}

export function NewBattle({ catalogue, bundled, id }: Props) {
  const own = useKept(scenarios, bundled ? undefined : id);
  const scenario = bundled
    ? { name: `${bundled.name}.yaml`, text: bundled.text }
    : (own.value ?? inFolder(catalogue, id));
  return (
    <main class="battles">
      <a class="quiet" href={href("battles")}>
        ‹ All battles
      </a>
      {!scenario && !own.loading && <p class="notice fault">There is no such scenario on this device.</p>}
      {scenario && <Starting {...{ catalogue, scenario }} about={bundled?.about} id={own.value && id} />}
    </main>
  );
}

/** Only a scenario that the user keeps has an `id`. */
function Starting(props: { catalogue: Catalogue; scenario: Scenario; about?: string; id?: string }) {
  const { catalogue, scenario: kept, about, id } = props;
  const scenario = { name: kept.name, text: kept.text };
  const [chosen, setChosen] = useState<Setup>();
  const [seed, setSeed] = useState(() => freshSeed().seed);
  const [seats, setSeats] = useState<Bots>();
  const named = useAnswer({ ask: "ruleset_of", scenario });
  const ruleset = named.answer ?? "";
  const setup = followed({ ...(chosen ?? kept.setup ?? freshPlay({}).setup), ruleset }, catalogue);
  const start = { scenario, rules: rulesOf(setup), seed };
  const { answer: view, fault, busy } = useAnswer(named.busy ? null : { ask: "start", start });
  const bots = seats ?? (view?.field.board ? [null, "marshal"] : PEOPLE);
  const choose = (setup: Setup) => {
    if (id) void scenarios.update(id, (old) => old && { ...old, setup });
    else setChosen(setup);
  };
  const edit = () => (id ? go("battles", "edit", id) : void keepScenario({ ...scenario, setup }, "edit"));
  const isSound = view !== undefined && !busy && !fault;
  return (
    <>
      <section class="card">
        <header>
          <h2>{view?.title ?? scenario.name}</h2>
          <button type="button" class="quiet" onClick={edit}>
            {id ? "Edit" : "Edit a copy"}
          </button>
        </header>
        {about && <p>{about}</p>}
        {view && <Seats sides={view.field.sides} bots={bots} onChange={setSeats} />}
        {fault && !busy && <Faults fault={fault} />}
        {view && !fault && <Warnings warnings={view.warnings} />}
        <button type="button" class="primary" disabled={!isSound} onClick={() => view && void begin(view, bots, setup)}>
          Start
        </button>
      </section>
      {ruleset && <WholeRules catalogue={catalogue} setup={setup} onChange={choose} />}
      <details class="card">
        <summary>
          <h2>Forecast and seed</h2>
        </summary>
        <label class="inline">
          Seed
          <input type="text" inputMode="numeric" value={seed} onInput={(event) => setSeed(event.currentTarget.value)} />
        </label>
        {view && <Forecast of={{ start }} field={view.field} isSound={isSound} />}
      </details>
    </>
  );
}
