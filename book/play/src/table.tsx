// The tab for use during a game.

import { procedures, without } from "./bench/procedures";
import { Results } from "./bench/results";
import { Situation } from "./bench/situation";
import { Faults, Mark, RulesetSelect, Select } from "./controls";
import type { Catalogue } from "./engine/protocol";
import { useAnswer } from "./engine/use-answer";
import { type ScreenProps, href, onward } from "./shell/route";
import { useShare } from "./shell/share";
import { drafts, openDraft, pickDraft } from "./state/drafts";
import { writeLink } from "./state/link";
import type { Script } from "./state/setup";
import { OWN_TABLE, type Table, adopt, useTable } from "./state/table";
import { title } from "./words";

export function AtTheTable({ catalogue, path: [id = OWN_TABLE] }: ScreenProps) {
  return <Loaded key={id} catalogue={catalogue} id={id} />;
}

function Loaded({ catalogue, id }: { catalogue: Catalogue; id: string }) {
  const table = useTable(catalogue, id);
  return table ? <Bench catalogue={catalogue} table={table} id={id} /> : null;
}

function Bench({ catalogue, table, id }: { catalogue: Catalogue; table: Table; id: string }) {
  const [{ play, change }, isOwn] = [table, id === OWN_TABLE];
  useShare("the whole situation, with any script and dice", () => writeLink("table", play));
  const { setup } = play;
  const { script } = setup;
  const ruleset = catalogue.rulesets.find(({ id }) => id === setup.ruleset);
  const { answer, fault, busy } = useAnswer({ ask: "form", setup });
  const isStale = busy && (answer?.ruleset !== setup.ruleset || answer.name !== setup.procedure);
  const form = isStale || fault ? undefined : answer;
  // The script follows its draft, which may have been broken since it came here.
  const check = useAnswer(script && { ask: "check", script, houses: setup.houses, own: setup.own });
  const edit = async (script: Script) => {
    const go = onward();
    if (play.draft !== undefined && (await drafts.get(play.draft))) pickDraft(play.draft);
    else await table.follow(await openDraft({ setup, dice: null }, script));
    go("workshop");
  };
  const makeMine = async () => {
    const go = onward();
    await adopt(play);
    go("table");
  };

  return (
    <main class="bench">
      <div class="setup">
        {!isOwn && (
          <div class="notice guest row">
            <p>This setup came from a link or a backup. Yours is as you left it.</p>
            <a class="quiet" href={href("table")}>
              Back to mine
            </a>
            <button type="button" class="quiet" onClick={() => void makeMine()}>
              Make it mine
            </button>
          </div>
        )}
        <div class="pickers">
          <label>
            Ruleset
            <RulesetSelect catalogue={catalogue} value={setup.ruleset} onPick={table.pickRuleset} />
          </label>
          <label>
            Procedure
            <Select
              label="Procedure"
              value={setup.procedure}
              options={procedures(catalogue, setup.ruleset, answer).map(([name, mark]) => [name, title(name) + mark])}
              onPick={table.pickProcedure}
            />
          </label>
          <p class="aside">{form?.about}</p>
        </div>
        {script && (
          <div class="card row own-rule">
            <span>
              With <Mark label="house">{script.name}</Mark>
            </span>
            <button type="button" class="quiet" onClick={() => void edit(script)}>
              Edit
            </button>
            <button
              type="button"
              class="quiet"
              onClick={() =>
                table.discard(
                  { ...play, setup: without(script.name, { ...setup, script: null }, form) },
                  `“${script.name}” is no longer in force.`,
                )
              }
            >
              Remove
            </button>
          </div>
        )}
        {script && check.fault && !check.busy && !fault && (
          <section aria-label="Check">
            <Faults fault={{ ...check.fault, message: `“${script.name}” fails its check: ${check.fault.message}` }} />
          </section>
        )}
        {fault && (
          <div class="card" aria-busy={busy}>
            <Faults fault={fault} />
            <button type="button" onClick={table.startAfresh}>
              Start afresh
            </button>
          </div>
        )}
        <Situation catalogue={catalogue} form={form} busy={busy} play={play} onChange={change} />
        <a class="quiet start" href={href("workshop", "sheet", ...(isOwn ? [] : [id]))}>
          Reference sheet for these rules ›
        </a>
        <p class="aside credit">{ruleset?.credit}</p>
      </div>
      <Results key={`${setup.ruleset}/${setup.procedure}`} play={play} form={form} delayMs={30} onChange={change} />
    </main>
  );
}
