// Asking more of the odds: a condition, a test, best play, and another subject beside them.

import { useState } from "preact/hooks";

import { type Option, Select } from "../controls";
import type { Terms } from "../state/setup";
import { spaced } from "../words";

interface Props {
  terms: Terms;
  /** The names of the outputs, as far as they are known. */
  outputs: string[];
  /** An input and a value that it could have instead, if there is one. */
  otherwise?: string;
  hasChoices: boolean;
  onChange: (terms: Terms) => void;
}

export function AskMore({ terms, outputs, otherwise, hasChoices, onChange }: Props) {
  const inUse = Object.values(terms).filter((typed) => typed.trim()).length;
  const [open, setOpen] = useState(inUse > 0);
  const first = outputs[0] ?? "result";
  const box = (key: "given" | "test" | "against", label: string, example: string) => (
    <label>
      {label}
      <input
        type="text"
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        placeholder={`such as ${example}`}
        value={terms[key] ?? ""}
        onInput={(event) => onChange({ ...terms, [key]: event.currentTarget.value })}
      />
    </label>
  );
  const aims = [...outputs, ...(terms.test?.trim() ? [terms.test.trim()] : [])].flatMap((output): Option[] => [
    [`best ${output}`, `For the highest ${spaced(output)}`],
    [`worst ${output}`, `For the lowest ${spaced(output)}`],
  ]);
  const aim = (picked: string) => {
    const [, end, output] = /^(best|worst) (.*)$/.exec(picked) ?? [];
    onChange({ ...terms, best: end === "best" ? output : "", worst: end === "worst" ? output : "" });
  };
  const aimed = terms.best ? `best ${terms.best}` : terms.worst ? `worst ${terms.worst}` : "";
  return (
    <>
      {(hasChoices || aimed) && (
        <label class="card terms">
          Make each choice
          <Select
            label="Make each choice"
            value={aimed}
            options={[["", "As its first option"], ...aims]}
            onPick={aim}
          />
        </label>
      )}
      <details class="card" open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
        <summary>
          <h2>Ask more</h2>
          <span class="aside">Conditions and rivals</span>
        </summary>
        <div class="terms">
          {box("test", "The chance that", `${first}>=3`)}
          {box("given", "Given that", `${first}>=1`)}
          {box("against", "Set beside", otherwise ? `${otherwise} or 2d6` : "2d6")}
        </div>
      </details>
    </>
  );
}
