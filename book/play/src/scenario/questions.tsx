// What a spreadsheet leaves unclear, each with the control that settles it.

import { useRef } from "preact/hooks";

import { Message, type Option, Select, named } from "../controls";
import type { Doubt, Imported } from "../engine/generated";
import type { ImportOptions, Question } from "../engine/protocol";
import { lookUp, withPair } from "../state/setup";
import { capitalised } from "../words";

interface Props {
  read: Imported;
  options: ImportOptions;
  onChange: (options: ImportOptions) => void;
}

const PICK: Option = ["", "Choose…"];

/** A question stays once it has been answered, so that the answer can be changed. */
export function Questions({ isCurrent, ...props }: Props & { isCurrent: boolean }) {
  const { read, options } = props;
  const asked = useRef(new Map<string, Doubt>()).current;
  const keyOf = ({ question, words }: Doubt) => JSON.stringify(question ?? words);
  const open = [...read.faults, ...read.warnings];
  const isOpen = (key: string) => open.some((it) => keyOf(it) === key);
  if (isCurrent) {
    for (const [key, { question }] of asked) if (!isOpen(key) && !isAnswered(question, options)) asked.delete(key);
    for (const doubt of open) asked.set(keyOf(doubt), doubt);
  }
  return asked.size === 0 ? null : (
    <section class="card" aria-label="To settle">
      <header>
        <h2>{read.faults.length > 0 ? "To settle" : "Worth a look"}</h2>
      </header>
      {[...asked].map(([key, { words, hint, question }]) => {
        const tone = !isOpen(key) ? "sound" : read.faults.some((it) => keyOf(it) === key) ? "fault" : "warning";
        return (
          <div key={key} class={`notice part ${tone}`}>
            <p>
              {tone === "sound" && <strong>Settled. </strong>}
              <Message text={words} />
              {hint && (
                <small>
                  <Message text={capitalised(hint)} />
                </small>
              )}
            </p>
            {question && <Answer {...props} question={question} />}
          </div>
        );
      })}
    </section>
  );
}

function isAnswered(question: Question | null, options: ImportOptions): boolean {
  switch (question?.option) {
    case undefined:
      return false;
    case "column":
      return question.headings.some((heading) => lookUp(options.columns, heading));
    case "value":
      return lookUp(options.values, question.text) !== undefined;
    case "side":
      return options.sides.length > 0;
    case "number-repeats":
      return options.number_repeats;
    default:
      return (options.men_per_base ?? options.men_per_figure) !== null;
  }
}

function Answer({ question, ...props }: Props & { question: Question }) {
  const { options, onChange } = props;
  switch (question.option) {
    case "column":
      return <Columns {...props} headings={question.headings} />;
    case "value": {
      const value = lookUp(options.values, question.text) ?? "";
      const mean = (word: string) =>
        onChange({ ...options, values: withPair(options.values, question.text, word || undefined) });
      return (
        <label>
          “{question.text}” means{question.choices.length === 0 && ", in what its column counts"}
          {question.choices.length > 0 ? (
            <Select
              label={`“${question.text}” means`}
              value={value}
              options={[PICK, ...named(question.choices)]}
              onPick={mean}
            />
          ) : (
            <input type="text" value={value} onInput={(event) => mean(event.currentTarget.value)} />
          )}
        </label>
      );
    }
    case "side":
      return (
        <div class="fields">
          {["First side", "Second side"].map((label, at) => (
            <label key={label}>
              {label}
              <Select
                label={label}
                value={options.sides[at] ?? ""}
                options={[PICK, ...question.choices.map((name): Option => [name, name])]}
                onPick={(name) =>
                  onChange({
                    ...options,
                    sides: (at ? [options.sides[0], name] : [name, options.sides[1]]).filter(
                      (it): it is string => !!it,
                    ),
                  })
                }
              />
            </label>
          ))}
        </div>
      );
    case "number-repeats":
      return (
        <label class="inline">
          <input
            type="checkbox"
            checked={options.number_repeats}
            onChange={() => onChange({ ...options, number_repeats: !options.number_repeats })}
          />
          They differ: number them
        </label>
      );
    default: {
      const [key, what] =
        question.option === "men-per-base"
          ? (["men_per_base", "base"] as const)
          : (["men_per_figure", "figure"] as const);
      const count = (typed: string) => (/^\s*[1-9]\d{0,5}\s*$/.test(typed) ? Number(typed) : null);
      return (
        <label>
          Men in a {what}
          <input
            type="text"
            inputMode="numeric"
            defaultValue={String(options[key] ?? "")}
            onInput={(event) => onChange({ ...options, [key]: count(event.currentTarget.value) })}
          />
        </label>
      );
    }
  }
}

export function Columns({ headings, read, options, onChange }: Props & { headings: string[] }) {
  return (
    <div class="fields">
      {headings.map((heading) => (
        <label key={heading}>
          {heading}
          <Select
            label={`The column ${heading}`}
            value={lookUp(options.columns, heading) ?? read.columns.find(([it]) => it === heading)?.[1] ?? ""}
            options={[PICK, ...named(read.roles)]}
            onPick={(role) => onChange({ ...options, columns: withPair(options.columns, heading, role || undefined) })}
          />
        </label>
      ))}
    </div>
  );
}
