// Choosing one or two inputs to vary, and the values that each takes.

import { useState } from "preact/hooks";
import * as v from "valibot";

import { type Option, Select } from "../controls";
import type { Input } from "../engine/protocol";
import { setSetting, setting } from "../store/settings";
import { title } from "../words";

/** An input, and for a number the first value, the last and the step. Anything else takes each of its usual values. */
const Axis = v.object({ name: v.string(), span: v.nullable(v.tuple([v.string(), v.string(), v.string()])) });
type Axis = v.InferOutput<typeof Axis>;

/** Enough to show a curve, and no more than a chart has colours for. */
const MOST_VALUES = 12;
const SPAN = ["From", "To", "In steps of"];

const isNumber = ({ kind }: Input) => kind === "whole" || kind === "number" || kind === "distance";

export function variable(inputs: Input[]): Input[] {
  return inputs.filter((input) => isNumber(input) || input.usual.length > 1);
}

/** From the least to the most of an input's usual values, in round steps. */
export function opening(input: Input): Axis {
  if (!isNumber(input)) return { name: input.name, span: null };
  const usual = input.usual.map(Number).filter(Number.isFinite);
  const [own, least] = [Number(input.default) || 0, Math.max(input.min ?? 0, Math.min(0, Number(input.default) || 0))];
  const [from, to] =
    usual.length > 1
      ? [Math.min(...usual), Math.max(...usual)]
      : [least, Math.min(input.max ?? Infinity, Math.max(2 * own, least + 6))];
  const powers = [input.kind === "whole" || to - from >= 2 ? [] : 0.1, 1, 10, 100, 1e3, 1e4, 1e5].flat();
  const steps = powers.flatMap((power) => [power, 2 * power, 5 * power]);
  const step = steps.find((step) => (to - from) / step < MOST_VALUES) ?? to - from;
  return { name: input.name, span: [String(from), String(to), String(step)] };
}

/** What `--vary` takes, where a comma parts values, so a decimal comma becomes a point. */
export function varied(axes: Axis[]): string[] {
  const number = (typed: string) => typed.trim().replace(/,(?=\d{1,2}$)/, ".");
  return axes.map(({ name, span }) => {
    const [from, to, step] = span?.map(number) ?? [];
    return span ? `${name}=${from}..${to}:${step}` : name;
  });
}

/** Why the engine cannot be asked yet, if it cannot. */
export function unfinished(axes: Axis[]): string | undefined {
  const boxes = axes.flatMap(({ span }) => span ?? []);
  if (boxes.some((typed) => !typed.trim())) return "Fill in each box to see the chart.";
  const isList = boxes.some((typed) => /[;:]|\.\.|,(?!\d{1,2}\s*$)/.test(typed));
  return isList ? "Give one number in each box, with no thousands separator." : undefined;
}

/** The axes last chosen under this key, as far as these inputs still have them. */
export function useAxes(key: string, inputs: Input[]): [Axis[], (axes: Axis[]) => void] {
  const [axes, setAxes] = useState(() => setting(`vary.${key}`, v.array(Axis)) ?? []);
  const change = (next: Axis[]) => {
    setSetting(`vary.${key}`, next);
    setAxes(next);
  };
  return [axes.filter(({ name }) => inputs.some((input) => input.name === name)), change];
}

interface Props {
  inputs: Input[];
  axes: Axis[];
  /** Whether it will do to vary nothing. */
  isOptional?: boolean;
  onChange: (axes: Axis[]) => void;
}

export function Vary({ inputs, axes, isOptional, onChange }: Props) {
  const choose = (at: number, label: string) => {
    const axis = axes[at];
    const put = (next?: Axis) => onChange([...axes.slice(0, at), ...(next ? [next] : []), ...axes.slice(at + 1)]);
    const free = variable(inputs).filter(({ name }) => name === axis?.name || !axes.some((it) => it.name === name));
    const none: Option[] = at > 0 || isOptional ? [["", "Nothing"]] : [];
    const pick = (name: string) => {
      const input = free.find((input) => input.name === name);
      put(input && opening(input));
    };
    const type = (box: number, typed: string) => {
      if (!axis?.span) return;
      const span: Axis["span"] = [...axis.span];
      span[box] = typed;
      put({ ...axis, span });
    };
    const isSigned = (inputs.find(({ name }) => name === axis?.name)?.min ?? 0) < 0;
    return (
      free.length > 0 && (
        <div class="axis">
          <label>
            {label}
            <Select
              label={label}
              value={axis?.name ?? ""}
              options={[...none, ...free.map(({ name }): Option => [name, title(name)])]}
              onPick={pick}
            />
          </label>
          {axis?.span?.map((typed, box) => (
            <label key={box}>
              {SPAN[box]}
              <input
                type="text"
                inputMode={isSigned ? "text" : "decimal"}
                autocomplete="off"
                aria-label={`${title(axis.name)}: ${SPAN[box]?.toLowerCase()}`}
                value={typed}
                onInput={(event) => type(box, event.currentTarget.value)}
              />
            </label>
          ))}
        </div>
      )
    );
  };
  return (
    <>
      {choose(0, "Vary")}
      {axes.length > 0 && choose(1, "And vary")}
    </>
  );
}
