// The form that a procedure's declaration makes.

import type { Form, Input } from "../engine/protocol";
import { type Pairs, lookUp, withPair } from "../state/setup";
import { spaced, title } from "../words";
import { Field } from "./field";

/** Procedures with two sides name their inputs `a_…` and `b_…`. */
const SIDES = [
  { prefix: "a_", legend: "Side A" },
  { prefix: "b_", legend: "Side B" },
];

interface Props {
  form: Form;
  inputs: Pairs;
  /** Whether the form is about earlier inputs. */
  busy: boolean;
  onChange: (inputs: Pairs) => void;
}

export function Inputs({ form, inputs, busy, onChange }: Props) {
  const used = inputs.filter(([name]) => !form.unused.includes(name));
  const unused = inputs.filter(([name]) => form.unused.includes(name));
  const starting = (prefix: string) => form.inputs.filter(({ name }) => name.startsWith(prefix));
  const sides = SIDES.every(({ prefix }) => starting(prefix).length > 0) ? SIDES : [];
  const shared = form.inputs.filter(({ name }) => !sides.some(({ prefix }) => name.startsWith(prefix)));

  const fields = (group: Input[], prefix = "") => (
    <div class="fields">
      {[...group.filter(({ kind }) => kind !== "flag"), ...group.filter(({ kind }) => kind === "flag")].map((input) => (
        <Field
          key={input.name}
          input={input}
          label={title(input.name.slice(prefix.length))}
          isRead={!busy}
          value={lookUp(used, input.name) ?? String(input.default)}
          onChange={(value) =>
            onChange(withPair(used, input.name, value === String(input.default) ? undefined : value))
          }
        />
      ))}
    </div>
  );
  return (
    <>
      {shared.length > 0 && fields(shared)}
      {sides.map(({ prefix, legend }) => (
        <fieldset key={prefix}>
          <legend>{legend}</legend>
          {fields(starting(prefix), prefix)}
        </fieldset>
      ))}
      {form.inputs.length === 0 && <p class="aside">There is nothing to set.</p>}
      {unused.length > 0 && (
        <p class="aside" role="status">
          Not in these rules, so left out:{" "}
          {unused.map(([name, value]) => `${spaced(name)} “${spaced(value)}”`).join(", ")}.
        </p>
      )}
    </>
  );
}
