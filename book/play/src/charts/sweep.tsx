// How the odds change as one or two inputs do.

import { useRef, useState } from "preact/hooks";

import { Faults, type Option, Select } from "../controls";
import type { Form } from "../engine/protocol";
import { useAnswer } from "../engine/use-answer";
import type { Setup } from "../state/setup";
import { title } from "../words";
import { Chart, Figures, SaveChart } from "./chart";
import { useWidth } from "./drawn";
import { Vary, opening, unfinished, useAxes, variable, varied } from "./vary";

/** A pause in typing. */
const DELAY_MS = 250;

interface Props {
  setup: Setup;
  form: Form;
}

/** It asks nothing of the engine until it is unfolded. */
export function Sweep({ setup, form }: Props) {
  const [open, setOpen] = useState(false);
  if (variable(form.inputs).length === 0) return null;
  return (
    <details class="card sweep" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <h2>Vary an input</h2>
        <span class="aside">Chart the odds</span>
      </summary>
      {open && <Swept key={`${form.ruleset}/${form.name}`} setup={setup} form={form} />}
    </details>
  );
}

function Swept({ setup, form }: Props) {
  const frame = useRef<HTMLElement>(null);
  const pixels = useWidth(frame);
  const [chosen, setAxes] = useAxes(`${form.ruleset}/${form.name}`, form.inputs);
  const axes = chosen.length > 0 ? chosen : variable(form.inputs).slice(0, 1).map(opening);
  const [wanted, setWanted] = useState<string>();
  const outputs = form.outputs.map(({ name }): Option => [name, title(name)]);
  const test = setup.terms?.test?.trim() || undefined;
  const of = test ?? outputs.find(([name]) => name === wanted)?.[0] ?? form.headline ?? outputs[0]?.[0] ?? null;
  const gap = unfinished(axes);
  const isReady = pixels > 0 && !gap;
  const { answer, fault, busy } = useAnswer(
    isReady ? { ask: "sweep", setup, vary: varied(axes), of, pixels } : null,
    DELAY_MS,
  );
  return (
    <>
      <Vary inputs={form.inputs} axes={axes} onChange={setAxes} />
      {of !== null && !test && outputs.length > 1 && (
        <label class="axis">
          <span>Chart</span>
          <Select label="Chart" value={of} options={outputs} onPick={setWanted} />
        </label>
      )}
      <section class="charted" aria-label="Sweep" aria-busy={busy} ref={frame}>
        {gap && <p class="notice warning">{gap}</p>}
        {!gap && fault && <Faults fault={fault} />}
        {!gap && !fault && !answer && <p class="aside">Working it out…</p>}
        {!gap && !fault && answer && (
          <>
            <Chart svg={answer.drawn} />
            {answer.figures.body.flat(2).some((cell) => cell.includes("→")) && (
              <p class="aside">Each figure is before → after the house rules.</p>
            )}
            <Figures label="Figures" figures={answer.figures} keys={axes.length} />
            {!busy && <SaveChart name={[form.name, ...axes.map(({ name }) => name)].join("-by-")} charted={answer} />}
          </>
        )}
      </section>
    </>
  );
}
