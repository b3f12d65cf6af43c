// Bots play a scenario many times, to show how it is balanced.

import { useEffect, useState } from "preact/hooks";

import { Figures } from "../charts/chart";
import { Faults, type Option, Select, Warnings } from "../controls";
import { Engine } from "../engine/client";
import type { Foreseen, Start } from "../engine/generated";
import type { Reply } from "../engine/protocol";

const GAMES = [50, 200, 1000, 5000].map((games): Option => [String(games), `${games.toLocaleString("en")} games`]);

interface Props {
  start: Start;
  sides: string[];
  isSound: boolean;
}

export function Forecast({ start, sides, isSound }: Props) {
  const [engine] = useState(() => new Engine());
  const [games, setGames] = useState("200");
  const [done, setDone] = useState<number>();
  const [found, setFound] = useState<{ of: string; reply: Reply<Foreseen> }>();
  const key = JSON.stringify(start);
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
    engine.ask({ ask: "forecast", start, bots: ["general", "general"], games: Number(games) }, hear, watch);
  };
  const { answer, fault } = found?.reply ?? {};
  return (
    <section class="part forecast" aria-label="Forecast">
      {done === undefined ? (
        <div class="row">
          <Select label="Games" value={games} options={GAMES} onPick={setGames} />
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
          <div class="shares" aria-hidden>
            {[0, 2, 1].map((at) => (
              <span key={at} class={`side-${at}`} style={{ width: `${100 * (answer.shares[at] ?? 0)}%` }}>
                {sides[at] ?? "Draws"}
              </span>
            ))}
          </div>
          <Figures label="Games won" figures={answer.figures} keys={1} word={(key) => key} />
          {answer.sentences.map((sentence) => (
            <p key={sentence}>{sentence}</p>
          ))}
          <Warnings warnings={answer.warnings} />
        </>
      )}
      <p class="aside">Two bots play it out. Their balance may not be that between two people.</p>
    </section>
  );
}
