// The user's own house rules, tables and folders, each to be put in force or not.

import { Mark } from "../controls";
import type { Catalogue, Form } from "../engine/protocol";
import { useAnswer } from "../engine/use-answer";
import { offerUndo } from "../shell/notices";
import { href } from "../shell/route";
import { KINDS, heldAs, isSame, keep, rulesOf, withOwn } from "../state/own";
import { type Own, type Setup, isRuleset } from "../state/setup";
import { spaced } from "../words";
import { without } from "./procedures";
import { Houses, Rulings } from "./rules";

interface Props {
  catalogue: Catalogue;
  form?: Form;
  setup: Setup;
  onChange: (setup: Setup) => void;
}

export function OwnRules({ catalogue, form, setup, onChange }: Props) {
  const inForce = setup.own ?? [];
  const offered = catalogue.held.filter(({ own, holding }) => {
    if (own.kind === "table") return own.ruleset === setup.ruleset;
    if (own.kind === "house" && own.name === setup.script?.name) return false;
    return holding?.amends.includes(setup.ruleset) || holding?.ruleset?.id === setup.ruleset;
  });
  const strays = inForce.filter((it) => !offered.some(({ own }) => isSame(own, it)));
  const all = [...offered.map(({ own }) => own), ...strays];
  if (all.length === 0) return null;

  const put = (own: Own[]) => {
    const lost = inForce.find((it) => !heldAs(catalogue, it) && !own.some((other) => isSame(other, it)));
    if (lost) offerUndo(`“${lost.name}” is no longer in force.`, () => onChange(setup));
    // The procedure on show may have come with what has gone.
    const house = form?.added_by;
    const mayBeGone = own.length < inForce.length && house && ![...setup.houses, setup.script?.name].includes(house);
    onChange(mayBeGone ? without(house, { ...setup, own }, form) : { ...setup, own });
  };
  const adopt = async (own: Own) => {
    const id = await keep(own);
    onChange({ ...setup, own: inForce.map((it) => (it === own ? { ...it, id } : it)) });
  };
  const isBundled = catalogue.rulesets.some(({ id, folder }) => id === setup.ruleset && !folder);
  return (
    <details class="card own-rules">
      <summary>
        <h2>Your own rules</h2>
        <span class="marks">
          {inForce.map(({ name }, at) => (
            <Mark key={at} label="house">
              {name}
            </Mark>
          ))}
        </span>
      </summary>
      {all.map((own, at) => {
        const [isOn, kept] = [inForce.some((it) => isSame(it, own)), heldAs(catalogue, own)?.own];
        return (
          <div class="row" key={at}>
            <div class="field flag">
              <label for={`own-${at}`}>{own.name}</label>
              <input
                id={`own-${at}`}
                type="checkbox"
                checked={isOn}
                disabled={isOn && isRuleset(own) && !isBundled}
                onChange={() => put(isOn ? inForce.filter((it) => !isSame(it, own)) : withOwn(inForce, own))}
              />
              <small>
                {sort(own)}
                {kept ? "." : ", kept only in this setup."}
              </small>
            </div>
            {kept ? (
              <a class="quiet" aria-label={`Edit ${own.name}`} href={href(...(KINDS[own.kind].route?.(kept.id) ?? []))}>
                Edit
              </a>
            ) : (
              <button type="button" class="quiet" aria-label={`Keep ${own.name}`} onClick={() => void adopt(own)}>
                Keep
              </button>
            )}
          </div>
        );
      })}
    </details>
  );
}

function sort(own: Own): string {
  if (own.kind === "table") return `In place of the table “${spaced(own.table)}”`;
  return own.kind === "house" ? "A house rule" : isRuleset(own) ? "The ruleset’s folder" : "A club folder";
}

/** All that can be put in force for a whole ruleset, as for its sheet or for a battle. */
export function WholeRules({ catalogue, form, setup, onChange }: Props) {
  const outline = useAnswer({ ask: "outline", ruleset: setup.ruleset, rules: rulesOf(setup) }).answer;
  return (
    <>
      <Houses catalogue={catalogue} form={form} setup={setup} onChange={onChange} isWhole />
      <OwnRules catalogue={catalogue} form={form} setup={setup} onChange={onChange} />
      {outline?.ruleset === setup.ruleset && <Rulings form={outline} setup={setup} onChange={onChange} />}
    </>
  );
}
