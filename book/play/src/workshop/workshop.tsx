// The tab for writing house rules and dice scripts.

import { useLayoutEffect, useRef } from "preact/hooks";

import { procedures } from "../bench/procedures";
import { Results } from "../bench/results";
import { Situation } from "../bench/situation";
import { Faults, type Option, Select, Warnings } from "../controls";
import type { Catalogue, Checked, Form } from "../engine/protocol";
import { type Heard, useAnswer } from "../engine/use-answer";
import { type ScreenProps, onward, redirect } from "../shell/route";
import { useShare } from "../shell/share";
import { type Drafts, pickDraft, useDrafts } from "../state/drafts";
import { writeLink } from "../state/link";
import { followed } from "../state/own";
import { type Play, type Setup, isRuleset } from "../state/setup";
import { bringToTable } from "../state/table";
import { counted, spaced } from "../words";
import { Editor } from "./editor";
import { FIRST_HOUSE, Shelf } from "./shelf";

/** A pause in typing. */
const DELAY_MS = 250;

export function Workshop({ catalogue, path: [part, id] }: ScreenProps) {
  const drafts = useDrafts(FIRST_HOUSE);
  useLayoutEffect(() => {
    if (part !== "draft" || id === undefined) return;
    pickDraft(id);
    redirect("workshop");
  }, [part, id]);
  return (
    <main class="bench workshop">
      {drafts && (
        <>
          <div class="shelf">
            <Shelf catalogue={catalogue} drafts={drafts} />
          </div>
          <Desk key={drafts.current.key} catalogue={catalogue} drafts={drafts} />
        </>
      )}
    </main>
  );
}

function Desk({ catalogue, drafts: { current, change } }: { catalogue: Catalogue; drafts: Drafts }) {
  const { key, script } = current;
  const play = { ...current.play, setup: followed(current.play.setup, catalogue) };
  useShare("the script, with its situation and dice", () => writeLink("workshop", play));
  const heard = useAnswer({ ask: "form", setup: play.setup }, DELAY_MS / 5);
  const form = heard.answer;
  const setup = form ? within(play.setup, form.ruleset) : play.setup;
  const check = useAnswer({ ask: "check", script, houses: setup.houses, own: setup.own }, DELAY_MS);
  useFollowScript(play, heard, !check.busy && !check.fault, change);
  // On a phone, the whole form would come between the script and its odds.
  const isNarrow = !matchMedia("(min-width: 54rem)").matches;
  const faults = check.fault ? [check.fault, ...check.fault.others] : (check.answer?.warnings ?? []);
  const use = async ({ name }: Form) => {
    const go = onward();
    // The starter is no draft until it has been kept.
    change(play);
    await bringToTable(key, { ...setup, procedure: name });
    go("table");
  };

  return (
    <>
      <div class="setup">
        <Editor
          id={key}
          text={script.text}
          faults={check.busy ? undefined : faults.filter(({ place }) => place?.file === script.name)}
          mild={!check.fault}
          definitions={catalogue.definitions}
          form={form}
          onChange={(text) => change({ ...play, setup: { ...play.setup, script: { ...script, text } } })}
        />
        <section aria-label="Check" aria-busy={check.busy}>
          <Warnings warnings={check.fault ? [] : (check.answer?.warnings ?? [])} />
          {check.fault ? (
            <Faults fault={check.fault} />
          ) : (
            <div class="notice sound row">
              <p role="status">{check.answer && !check.busy ? verdict(check.answer) : "Checking…"}</p>
              {form && !form.is_script && (
                <button
                  type="button"
                  disabled={check.busy || heard.busy || !!heard.fault}
                  onClick={() => void use(form)}
                >
                  Use at the table
                </button>
              )}
            </div>
          )}
        </section>
        <Situation
          catalogue={catalogue}
          form={form}
          busy={heard.busy}
          play={{ ...play, setup }}
          folded={isNarrow}
          onChange={change}
        >
          {form && !form.is_script && (
            <label class="inline">
              Try it on
              <Select
                label="Try it on"
                value={`${form.ruleset}/${form.name}`}
                options={targets(catalogue, form)}
                onPick={(target) => {
                  const [ruleset = "", procedure = ""] = target.split("/");
                  change({ setup: { ...within(setup, ruleset), procedure, inputs: [], terms: undefined }, dice: null });
                }}
              />
            </label>
          )}
        </Situation>
      </div>
      <Results key={`${form?.ruleset}/${form?.name}`} play={play} form={form} delayMs={DELAY_MS} onChange={change} />
    </>
  );
}

/** When an edit turns the script to another procedure, or takes away the one being tried, the trial goes with it. */
function useFollowScript(play: Play, { answer, fault, busy }: Heard<Form>, isSound: boolean, change: Drafts["change"]) {
  const known = useRef<string[]>(undefined);
  useLayoutEffect(() => {
    if (busy) return;
    const tryOn = (ruleset: string, procedure: string) =>
      change({ ...play, setup: { ...within(play.setup, ruleset), procedure } });
    if (fault) {
      if (isSound && play.setup.procedure) tryOn(play.setup.ruleset, "");
      return;
    }
    const [before, now] = [known.current, answer?.amended.map((target) => target.join("/")) ?? []];
    known.current = now;
    const shown = `${answer?.ruleset}/${answer?.name}`;
    const isGone = before?.includes(shown) && !now.includes(shown);
    const next = before && (now.find((target) => !before.includes(target)) ?? (isGone ? now[0] : undefined));
    const [ruleset = "", procedure = ""] = next?.split("/") ?? [];
    if (next && next !== shown) tryOn(ruleset, procedure);
  }, [answer, fault, busy, isSound]);
}

/** The setup under a ruleset, without any choices that were made for another. */
function within(setup: Setup, ruleset: string): Setup {
  return setup.ruleset === ruleset
    ? setup
    : { ...setup, ruleset, procedure: "", houses: [], rulings: [], own: setup.own?.filter(isRuleset) };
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

export function verdict({ what, rolls, expectations, warnings }: Checked): string {
  const held = expectations > 0 ? `, and ${counted(expectations, "expect line")} held` : "";
  const found = warnings.length > 0 ? counted(warnings.length, "warning") : "No faults";
  return `${found} found in this ${what}: ${counted(rolls, "trial roll")} ran${held}.`;
}
