// The tab for writing house rules and dice scripts.

import { procedures } from "../bench/procedures";
import { Results } from "../bench/results";
import { Situation } from "../bench/situation";
import { Faults, type Option, Select, Warnings } from "../controls";
import type { Catalogue, Checked, Form } from "../engine/protocol";
import { useAnswer } from "../engine/use-answer";
import type { Drafts } from "../state/drafts";
import type { Play, Setup } from "../state/setup";
import { counted, spaced } from "../words";
import { Editor } from "./editor";
import { Shelf } from "./shelf";

/** A pause in typing. */
const DELAY_MS = 250;

interface Props {
  catalogue: Catalogue;
  drafts: Drafts;
  onUse: (play: Play) => void;
}

export function Workshop(props: Props) {
  return (
    <main class="bench workshop">
      <div class="shelf">
        <Shelf catalogue={props.catalogue} drafts={props.drafts} />
        {!props.drafts.stored && (
          <p class="notice fault" role="alert">
            This browser will not store your draft. Download it before you leave.
          </p>
        )}
      </div>
      <Desk key={props.drafts.current.key} {...props} />
    </main>
  );
}

function Desk({ catalogue, drafts: { current, change }, onUse }: Props) {
  const { play, script } = current;
  const { answer: form } = useAnswer({ ask: "form", setup: play.setup }, DELAY_MS / 5);
  const setup = form ? within(play.setup, form.ruleset) : play.setup;
  const check = useAnswer({ ask: "check", script, houses: setup.houses }, DELAY_MS);
  // On a phone, the whole form would come between the script and its odds.
  const isNarrow = !matchMedia("(min-width: 54rem)").matches;
  const faults = check.fault ? [check.fault, ...check.fault.others] : (check.answer?.warnings ?? []);

  return (
    <>
      <div class="setup">
        <Editor
          text={script.text}
          faults={check.busy ? undefined : faults.filter(({ place }) => place?.file === script.name)}
          mild={!check.fault}
          definitions={catalogue.definitions}
          form={form}
          onChange={(text) => change({ ...play, setup: { ...play.setup, script: { ...script, text } } })}
        />
        <section aria-label="Check" aria-busy={check.busy}>
          <Warnings warnings={check.answer?.warnings ?? []} />
          {check.fault ? (
            <Faults fault={check.fault} />
          ) : (
            <div class="notice sound row">
              <p role="status">{check.answer ? verdict(check.answer) : "Checking…"}</p>
              {form && !form.is_script && (
                <button type="button" onClick={() => onUse({ setup: { ...setup, procedure: form.name }, dice: null })}>
                  Use at the table
                </button>
              )}
            </div>
          )}
        </section>
        <Situation catalogue={catalogue} form={form} play={{ ...play, setup }} folded={isNarrow} onChange={change}>
          {form && !form.is_script && (
            <label class="inline">
              Try it on
              <Select
                label="Try it on"
                value={`${form.ruleset}/${form.name}`}
                options={targets(catalogue, form)}
                onPick={(target) => {
                  const [ruleset = "", procedure = ""] = target.split("/");
                  change({ setup: { ...within(setup, ruleset), procedure, inputs: [] }, dice: null });
                }}
              />
            </label>
          )}
        </Situation>
      </div>
      <Results play={play} form={form} delayMs={DELAY_MS} onDice={(dice) => change({ ...play, dice })} />
    </>
  );
}

/** The setup under a ruleset, without any choices that were made for another. */
function within(setup: Setup, ruleset: string): Setup {
  return setup.ruleset === ruleset ? setup : { ...setup, ruleset, procedure: "", houses: [], rulings: [] };
}

/** Every procedure of each ruleset amended, since one may call another. */
function targets(catalogue: Catalogue, form: Form): Option[] {
  return catalogue.rulesets
    .filter(({ id }) => form.amended.some(([ruleset]) => ruleset === id))
    .flatMap(({ id, title }) =>
      procedures(catalogue, id, form).map(([name, mark]): Option => [
        `${id}/${name}`,
        `${title}: ${spaced(name)}${mark}`,
      ]),
    );
}

function verdict({ what, rolls, expectations, warnings }: Checked): string {
  const held = expectations > 0 ? `, and ${counted(expectations, "expect line")} held` : "";
  const found = warnings.length > 0 ? counted(warnings.length, "warning") : "No faults";
  return `${found} found in this ${what}: ${counted(rolls, "trial roll")} ran${held}.`;
}
