// An order against a target: how to make it, its odds, and its dice.

import { useState } from "preact/hooks";

import { Field } from "../bench/field";
import { OddsCharts } from "../bench/odds";
import { Faults } from "../controls";
import type { Choice, Order } from "../engine/generated";
import { type Pairs, lookUp, withPair } from "../state/setup";
import { capitalised, title } from "../words";
import { Refusals } from "./choices";
import { label, particulars } from "./pointing";
import { type Session, useAdvice } from "./session";

export function Attack({ session, choices }: { session: Session; choices: Choice[] }) {
  const legal = choices.filter(({ refusal }) => !refusal);
  const [picked, setPicked] = useState<string>();
  const chosen = legal.length === 1 ? legal[0] : legal.find(({ order }) => order.words === picked);
  const verbs = [...new Set(legal.map(({ order }) => order.verb))];
  const refused = choices.filter(({ order }) => !verbs.includes(order.verb));
  return (
    <>
      {legal.length > 1 &&
        verbs.map((verb) => (
          <div key={verb} class="chips ways" role="group" aria-label={title(verb)}>
            <strong>{title(verb)}</strong>
            {legal
              .filter(({ order }) => order.verb === verb)
              .map(({ order, stakes: [stake] }) => (
                <button
                  key={order.words}
                  type="button"
                  aria-pressed={order.words === picked}
                  onClick={() => setPicked(order.words)}
                >
                  {capitalised(particulars(order)) || title(verb)}
                  {stake && (
                    <small>
                      {stake.mean} {stake.what.split(" ")[0]}
                    </small>
                  )}
                </button>
              ))}
          </div>
        ))}
      {chosen && <Chosen key={chosen.order.words} session={session} choice={chosen} />}
      <Refusals choices={refused} isAll={legal.length === 0} />
    </>
  );
}

/** An order with inputs for this roll alone, in the place of any that it has. */
function worded({ words, inputs }: Order, extras: Pairs): string {
  return extras.reduce((words, [name, value]) => {
    const [old, word] = [` ${name}=${inputs[name]}`, ` ${name}="${value.replace(/"$/, "in")}"`];
    return words.includes(old) ? words.replace(old, () => word) : words + word;
  }, words);
}

export function Chosen({ session, choice: { order, stakes } }: { session: Session; choice: Choice }) {
  const [extras, setExtras] = useState<Pairs>([]);
  const [isOpen, setOpen] = useState(false);
  const words = worded(order, extras);
  const plain = useAdvice(session, isOpen ? { to: "odds", order: order.words } : null);
  const changed = useAdvice(session, extras.length > 0 ? { to: "odds", order: words } : null);
  const { answer, fault } = extras.length > 0 ? changed : plain;
  const roll = (ownDice: boolean) => {
    session.change({ ownDice });
    void session.give(words, ownDice ? "" : null);
  };
  if (stakes.length === 0) {
    return (
      <button type="button" class="primary" onClick={() => void session.give(words)}>
        {label(order)}
      </button>
    );
  }
  return (
    <>
      {extras.length === 0 && (
        <dl class="stakes" aria-label="Odds">
          {stakes.map(({ title, what, is_gain, chance, mean }, at) => (
            <div key={at}>
              {title !== stakes[at - 1]?.title && <dt>{title}</dt>}
              <dd>
                <strong>{chance}</strong> chance of {what}
                {!is_gain && " by the enemy"}, {mean} on average
              </dd>
            </div>
          ))}
        </dl>
      )}
      <div class="row go">
        <button type="button" class="primary" onClick={() => roll(false)}>
          Roll
        </button>
        <button type="button" onClick={() => roll(true)}>
          My dice
        </button>
      </div>
      <details open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
        <summary>Full odds and circumstances</summary>
        {fault && <Faults fault={fault} />}
        <div class="fields">
          {plain.answer?.[0]?.inputs.map((input) => (
            <Field
              key={input.name}
              input={input}
              label={title(input.name)}
              value={lookUp(extras, input.name) ?? String(input.default)}
              onChange={(value) =>
                setExtras(withPair(extras, input.name, value === String(input.default) ? undefined : value))
              }
            />
          ))}
        </div>
        {answer?.map(({ title, odds }) => (
          <section key={title}>
            <h4>{title}</h4>
            {odds ? <OddsCharts odds={odds} /> : <p class="aside">It has no exact odds.</p>}
          </section>
        ))}
      </details>
    </>
  );
}
