// The odds: a table of bars for each output, before and after the house rules.

import { useState } from "preact/hooks";

import { Message } from "../controls";
import type { Odds, Output, Side } from "../engine/protocol";
import { capitalised, spaced, title } from "../words";

/** A script may give thousands of outputs. */
const MOST_OUTPUTS = 40;

export function OddsCharts({ odds }: { odds: Odds }) {
  const leftOut = odds.outputs.length - MOST_OUTPUTS;
  return (
    <>
      {odds.terms.map((sentence) => (
        <p class="aside" key={sentence}>
          {sentence}
        </p>
      ))}
      {odds.policy?.choices.map(({ purpose, rules }) => (
        <section class="policy" key={purpose} aria-label={`How to choose ${purpose}`}>
          <h3>
            How to choose <small>{purpose}</small>
          </h3>
          <ul>
            {rules.slice(0, MOST_OUTPUTS).map((rule) => (
              <li key={rule}>{capitalised(rule)}.</li>
            ))}
            {rules.length > MOST_OUTPUTS && <li>And {rules.length - MOST_OUTPUTS} more rules.</li>}
          </ul>
        </section>
      ))}
      {odds.outputs.slice(0, MOST_OUTPUTS).map((output, at) => (
        <Chart key={output.name} output={output} isHeadline={at === 0} rivals={odds.rivals} />
      ))}
      {[...odds.notes, ...(leftOut > 0 ? [`${leftOut} further outputs are not shown.`] : [])].map((note) => (
        <p class="aside" key={note}>
          <Message text={note} />
        </p>
      ))}
    </>
  );
}

/** An output in a few words: its mean, or its likeliest outcome. */
export function gist({ sides, labels }: Output, rivals: Odds["rivals"] | undefined): string {
  const [before, after] = [sides[0], sides.at(-1)];
  if (!before || !after) return "";
  const moved = (from?: string, to?: string) =>
    from === undefined || from === to ? `${to}` : `${from} ${rivals ? "v" : "→"} ${to}`;
  const [mean] = after.figures;
  if (mean) return `${mean[0]} ${moved(before.figures[0]?.[1], mean[1])}`;
  const chances = after.bars.map(({ p }) => p);
  const at = chances.indexOf(Math.max(...chances));
  return `${spaced(labels[at] ?? "")} ${moved(before.bars[at]?.chance, after.bars[at]?.chance)}`;
}

interface Props extends Pick<Odds, "rivals"> {
  output: Output;
}

function Chart({ output, rivals, isHeadline }: Props & { isHeadline: boolean }) {
  const [open, setOpen] = useState(isHeadline);
  return (
    <details class="output" open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <h3>{title(output.name)}</h3>
        <span class="gist">{gist(output, rivals)}</span>
      </summary>
      {output.about && <p class="aside">{output.about}</p>}
      <Bars output={output} rivals={rivals} />
      <Figures sides={output.sides} rivals={rivals} />
    </details>
  );
}

function Bars({ output: { name, labels, sides, is_numeric }, rivals }: Props) {
  const longest = Math.max(...sides.flatMap(({ bars }) => bars.map(({ p }) => p)));
  const compared = sides.length > 1;
  const tone = (side: number) => (compared && side === 0 ? "before" : "after");
  return (
    <table class={compared ? "bars compared" : "bars"} aria-label={`Odds of ${spaced(name)}`}>
      <thead>
        <tr>
          <td colSpan={2} />
          {sides.map((_, side) => (
            <th scope="col" key={side} class={compared ? tone(side) : undefined}>
              {compared ? (rivals?.[side] ?? tone(side)) : "chance"}
            </th>
          ))}
          {is_numeric && !rivals && <th scope="col">at least</th>}
        </tr>
      </thead>
      <tbody>
        {labels.map((label, at) => (
          <tr key={at}>
            <th scope="row">
              <span>{spaced(label)}</span>
            </th>
            <td class="track">
              {sides.map(({ bars }, side) => (
                <div key={side} class={tone(side)} style={{ width: `${(100 * (bars[at]?.p ?? 0)) / longest}%` }} />
              ))}
            </td>
            {sides.map(({ bars }, side) => (
              <td key={side} class={tone(side)}>
                {bars[at]?.chance}
              </td>
            ))}
            {is_numeric && !rivals && <td class="running">{sides.at(-1)?.bars[at]?.at_least}</td>}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Figures({ sides, rivals }: Pick<Odds, "rivals"> & { sides: Side[] }) {
  return (
    <dl class="figures">
      {sides.at(-1)?.figures.map(([name, figure], at) => {
        const before = sides[0]?.figures[at]?.[1];
        return (
          <div key={name}>
            <dt>{name}</dt>
            <dd>
              {rivals ? before : figure}
              {before !== undefined && before !== figure && (
                <small>{rivals ? `against ${figure}` : `was ${before}`}</small>
              )}
            </dd>
          </div>
        );
      })}
    </dl>
  );
}
