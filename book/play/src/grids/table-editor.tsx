// One table of the user's: its grid, and the odds before and after.

import { useState } from "preact/hooks";

import { procedures } from "../bench/procedures";
import { Inputs } from "../bench/inputs";
import { Results } from "../bench/results";
import { Faults, Mark, Select } from "../controls";
import type { Gridded } from "../engine/generated";
import type { Catalogue } from "../engine/protocol";
import { useAnswer } from "../engine/use-answer";
import { saveFile, saveSpreadsheet } from "../files";
import { href, onward } from "../shell/route";
import { useShare } from "../shell/share";
import { writeLink } from "../state/link";
import { followed, freeName, ownTables } from "../state/own";
import { type Own, type OwnTable, Play, freshPlay, plainName } from "../state/setup";
import { putInForce } from "../state/table";
import { useKept, useList } from "../store/hooks";
import { setSetting, setting } from "../store/settings";
import { counted, title } from "../words";
import { Grid } from "./grid";

const DELAY_MS = 120;

interface Props {
  catalogue: Catalogue;
  id: string;
  /** The printed table that it starts as, if it may not have been kept yet. */
  start?: { ruleset: string; table: string };
}

export function TableEditor({ catalogue, id, start }: Props) {
  const [{ value, loading }, others] = [useKept(ownTables, id), useList(ownTables)];
  if (loading || !others) return null;
  const table = value ?? (start && { name: freeName(`my-${start.table}`, others), ...start, text: null, edits: [] });
  return (
    <main class="bench">
      {table ? (
        <Editing catalogue={catalogue} id={id} table={table} isKept={value !== undefined} />
      ) : (
        <p class="notice fault">There is no such table on this device.</p>
      )}
    </main>
  );
}

function Editing({ catalogue, id, table, isKept }: Omit<Props, "start"> & { table: OwnTable; isKept: boolean }) {
  const folder = catalogue.rulesets.find(({ id }) => id === table.ruleset)?.folder;
  const { answer: grid, fault, busy } = useAnswer({ ask: "grid", table, own: folder ? [folder] : [] });
  const own: Own = { kind: "table", id, ...table };
  const [play, setPlay] = useTrial(catalogue, own, grid);
  const heard = useAnswer(grid ? { ask: "form", setup: play.setup } : null, DELAY_MS);
  const form = heard.answer?.name === play.setup.procedure ? heard.answer : undefined;
  useShare("the table, with its situation and dice", () => writeLink("table", play));

  const change = (how: (old: OwnTable) => OwnTable) => void ownTables.update(id, (old) => how(old ?? table));
  const edit = (row: string, column: string, typed: string | undefined) =>
    change((old) => {
      const others = old.edits.filter(([one, other]) => one !== row || other !== column);
      return { ...old, edits: typed === undefined ? others : [...others, [row, column, typed]] };
    });
  const rename = () => {
    const name = prompt("Name this table", table.name)?.trim();
    if (name) change((old) => ({ ...old, name: plainName(name, old.name) }));
  };
  const restore = () => ownTables.replace(id, { ...table, text: null, edits: [] }, "The table is as printed again.");
  const use = async () => {
    const go = onward();
    await putInForce(own, [play.setup]);
    go("table");
  };
  const yaml = busy || fault ? null : (grid?.yaml ?? null);
  const changed = grid?.rows.flatMap(([, cells]) => cells).filter(({ is_changed }) => is_changed).length ?? 0;
  const isAsPrinted = table.text === null && table.edits.length === 0;

  return (
    <>
      <div class="setup">
        <div class="row trail">
          <a class="quiet" href={href("workshop", "tables")}>
            ‹ All tables
          </a>
          {isKept && (
            <>
              <span>
                Kept as <Mark label="house">{table.name}</Mark>
              </span>
              <button type="button" class="quiet" onClick={rename}>
                Rename
              </button>
            </>
          )}
        </div>
        <section class="card charted" aria-label="Table">
          <div>
            <h2>{grid?.title ?? title(table.table)}</h2>
            <p class="aside">
              {grid && grid.label !== "printed" && <Mark label={grid.label}>{grid.label}</Mark>}
              {[grid?.note, grid?.blank && `An empty cell means: ${grid.blank}.`].filter(Boolean).join(" ")}
            </p>
          </div>
          {fault ? <Faults fault={fault} /> : grid && <Grid grid={grid} edits={table.edits} onEdit={edit} />}
          <div class="row trail">
            <span class="aside" role="status">
              {changed > 0 ? `${counted(changed, "cell")} changed.` : "Tap a cell to change it."}
            </span>
            {!isAsPrinted && (
              <button type="button" class="quiet" onClick={() => void restore()}>
                Back to the printed table
              </button>
            )}
          </div>
          <div class="row actions">
            <button type="button" disabled={yaml === null || isAsPrinted} onClick={() => void use()}>
              Use at the table
            </button>
            <button
              type="button"
              disabled={yaml === null}
              onClick={() => yaml !== null && saveFile({ name: `${table.name}.yaml`, text: yaml })}
            >
              Save as a file
            </button>
            <button
              type="button"
              disabled={yaml === null}
              onClick={() => grid?.csv && saveSpreadsheet(table.name, grid.csv)}
            >
              Save for a spreadsheet
            </button>
          </div>
        </section>
        {grid && (
          <details class="card" open>
            <summary>
              <h2>Situation</h2>
            </summary>
            <label class="inline">
              Try it on
              <Select
                label="Try it on"
                value={play.setup.procedure}
                options={procedures(catalogue, table.ruleset, undefined).map(([name]) => [name, title(name)])}
                onPick={(procedure) =>
                  setPlay({ setup: { ...play.setup, procedure, inputs: [], terms: undefined }, dice: null })
                }
              />
            </label>
            {!grid.readers.includes(play.setup.procedure) && (
              <p class="notice warning unread">
                No trial roll of this procedure read the table, so its odds may not change. The table may be for{" "}
                {grid.readers.length > 0 ? grid.readers.map(title).join(", ") : "rare cases, battles or comparing"}.
              </p>
            )}
            {form && (
              <Inputs
                form={form}
                busy={heard.busy}
                inputs={play.setup.inputs}
                onChange={(inputs) =>
                  setPlay({
                    setup: { ...play.setup, inputs },
                    dice: play.dice && "faces" in play.dice ? play.dice : null,
                  })
                }
              />
            )}
          </details>
        )}
      </div>
      {grid && <Results key={play.setup.procedure} play={play} form={form} delayMs={DELAY_MS} onChange={setPlay} />}
    </>
  );
}

/** The situation that a table is tried in. At first it is that of a procedure which reads the table. */
function useTrial(catalogue: Catalogue, own: Own & OwnTable, grid: Gridded | undefined): [Play, (play: Play) => void] {
  const key = `trial.${own.ruleset}/${own.table}`;
  const [tried, setTried] = useState(() => setting(key, Play));
  const first = grid?.readers[0] ?? catalogue.rulesets.find(({ id }) => id === own.ruleset)?.procedures[0] ?? "";
  const { setup, dice } = tried ?? freshPlay({ ruleset: own.ruleset, procedure: first });
  const ruled = followed(setup, catalogue);
  const change = (play: Play) => {
    const bare = { ...play, setup: { ...play.setup, own: undefined } };
    setSetting(key, bare);
    setTried(bare);
  };
  return [{ setup: { ...ruled, own: [...(ruled.own ?? []), own] }, dice }, change];
}
