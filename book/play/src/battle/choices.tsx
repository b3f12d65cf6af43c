// Orders as buttons, the rules against the rest, and the fields that can be set.

import { useEffect, useRef, useState } from "preact/hooks";

import { Field } from "../bench/field";
import { Faults } from "../controls";
import type { Choice, Order, Setting } from "../engine/generated";
import { title } from "../words";
import { label } from "./pointing";
import type { Session } from "./session";

const PAUSE_MS = 600;

export function isUmpires({ verb }: Order): boolean {
  return verb.startsWith("umpire ");
}

interface ButtonsProps {
  session: Session;
  orders: Order[];
  name?: (order: Order) => string;
}

export function Buttons({ session, orders, name = label }: ButtonsProps) {
  return orders.length === 0 ? null : (
    <div class="chips">
      {orders.map((order) => (
        <button key={order.words} type="button" onClick={() => void session.give(order.words)}>
          {name(order)}
        </button>
      ))}
    </div>
  );
}

/** Why not, without the remedies, which are for typed orders. It is said outright when nothing can be done, and otherwise waits to be asked for. */
export function Refusals({ choices, isAll }: { choices: Choice[]; isAll: boolean }) {
  const faults = [
    ...new Map(
      choices.flatMap(({ refusal }) => (refusal ? [[refusal.message, { ...refusal, hint: null }]] : [])),
    ).values(),
  ];
  const [first] = faults;
  if (!first) return null;
  const said = <Faults fault={{ ...first, others: faults.slice(1) }} />;
  return isAll ? (
    said
  ) : (
    <details>
      <summary>Why not {[...new Set(choices.map(({ order }) => order.verb))].join(" or ")}?</summary>
      {said}
    </details>
  );
}

export function Settings({ session, settings }: { session: Session; settings: Setting[] }) {
  const sorted = [...settings].sort((a, b) => rank(a) - rank(b));
  return (
    <div class="fields">
      {sorted.map((setting) => (
        <Settable key={`${setting.words}${setting.input.default}`} session={session} setting={setting} />
      ))}
    </div>
  );
}

/** A player most often changes a choice, and an umpire a number. */
function rank({ input, is_umpires }: Setting): number {
  return input.kind === "flag" ? 2 : Number((input.kind === "choice") === is_umpires);
}

/** A game's own help for a field speaks of one roll, so it is left out. A choice or a flag is set at a tap.
 * A number is set after a pause in stepping, or on leaving its box, so that the log has no half-typed one. */
function Settable({ session, setting: { input, words } }: { session: Session; setting: Setting }) {
  const [value, setValue] = useState(String(input.default));
  const set = (value: string) => void session.give(`${words}"${value}"`);
  const isAtOnce = input.kind === "choice" || input.kind === "flag";
  const form = useRef<HTMLFormElement>(null);
  const [leavings, setLeavings] = useState(0);
  const latest = useRef(set);
  latest.current = set;
  useEffect(() => {
    if (value === String(input.default)) return;
    const timer = setTimeout(() => {
      if (!form.current?.querySelector("input:focus")) latest.current(value);
    }, PAUSE_MS);
    return () => clearTimeout(timer);
  }, [value, leavings]);
  const field = (
    <Field
      input={input.added_by ? input : { ...input, about: "" }}
      label={title(input.name)}
      value={value}
      onChange={isAtOnce ? set : setValue}
    />
  );
  return isAtOnce ? (
    field
  ) : (
    <form
      class="settable"
      ref={form}
      onFocusOut={() => setLeavings(leavings + 1)}
      onSubmit={(event) => {
        event.preventDefault();
        set(value);
      }}
    >
      {field}
      {value !== String(input.default) && <button class="primary">Set to {value}</button>}
    </form>
  );
}
