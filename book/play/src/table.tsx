// The tab for use during a game.

import { procedures, without } from "./bench/procedures";
import { Results } from "./bench/results";
import { Situation } from "./bench/situation";
import { Faults, Mark, Select } from "./controls";
import type { Catalogue } from "./engine/protocol";
import { useAnswer } from "./engine/use-answer";
import type { Play } from "./state/setup";
import type { Table } from "./state/table";
import { title } from "./words";

interface Props {
  catalogue: Catalogue;
  table: Table;
  onEdit: (play: Play) => void;
}

export function AtTheTable({ catalogue, table, onEdit }: Props) {
  const { play, change } = table;
  const { setup } = play;
  const { script } = setup;
  const ruleset = catalogue.rulesets.find(({ id }) => id === setup.ruleset);
  const { answer, fault, busy } = useAnswer({ ask: "form", setup });
  const isStale = busy && (answer?.ruleset !== setup.ruleset || answer.name !== setup.procedure);
  const form = isStale || fault ? undefined : answer;

  return (
    <main class="bench">
      <div class="setup">
        <div class="pickers">
          <label>
            Ruleset
            <Select
              label="Ruleset"
              value={setup.ruleset}
              options={catalogue.rulesets.map(({ id, title }) => [id, title])}
              onPick={table.pickRuleset}
            />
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
            <button type="button" class="quiet" onClick={() => onEdit(play)}>
              Edit
            </button>
            <button
              type="button"
              class="quiet"
              onClick={() => change({ setup: without(script.name, { ...setup, script: null }, form), dice: null })}
            >
              Remove
            </button>
          </div>
        )}
        {fault && (
          <div class="card" aria-busy={busy}>
            <Faults fault={fault} />
            <button type="button" onClick={table.startAfresh}>
              Start afresh
            </button>
          </div>
        )}
        <Situation catalogue={catalogue} form={form} play={play} onChange={change} />
        <p class="aside credit">{ruleset?.credit}</p>
      </div>
      <Results
        key={`${setup.ruleset}/${setup.procedure}`}
        play={play}
        form={form}
        delayMs={30}
        onDice={(dice) => change({ setup, dice })}
      />
    </main>
  );
}
