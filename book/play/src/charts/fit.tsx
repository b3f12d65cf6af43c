// One roll on a table in place of a whole rule.

import { useState } from "preact/hooks";

import { Faults, Message, type Option, Select } from "../controls";
import { useAnswer } from "../engine/use-answer";
import { saveFile } from "../files";
import type { Setup } from "../state/setup";
import { title } from "../words";
import { Figures } from "./chart";

const DELAY_MS = 250;
const IN_ORDER = "2d6 in order";
const DICE: Option[] = [
  ["d20", "D20"],
  ["d100", "D100"],
  ["d66", "D66"],
  ["2d6", "2D6"],
  [IN_ORDER, "2D6, in order"],
  ["d10", "D10"],
  ["d6", "D6"],
];

interface Props {
  setup: Setup;
  /** The headline first. */
  outputs: string[];
}

/** It asks nothing of the engine until it is unfolded. */
export function Fit(props: Props) {
  const [open, setOpen] = useState(false);
  return (
    <details class="card" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <h2>Fit a table</h2>
        <span class="aside">One roll in its place</span>
      </summary>
      {open && <Fitting {...props} />}
    </details>
  );
}

function Fitting({ setup, outputs }: Props) {
  const [[wanted, setWanted], [die, setDie]] = [useState<string>(), useState("d20")];
  const of = outputs.find((name) => name === wanted) ?? outputs[0];
  const { answer, fault, busy } = useAnswer(
    of === undefined ? null : { ask: "fit", setup, of, die: die.split(" ")[0] ?? die, in_order: die === IN_ORDER },
    DELAY_MS,
  );
  const fit = fault ? undefined : answer;
  return (
    <section class="charted" aria-label="Fitted table" aria-busy={busy}>
      <div class="terms">
        <label>
          Roll
          <Select label="Die" value={die} options={DICE} onPick={setDie} />
        </label>
        {outputs.length > 1 && (
          <label>
            For
            <Select label="Fit to" value={of ?? ""} options={outputs.map((it) => [it, title(it)])} onPick={setWanted} />
          </label>
        )}
      </div>
      {fault && <Faults fault={fault} />}
      {fit && (
        <>
          <Figures label="The table" figures={fit.table} keys={1} word={String} />
          <h3>Both sets of odds</h3>
          <Figures label="Both sets of odds" figures={fit.both_odds} keys={1} word={String} />
          <p class="aside">{fit.notes.join(" ")}</p>
          {fit.mechanisms && (
            <>
              <h3>Nearest in mean and spread</h3>
              <Figures label="Nearest dice" figures={fit.mechanisms} keys={1} word={String} />
            </>
          )}
          <div class="row actions">
            <button type="button" disabled={busy} onClick={() => saveFile({ name: fit.file[0], text: fit.file[1] })}>
              Save the table
            </button>
          </div>
          <p class="aside">
            <Message text={`With the file in a club’s folder, a house rule reads it as \`${fit.usage}\`.`} />
          </p>
        </>
      )}
    </section>
  );
}
