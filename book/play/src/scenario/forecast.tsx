// Bots play a scenario many times, to show how it is balanced.

import { Fragment } from "preact";
import { useEffect, useState } from "preact/hooks";

import type { Bots } from "../battle/kept";
import { BOTS, Seats } from "../battle/seats";
import { Figures } from "../charts/chart";
import { Faults, type Option, Select, Warnings } from "../controls";
import { Engine } from "../engine/client";
import type { Field, Foreseen, Games, Subject } from "../engine/generated";
import type { Reply } from "../engine/protocol";

const GAMES = [50, 200, 1000, 5000].map((games): Option => [String(games), `${games.toLocaleString("en")} games`]);
const KEYS: Option[] = [
  ["strength", "Strength"],
  ["arrives", "Turn of arrival"],
];

interface Props {
  of: Subject;
  field: Field;
  isSound: boolean;
}

export function Forecast({ of, field, isSound }: Props) {
  const { sides } = field;
  const [engine] = useState(() => new Engine());
  const [count, setCount] = useState("200");
  const [bots, setBots] = useState<Bots>(["general", "general"]);
  const [swap, setSwap] = useState(false);
  const [varied, setVaried] = useState<Varied>({ name: "", key: "strength", values: "" });
  const [done, setDone] = useState<number>();
  const [found, setFound] = useState<{ of: string; reply: Reply<Foreseen> }>();
  const games: Games = {
    count: Number(count),
    bots: [bots[0] ?? "general", bots[1] ?? "general"],
    swap,
    vary: varied.name ? `${varied.name}.${varied.key}=${varied.values}` : null,
  };
  const key = JSON.stringify([of, games]);
  const stop = () => {
    engine.close();
    setDone(undefined);
  };
  useEffect(() => stop, [key]);
  const run = () => {
    setDone(0);
    const hear = (reply: Reply<Foreseen>) => {
      stop();
      setFound({ of: key, reply });
    };
    const watch = (share: number) => setDone(Math.floor(100 * share));
    engine.ask({ ask: "forecast", of, games }, hear, watch);
  };
  const { answer, fault } = found?.reply ?? {};
  return (
    <section class="part forecast" aria-label="Forecast">
      <Seats
        sides={sides.map((side) => `Bot for ${side}`)}
        bots={bots}
        players={[...BOTS, ["sentry", "Never moves"]]}
        onChange={setBots}
      />
      {"start" in of && field.board && (
        <label class="inline">
          <input type="checkbox" checked={swap} onChange={() => setSwap(!swap)} />
          Take turns to go first
        </label>
      )}
      {"start" in of && <Vary {...{ field, varied }} onChange={setVaried} />}
      {done === undefined ? (
        <div class="row">
          <Select label="Games" value={count} options={GAMES} onPick={setCount} />
          <button type="button" disabled={!isSound} onClick={run}>
            Forecast
          </button>
        </div>
      ) : (
        <div class="row">
          <progress aria-label="Games played" max={100} value={done} />
          <button type="button" onClick={stop}>
            Stop
          </button>
        </div>
      )}
      {found && found.of !== key && <p class="notice warning">These games were played before your last change.</p>}
      {fault && <Faults fault={fault} />}
      {answer && (
        <>
          {answer.shares && (
            <div class="shares" aria-hidden>
              {[0, 2, 1].map((at) => (
                <span key={at} class={`side-${at}`} style={{ width: `${100 * (answer.shares?.[at] ?? 0)}%` }}>
                  {sides[at] ?? "Draws"}
                </span>
              ))}
            </div>
          )}
          {answer.sections.map(([title, figures, sentences]) => (
            <Fragment key={title}>
              <Figures label={title} figures={figures} keys={1} word={(key) => key} />
              <p>{sentences.join(" ")}</p>
            </Fragment>
          ))}
          <Warnings warnings={answer.warnings} />
        </>
      )}
      <p class="aside">
        The balance between two bots may not be that between two people. Marshals play better, and take far longer.
      </p>
    </section>
  );
}

interface Varied {
  /** A unit or a brigade, or nothing. */
  name: string;
  key: string;
  values: string;
}

function Vary({ field, varied, onChange }: { field: Field; varied: Varied; onChange: (varied: Varied) => void }) {
  const brigades = field.brigades.flatMap(({ name, side }) => {
    const isShared = [...field.units, ...field.brigades].filter((it) => it.name === name).length > 1;
    return name ? (isShared ? `${field.sides[side]} ${name}` : name) : [];
  });
  const names = [...brigades, ...field.units.map(({ name }) => name)].map((name): Option => [name, name]);
  return (
    <div class="fields">
      <label class="field">
        Vary
        <Select
          label="Vary"
          value={varied.name}
          options={[["", "Nothing"], ...names]}
          onPick={(name) => onChange({ ...varied, name })}
        />
      </label>
      {varied.name && (
        <>
          <label class="field">
            In its
            <Select label="In its" value={varied.key} options={KEYS} onPick={(key) => onChange({ ...varied, key })} />
          </label>
          <label class="field">
            Values to try
            <input
              type="text"
              placeholder={varied.key === "arrives" ? "2, 4, 6" : field.board ? "500, 1000, 1500" : "4, 6, 8"}
              value={varied.values}
              onInput={(event) => onChange({ ...varied, values: event.currentTarget.value })}
            />
          </label>
        </>
      )}
    </div>
  );
}
