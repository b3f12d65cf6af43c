// A roster: each side's units as cards, brigade by brigade.

import type { Field, Unit } from "../engine/generated";
import { Drawn } from "./drawn";
import type { Pointer } from "./pointing";

interface Props {
  field: Field;
  pointer?: Pointer;
  touched: number[];
}

export function Cards({ field, pointer, touched }: Props) {
  return (
    <div class="roster" tabIndex={pointer ? undefined : 0}>
      {field.sides.map((name, side) => (
        <section key={side} class={`army side-${side}`} aria-label={name}>
          <h3>
            {name} <small>{field.fortunes[side]}</small>
          </h3>
          {field.brigades
            .filter((brigade) => brigade.side === side)
            .map(({ name, strength, units }) => (
              <div key={name} class="brigade">
                {name && (
                  <h4>
                    {name} <small>{strength}</small>
                  </h4>
                )}
                {units.map((at) => {
                  const unit = field.units[at];
                  const role = at === pointer?.unit ? "chosen" : at === pointer?.target ? "aimed" : "";
                  const classes = ["unit", role, touched.includes(at) && "touched", unit?.is_lost && "lost"];
                  return (
                    <button
                      key={at}
                      type="button"
                      class={[...classes, unit?.is_waiting && "waiting"].filter(Boolean).join(" ")}
                      data-unit={unit?.name}
                      aria-pressed={role !== ""}
                      disabled={!pointer}
                      onClick={() => pointer?.tapUnit(at)}
                    >
                      {unit && <Card unit={unit} />}
                    </button>
                  );
                })}
              </div>
            ))}
        </section>
      ))}
    </div>
  );
}

function Card({ unit: { name, picture, strength, share, particulars } }: { unit: Unit }) {
  return (
    <>
      <svg viewBox="-13 -13 26 26" aria-hidden>
        <Drawn markup={picture} />
      </svg>
      <strong>{name}</strong>
      <span class="gauge">
        <span style={{ width: `${100 * share}%` }} />
      </span>
      <span class="strength">{strength}</span>
      {particulars.length > 0 && <small>{particulars.join(", ")}</small>}
    </>
  );
}
