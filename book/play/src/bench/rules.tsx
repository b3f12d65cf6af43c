// The house rules and rulings in force.

import { Mark, Message, Select, named } from "../controls";
import type { Catalogue, Form, Ruling, Target } from "../engine/protocol";
import { type Setup, lookUp, withPair } from "../state/setup";
import { spaced, title } from "../words";
import { without } from "./procedures";

interface Props {
  setup: Setup;
  onChange: (setup: Setup) => void;
}

interface HousesProps extends Props {
  catalogue: Catalogue;
  form?: Form;
  /** Whether they are for the whole ruleset, and not for one procedure. */
  isWhole?: boolean;
}

export function Houses({ setup, onChange, catalogue, form, isWhole }: HousesProps) {
  const here = (targets: Target[]) => targets.flatMap(([id, procedure]) => (id === setup.ruleset ? procedure : []));
  const procedure = form?.name ?? setup.procedure;
  // One that is ticked stays in the list wherever it is, so that it can be unticked.
  const offered = catalogue.houses.filter(
    ({ name, amends, changes, adds }) =>
      (isWhole ? here(amends).length > 0 : here(changes).includes(procedure)) ||
      here(adds).length > 0 ||
      setup.houses.includes(name),
  );
  const effect = (changes: string[], adds: string[]) => {
    if (isWhole) return "";
    const added = adds.length > 0 ? `Adds to the procedures: ${adds.map(spaced).join(", ")}.` : "";
    const isIdle = !added && !changes.includes(procedure);
    return isIdle ? `It does nothing here, only in: ${changes.map(spaced).join(", ")}.` : added;
  };
  if (offered.length === 0) return null;
  const toggle = (name: string, on: boolean) => {
    const others = setup.houses.filter((other) => other !== name);
    onChange(on ? { ...setup, houses: [...others, name] } : without(name, { ...setup, houses: others }, form));
  };
  return (
    <details class="card">
      <summary>
        <h2>House rules</h2>
        <span class="marks">
          {setup.houses.map((name) => (
            <Mark key={name} label="house">
              {name}
            </Mark>
          ))}
        </span>
      </summary>
      {offered.map(({ name, about, changes, adds }) => (
        <div class="field flag" key={name}>
          <label for={`house-${name}`}>{title(name)}</label>
          <input
            id={`house-${name}`}
            type="checkbox"
            checked={setup.houses.includes(name)}
            onChange={(event) => toggle(name, event.currentTarget.checked)}
          />
          <small>
            <Message text={about} /> {effect(here(changes), here(adds))}
          </small>
        </div>
      ))}
    </details>
  );
}

export function Rulings({ setup, onChange, form }: Props & { form: Pick<Form, "rulings"> }) {
  if (form.rulings.length === 0) return null;
  const switchable = ({ readings }: Ruling) => Number(readings.length > 0);
  const pick = ({ name, readings }: Ruling, reading: string) => {
    onChange({ ...setup, rulings: withPair(setup.rulings, name, reading === readings[0]?.name ? undefined : reading) });
  };
  return (
    <details class="card">
      <summary>
        <h2>Rulings</h2>
        <span class="marks">
          {setup.rulings.map(([name, reading]) => (
            <Mark key={name} label="ruling">
              {name}={reading}
            </Mark>
          ))}
        </span>
      </summary>
      <p class="aside">Where the printed rules are unclear or silent, this is how linstock plays them.</p>
      {[...form.rulings]
        .sort((one, other) => switchable(other) - switchable(one))
        .map((ruling) => {
          const reading = lookUp(setup.rulings, ruling.name) ?? ruling.readings[0]?.name;
          return (
            <div class="ruling" key={ruling.name}>
              <h3>
                {title(ruling.name)} <Mark label={ruling.label}>{ruling.label}</Mark>
              </h3>
              <p>
                <Message text={ruling.about} />
              </p>
              {reading !== undefined && (
                <>
                  <Select
                    label={title(ruling.name)}
                    value={reading}
                    options={named(ruling.readings.map(({ name }) => name))}
                    onPick={(reading) => pick(ruling, reading)}
                  />
                  <small>{ruling.readings.find(({ name }) => name === reading)?.meaning}</small>
                </>
              )}
            </div>
          );
        })}
    </details>
  );
}
