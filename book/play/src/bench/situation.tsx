// Everything that can be set about a procedure: its inputs, house rules and rulings.

import type { ComponentChildren } from "preact";

import type { Catalogue, Form } from "../engine/protocol";
import type { Play, Setup } from "../state/setup";
import { Inputs } from "./inputs";
import { Houses, Rulings } from "./rules";

interface Props {
  catalogue: Catalogue;
  form: Form | undefined;
  play: Play;
  /** Whether the inputs start out of sight. */
  folded?: boolean;
  /** What goes above the inputs. */
  children?: ComponentChildren;
  onChange: (play: Play) => void;
}

export function Situation({ catalogue, form, play: { setup, dice }, folded, children, onChange }: Props) {
  // Real dice still lie on the table when a forgotten modifier is added. A seed would only give away the next roll.
  const change = (setup: Setup) => onChange({ setup, dice: dice && "faces" in dice ? dice : null });
  return (
    <>
      {form && (
        <details class="card" open={!folded}>
          <summary>
            <h2>Situation</h2>
          </summary>
          {children}
          <Inputs form={form} inputs={setup.inputs} onChange={(inputs) => change({ ...setup, inputs })} />
          {setup.inputs.length > 0 && (
            <button type="button" class="quiet" onClick={() => change({ ...setup, inputs: [] })}>
              Back to the defaults
            </button>
          )}
        </details>
      )}
      {!form?.is_script && <Houses catalogue={catalogue} form={form} setup={setup} onChange={change} />}
      {form && <Rulings form={form} setup={setup} onChange={change} />}
    </>
  );
}
