// A roll: its result, and what each step did.

import { Mark } from "../controls";
import type { Line, Roll, Scalar } from "../engine/protocol";
import { spaced, spoken, title } from "../words";

export function Explanation({ roll }: { roll: Roll }) {
  return (
    <>
      <div role="status" aria-label="Result">
        <dl class="result">
          {Object.entries(roll.outputs).map(([name, value]) => (
            <div key={name}>
              <dt>{title(name)}</dt>
              <dd>{spaced(spoken(value))}</dd>
            </div>
          ))}
        </dl>
      </div>
      <ol class="steps" aria-label="Explanation">
        {roll.steps
          .filter(({ lines }) => lines.length > 0)
          .map(({ name, lines }) => (
            <li key={name}>
              <h3>{title(name)}</h3>
              <Lines lines={lines} />
            </li>
          ))}
      </ol>
    </>
  );
}

export function Faces({ faces }: { faces: Scalar[] }) {
  return (
    <>
      {faces.map((face, at) => (
        <span class="die" key={at}>
          {String(face)}
        </span>
      ))}
    </>
  );
}

function Lines({ lines }: { lines: Line[] }) {
  return (
    <ul>
      {lines.map((line, at) => {
        const inner = line.lines ?? line.steps?.flatMap((step) => step.lines) ?? [];
        return (
          <li key={at} class={`line-${line.kind}`}>
            {line.house && <Mark label="house">{line.house}</Mark>}
            <Words line={line} />
            {inner.length > 0 && <Lines lines={inner} />}
          </li>
        );
      })}
    </ul>
  );
}

/** The engine's own words, with its dice drawn and what it puts in square brackets turned into marks. */
function Words({ line: { kind, text, house, label, faces } }: { line: Line }) {
  const words = house ? text.replace(`[${house}] `, "") : text;
  if (faces && faces.length > 0) {
    const shown = `: ${faces.join(" ")}`;
    const at = words.lastIndexOf(shown);
    if (at < 0) return <>{words}</>;
    return (
      <>
        {words.slice(0, at)}: <Faces faces={faces} />
        {words.slice(at + shown.length)}
      </>
    );
  }
  const pattern = kind === "ruling" ? /^()\[(.*?)\] (.*)$/ : /^(.*?)\[(ruling|stand-in|erratum|house)(?:: (.*))?\]$/;
  const [, before, mark, after] = (label && label !== "printed" && pattern.exec(words)) || [];
  if (!label || !mark) return <>{words}</>;
  return (
    <>
      {before}
      <Mark label={label}>{mark}</Mark>
      {after}
    </>
  );
}
