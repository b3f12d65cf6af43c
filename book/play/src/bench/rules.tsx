// The house rules and rulings in force.

import { Mark, Message, Select, named } from "../controls";
import type { Catalogue, Form, Ruling } from "../engine/protocol";
import { type Setup, lookUp, withPair } from "../state/setup";
import { title } from "../words";
import { without } from "./procedures";

interface Props {
  setup: Setup;
  onChange: (setup: Setup) => void;
}

export function Houses({ setup, onChange, catalogue, form }: Props & { catalogue: Catalogue; form: Form | undefined }) {
  const offered = catalogue.houses.filter(({ amends }) => amends.some(([id]) => id === setup.ruleset));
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
      {offered.map(({ name, about, amends }) => (
        <div class="field flag" key={name}>
          <label for={`house-${name}`}>{title(name)}</label>
          <input
            id={`house-${name}`}
            type="checkbox"
            checked={setup.houses.includes(name)}
            onChange={(event) => toggle(name, event.currentTarget.checked)}
          />
          <small>
            {about} Amends {amends.flatMap(([id, procedure]) => (id === setup.ruleset ? procedure : [])).join(", ")}.
          </small>
        </div>
      ))}
    </details>
  );
}

export function Rulings({ setup, onChange, form }: Props & { form: Form }) {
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
