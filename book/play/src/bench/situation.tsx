// Everything that can be set about a procedure: its inputs, house rules and rulings.

import type { ComponentChildren } from "preact";

import type { Catalogue, Form } from "../engine/protocol";
import { offerUndo } from "../shell/notices";
import type { Play, Setup } from "../state/setup";
import { Inputs } from "./inputs";
import { OwnRules } from "./own-rules";
import { Houses, Rulings } from "./rules";

interface Props {
  catalogue: Catalogue;
  form: Form | undefined;
  /** Whether the form is about an earlier setup. */
  busy: boolean;
  play: Play;
  /** Whether the inputs start out of sight. */
  folded?: boolean;
  /** What goes above the inputs. */
  children?: ComponentChildren;
  onChange: (play: Play) => void;
}

export function Situation({ catalogue, form, busy, play: { setup, dice }, folded, children, onChange }: Props) {
  // Real dice still lie on the table when a forgotten modifier is added. A seed would only give away the next roll.
  const change = (setup: Setup) => onChange({ setup, dice: dice && "faces" in dice ? dice : null });
  const reset = () => {
    change({ ...setup, inputs: [] });
    offerUndo("The inputs are back to their defaults.", () => onChange({ setup, dice }));
  };
  return (
    <>
      {form && (
        <details class="card" open={!folded}>
          <summary>
            <h2>Situation</h2>
          </summary>
          {children}
          <Inputs form={form} busy={busy} inputs={setup.inputs} onChange={(inputs) => change({ ...setup, inputs })} />
          {setup.inputs.length > 0 && (
            <button type="button" class="quiet" onClick={reset}>
              Back to the defaults
            </button>
          )}
        </details>
      )}
      {!form?.is_script && <Houses catalogue={catalogue} form={form} setup={setup} onChange={change} />}
      {!form?.is_script && <OwnRules catalogue={catalogue} form={form} setup={setup} onChange={change} />}
      {form && <Rulings form={form} setup={setup} onChange={change} />}
    </>
  );
}
