// Small pieces used all over the page.

import type { ComponentChildren } from "preact";

import type { Catalogue, Fault } from "./engine/protocol";
import { capitalised, title } from "./words";

export type Option = [value: string, label: string];

export function named(names: string[]): Option[] {
  return names.map((name) => [name, title(name) || "Not given"]);
}

interface SelectProps {
  id?: string;
  label?: string;
  describedBy?: string;
  value: string;
  options: Option[];
  onPick: (value: string) => void;
}

/** A value that is not among the options, as may come from a link, is shown as it is. */
export function Select({ id, label, describedBy, value, options, onPick }: SelectProps) {
  const all: Option[] = options.some(([known]) => known === value) ? options : [[value, value], ...options];
  return (
    <select
      id={id}
      aria-label={label}
      aria-describedby={describedBy}
      value={value}
      onChange={(event) => onPick(event.currentTarget.value)}
    >
      {all.map(([value, label]) => (
        <option key={value} value={value}>
          {label}
        </option>
      ))}
    </select>
  );
}

export function RulesetSelect({
  catalogue,
  ...rest
}: Pick<SelectProps, "value" | "onPick"> & { catalogue: Catalogue }) {
  return <Select label="Ruleset" options={catalogue.rulesets.map(({ id, title }) => [id, title])} {...rest} />;
}

/** A tag on whatever is not the author's own: a ruling, stand-in, erratum or house rule. */
export function Mark({ label, children }: { label: string; children: ComponentChildren }) {
  return <span class={label === "house" ? "mark house" : "mark"}>{children}</span>;
}

/** The engine's messages, with the names that they quote set as code. */
export function Message({ text }: { text: string }) {
  return <>{text.split(/`([^`]+)`/).map((part, at) => (at % 2 ? <code key={at}>{part}</code> : part))}</>;
}

export function Faults({ fault }: { fault: Fault }) {
  return (
    <div class={fault.fault === "refused" ? "notice refused" : "notice fault"} role="alert">
      {[fault, ...fault.others].map((fault, at) => (
        <Said key={at} {...fault} />
      ))}
    </div>
  );
}

/** What is legal, but hardly meant. */
export function Warnings({ warnings }: { warnings: Fault[] }) {
  return warnings.length === 0 ? null : (
    <div class="notice warning" role="status" aria-label="Warnings">
      {warnings.map((warning, at) => (
        <Said key={at} {...warning} />
      ))}
    </div>
  );
}

function Said({ fault, message, hint, place }: Fault) {
  return (
    <p>
      {fault === "refused" && <strong>The rules forbid this: </strong>}
      {place && <strong>{where(place)}: </strong>}
      <Message text={fault === "refused" || place || /^\w+:/.test(message) ? message : capitalised(message)} />
      {hint && (
        <small>
          <Message text={capitalised(remedy(hint))} />
        </small>
      )}
    </p>
  );
}

/** A draft goes by its name alone, so a file is one that comes with linstock. */
function where({ file, line }: NonNullable<Fault["place"]>): string {
  return file.endsWith(".rhai") ? `${file}, line ${line}` : `Line ${line}`;
}

/** The engine's remedies speak of options that only the command line has. */
export function remedy(hint: string): string {
  return / --\w|`simulate`/.test(hint) && !hint.includes("command line") ? `${hint}, on the command line` : hint;
}
