// The user's edited tables, and each ruleset's to start from.
//
//   #workshop/tables/ID                  one of the user's
//   #workshop/tables/ID/RULESET/TABLE    the same, or the printed table until a cell of it is changed

import { useState } from "preact/hooks";
import * as v from "valibot";

import { Faults, RulesetSelect } from "../controls";
import { askOnce } from "../engine/client";
import { type Catalogue, type Fault, ownFault } from "../engine/protocol";
import { useAnswer } from "../engine/use-answer";
import { MOST_FILE_BYTES, openFile, upload } from "../files";
import { type ScreenProps, go, onward } from "../shell/route";
import { keep, ownRulesets, ownTables } from "../state/own";
import { plainName } from "../state/setup";
import { newId } from "../store/kind";
import { setSetting, setting } from "../store/settings";
import { KeptList } from "../workshop/kept-list";
import { TableEditor } from "./table-editor";

const RULESET = "tables-of";

export function Tables({ catalogue, path: [id, ruleset, table] }: ScreenProps) {
  if (id === undefined) return <Choosing catalogue={catalogue} />;
  return (
    <TableEditor key={id} catalogue={catalogue} id={id} start={ruleset && table ? { ruleset, table } : undefined} />
  );
}

function Choosing({ catalogue }: { catalogue: Catalogue }) {
  const [picked, setPicked] = useState(() => setting(RULESET, v.string()));
  const [unopened, setUnopened] = useState<Fault>();
  const { id: ruleset = "", folder } =
    catalogue.rulesets.find(({ id }) => id === picked) ?? catalogue.rulesets[0] ?? {};
  const rules = { rulings: [], houses: [], own: folder ? [folder] : [] };
  const { answer, fault, busy } = useAnswer({ ask: "outline", ruleset, rules });
  const pick = (id: string) => {
    setSetting(RULESET, id);
    setPicked(id);
  };
  const open = async () => {
    const file = await openFile();
    if (!file) return;
    if (file.size > MOST_FILE_BYTES) {
      setUnopened(ownFault(`${file.name} is not a table`, "a table is a small YAML file, or a spreadsheet"));
      return;
    }
    const [own, show] = [ownRulesets(catalogue), onward()];
    const { answer, fault } = await askOnce({ ask: "open_table", file: await upload(file.name, file), own });
    if (fault) {
      setUnopened(fault);
      return;
    }
    const name = plainName(file.name.replace(/\.\w+(\.txt)?$/i, ""), "table");
    show(
      "workshop",
      "tables",
      await keep({ kind: "table", name, ruleset: answer[0], table: answer[1], text: answer[2], edits: [] }),
    );
  };
  return (
    <main class="bench choosing">
      <section class="card" aria-label="Your tables">
        <header>
          <h2>Your tables</h2>
          <button type="button" class="quiet" onClick={() => void open()}>
            Open a file
          </button>
        </header>
        {unopened && <Faults fault={unopened} />}
        <KeptList kind={ownTables} none="Open a printed table and change a cell. It is then kept here as your own." />
      </section>
      <section class="card" aria-label="Printed tables">
        <header>
          <h2>Printed tables</h2>
        </header>
        <RulesetSelect catalogue={catalogue} value={ruleset} onPick={pick} />
        {fault && <Faults fault={fault} />}
        <ul class="things" aria-busy={busy}>
          {!fault &&
            answer?.tables.map(([name, title]) => (
              <li class="row" key={name}>
                <button
                  type="button"
                  class="link"
                  onClick={() => go("workshop", "tables", newId(), answer.ruleset, name)}
                >
                  {title}
                </button>
              </li>
            ))}
        </ul>
      </section>
    </main>
  );
}
