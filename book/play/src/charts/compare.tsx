// One real situation under every ruleset.

import { useRef } from "preact/hooks";
import * as v from "valibot";

import { Inputs } from "../bench/inputs";
import { Faults, Mark, Message } from "../controls";
import type { Compared } from "../engine/generated";
import type { Catalogue, Contest } from "../engine/protocol";
import { useAnswer } from "../engine/use-answer";
import { offerUndo } from "../shell/notices";
import type { ScreenProps } from "../shell/route";
import { isAmended, rulesOf } from "../state/own";
import { Setup } from "../state/setup";
import { useRulesAtTable } from "../state/table";
import { useKept } from "../store/hooks";
import { Kind } from "../store/kind";
import { spaced } from "../words";
import { Chart, Figures, SaveChart } from "./chart";
import { useWidth } from "./drawn";
import { Vary, unfinished, useAxes, varied } from "./vary";

const DELAY_MS = 250;
const ID = "own";

const Asked = v.object({
  inputs: Setup.entries.inputs,
  /** The ids of the rulesets that are left out. */
  omitted: v.array(v.string()),
  /** Whether each ruleset is played as it is at the table. */
  isAmended: v.boolean(),
});
type Asked = v.InferOutput<typeof Asked>;
const PLAIN: Asked = { inputs: [], omitted: [], isAmended: false };

const comparisons = new Kind({
  name: "comparison",
  noun: "comparison",
  schema: Asked,
  label: () => ({ name: "The rulesets compared" }),
  route: () => ["workshop", "compare"],
});

export function Compare({ catalogue }: ScreenProps) {
  const { value = PLAIN, loading } = useKept(comparisons, ID);
  const atTable = useRulesAtTable(catalogue);
  return loading || !atTable ? null : <Comparing catalogue={catalogue} asked={value} atTable={atTable} />;
}

interface Props {
  catalogue: Catalogue;
  asked: Asked;
  atTable: (ruleset: string) => Setup;
}

function Comparing({ catalogue, asked, atTable }: Props) {
  const change = (part: Partial<Asked>) => void comparisons.update(ID, (old) => ({ ...(old ?? PLAIN), ...part }));
  const offered = catalogue.rulesets.filter(({ compares }) => compares !== false);
  const chosen = offered.filter(({ id }) => !asked.omitted.includes(id));
  const rulesets = chosen.length > 0 ? chosen : offered;
  const sides: Contest["sides"] = rulesets.map(({ id, folder }) => [
    id,
    asked.isAmended ? rulesOf(atTable(id)) : { rulings: [], houses: [], own: folder ? [folder] : [] },
  ]);
  const contest = { sides, inputs: asked.inputs };
  const form = useAnswer({ ask: "contest", contest });
  const inputs = form.answer?.inputs ?? [];
  const [axes, setAxes] = useAxes("compare", inputs);
  const frame = useRef<HTMLDivElement>(null);
  const [pixels, gap] = [useWidth(frame), unfinished(axes)];
  const isReady = pixels > 0 && !gap && (form.answer ?? form.fault);
  const { answer, fault, busy } = useAnswer(
    isReady ? { ask: "compare", contest, vary: varied(axes), pixels } : null,
    DELAY_MS,
  );
  const shown = gap || fault ? undefined : answer;
  const word = (key: string) => offered.find(({ id }) => id === key)?.title ?? spaced(key);
  const hasOwnRules = offered.some(({ id }) => isAmended(atTable(id)));
  const reset = () => {
    change({ inputs: [] });
    offerUndo("The inputs are back to their defaults.", () => change({ inputs: asked.inputs }));
  };

  return (
    <main class="bench compare">
      <div class="setup">
        <details class="card" open>
          <summary>
            <h2>Situation</h2>
          </summary>
          <p class="aside">One unit fires on another, in real men and yards. Each ruleset says how many fall.</p>
          {form.answer && (
            <Inputs
              form={form.answer}
              busy={form.busy}
              inputs={asked.inputs}
              onChange={(it) => change({ inputs: it })}
            />
          )}
          {asked.inputs.length > 0 && (
            <button type="button" class="quiet" onClick={reset}>
              Back to the defaults
            </button>
          )}
          <Vary inputs={inputs} axes={axes} onChange={setAxes} isOptional />
        </details>
        <details class="card">
          <summary>
            <h2>Rulesets</h2>
            <span class="aside">
              {rulesets.length} of {offered.length}, {asked.isAmended ? "as at the table" : "as printed"}
            </span>
          </summary>
          {offered.map(({ id, title }) => {
            const isIn = rulesets.some((it) => it.id === id);
            const omitted = isIn ? [...asked.omitted, id] : asked.omitted.filter((it) => it !== id);
            return (
              <div class="field flag" key={id}>
                <label for={`compare-${id}`}>{title}</label>
                <input
                  id={`compare-${id}`}
                  type="checkbox"
                  checked={isIn}
                  disabled={isIn && rulesets.length === 1}
                  onChange={() => change({ omitted })}
                />
              </div>
            );
          })}
          {(hasOwnRules || asked.isAmended) && (
            <div class="field flag">
              <label for="compare-amended">Play each as it is at the table</label>
              <input
                id="compare-amended"
                type="checkbox"
                checked={asked.isAmended}
                onChange={() => change({ isAmended: !asked.isAmended })}
              />
              <small>With the house rules, tables and rulings in force there.</small>
            </div>
          )}
        </details>
      </div>
      <div class="setup">
        <section class="card" aria-label="Comparison" aria-busy={busy}>
          <div class="charted" ref={frame}>
            {gap && <p class="notice warning">{gap}</p>}
            {!gap && fault && <Faults fault={fault} />}
            {!gap && !fault && !answer && <p class="aside">Working it out…</p>}
            {shown && (
              <>
                <Chart svg={shown.charted.drawn} />
                <Figures label="Figures" figures={shown.charted.figures} keys={axes.length + 1} word={word} />
                <p class="aside">{shown.luck}</p>
                {!busy && <SaveChart name="compared" charted={shown.charted} />}
              </>
            )}
          </div>
        </section>
        {shown?.spans && (
          <details class="card" aria-busy={busy}>
            <summary>
              <h2>With other scales</h2>
            </summary>
            <p class="aside">{shown.spans[0]}.</p>
            <Figures label="Spans" figures={shown.spans[1]} keys={axes.length + 1} word={word} />
          </details>
        )}
        {shown && <Assumptions assumptions={shown.assumptions} />}
      </div>
    </main>
  );
}

function Assumptions({ assumptions }: Pick<Compared, "assumptions">) {
  return (
    <details class="card">
      <summary>
        <h2>What each assumes</h2>
      </summary>
      {assumptions.map(([title, assumed]) => (
        <div class="ruling" key={title}>
          <h3>{title}</h3>
          {assumed.map(([label, text]) => (
            <p key={text}>
              <Mark label={label}>{label}</Mark>
              <Message text={text} />
            </p>
          ))}
        </div>
      ))}
    </details>
  );
}
