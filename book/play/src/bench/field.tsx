// One input of a procedure, as the control that suits its kind.

import { Mark, Message, Select, named } from "../controls";
import type { Input } from "../engine/protocol";
import { type Pairs, lookUp, withPair } from "../state/setup";
import { title } from "../words";

interface Props {
  input: Input;
  value: string;
  /** False while `input` is the engine's word on some earlier value. */
  isRead?: boolean;
  onChange: (value: string) => void;
}

/** The ids that tie a control to its label and its help. */
function ids({ name }: Input) {
  return { id: `input-${name}`, help: `help-${name}` };
}

export function Field({ label, ...props }: Props & { label: string }) {
  const { input, value } = props;
  const { id, help } = ids(input);
  const classes = ["field", input.kind, value !== String(input.default) && "changed"];
  return (
    <div class={classes.filter(Boolean).join(" ")}>
      <label for={id}>
        {label}
        {input.symbol && ` (${input.symbol === '"' ? "inches" : input.symbol.trim()})`}
      </label>
      <Control {...props} />
      <small id={help} class={input.slip ? "slip" : undefined}>
        {input.added_by && <Mark label="house">{input.added_by}</Mark>}
        <Message text={helpFor(input)} />
      </small>
    </div>
  );
}

/** What is wrong, or else what the input means. Its label has given its name and its side already. */
function helpFor({ name, about, slip }: Input): string {
  if (!slip) return about.replace(/^[AB]: /, "");
  return [slip.message.replace(`${name}: `, ""), slip.hint].filter(Boolean).join("; ");
}

function Control(props: Props) {
  const { input, value, onChange } = props;
  const { id, help } = ids(input);
  switch (input.kind) {
    case "flag":
      return (
        <input
          id={id}
          type="checkbox"
          aria-describedby={help}
          checked={value === "true"}
          onChange={(event) => onChange(String(event.currentTarget.checked))}
        />
      );
    case "choice":
      return <Select id={id} describedBy={help} value={value} options={named(input.choices ?? [])} onPick={onChange} />;
    case "tally":
      return <Tally {...props} />;
    case "whole":
    case "number":
    case "distance":
      return <Stepper {...props} />;
    default:
      return <TextBox {...props} />;
  }
}

function TextBox({ input, value, onChange, onStep }: Props & { onStep?: (way: number) => void }) {
  const { id, help } = ids(input);
  // A phone's number pads have no minus sign.
  const pad = !onStep || (input.min ?? 0) < 0 ? "text" : input.kind === "whole" ? "numeric" : "decimal";
  return (
    <input
      id={id}
      type="text"
      inputMode={pad}
      autocomplete="off"
      autocapitalize="off"
      aria-describedby={help}
      aria-invalid={input.slip !== null}
      placeholder={String(input.default)}
      value={value}
      onInput={(event) => onChange(event.currentTarget.value)}
      onKeyDown={(event) => {
        if (!onStep || (event.key !== "ArrowUp" && event.key !== "ArrowDown")) return;
        event.preventDefault();
        onStep(event.key === "ArrowUp" ? 1 : -1);
      }}
    />
  );
}

/** The buttons are for thumbs. The keyboard has the up and down arrows, so it skips them. */
function Stepper(props: Props) {
  const { input, value, isRead = true, onChange } = props;
  const countsHundreds = [input.default, ...input.usual].some((usual) => Number(usual) >= 200);
  // A plain number steps at once, and keeps its unit. For `1½` or `1,200`, only the engine knows what is meant.
  const [, plain, unit = ""] = /^(-?\d+(?:\.\d+)?)(\s*[a-z"”]+)?$/i.exec(value.trim() || String(input.default)) ?? [];
  const isOurs = plain !== undefined && (!unit || (input.kind === "distance" && !input.slip));
  const from = isOurs ? Number(plain) : isRead && !input.slip ? Number(input.value) : NaN;
  const step = (way: number) => {
    if (Number.isNaN(from)) return;
    const next = Number((from + way * (countsHundreds ? 50 : 1)).toFixed(6));
    onChange(String(Math.min(Math.max(next, input.min ?? 0), input.max ?? Infinity)) + unit);
  };
  const key = (label: string, sign: string, way: number) => (
    <button type="button" tabIndex={-1} aria-label={label} disabled={Number.isNaN(from)} onClick={() => step(way)}>
      {sign}
    </button>
  );
  return (
    <div class="stepper">
      {key("Less", "−", -1)}
      <TextBox {...props} onStep={step} />
      {key("More", "+", 1)}
    </div>
  );
}

/** So many of each of several choices, which the engine reads as `guards:2+landwehr:4`. */
function Tally({ input, value, onChange }: Props) {
  const { id, help } = ids(input);
  const counts: Pairs = [...value.matchAll(/([^\s:+,]+):(\d+)/g)].map(([, name = "", count = ""]) => [name, count]);
  const add = (name: string, more: number) => {
    const count = Number(lookUp(counts, name) ?? 0) + more;
    const next = withPair(counts, name, count > 0 ? String(count) : undefined).sort();
    onChange(next.map((pair) => pair.join(":")).join("+") || "none");
  };
  const others = (input.choices ?? []).filter((name) => lookUp(counts, name) === undefined);
  return (
    <>
      {counts.map(([name, count]) => (
        <div class="stepper" key={name}>
          <button type="button" aria-label={`Fewer ${name}`} onClick={() => add(name, -1)}>
            −
          </button>
          <span>
            {count} × {title(name)}
          </span>
          <button type="button" aria-label={`More ${name}`} onClick={() => add(name, 1)}>
            +
          </button>
        </div>
      ))}
      <Select
        id={id}
        describedBy={help}
        value=""
        options={[["", counts.length > 0 ? "Add another…" : "None"], ...named(others)]}
        onPick={(name) => add(name, 1)}
      />
    </>
  );
}
