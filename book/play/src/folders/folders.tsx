// The user's folders, and the ways to start or open one.
//
//   #workshop/folders/ID/PATH    a folder, with one of its files in the editor

import { useState } from "preact/hooks";

import { Faults } from "../controls";
import { askOnce } from "../engine/client";
import { type Catalogue, type Fault, type Origin, ownFault } from "../engine/protocol";
import { openFile, openFiles } from "../files";
import { type ScreenProps, onward } from "../shell/route";
import { folders, freeName, isAmended, rulesOf } from "../state/own";
import { plainName } from "../state/setup";
import { OWN_TABLE, useTable } from "../state/table";
import { KeptList } from "../workshop/kept-list";
import { fromDevice, keepFolder, unzipped } from "./archive";
import { FolderEditor } from "./folder-editor";

export function Folders({ catalogue, path: [id, file] }: ScreenProps) {
  return id === undefined ? (
    <Choosing catalogue={catalogue} />
  ) : (
    <FolderEditor key={id} catalogue={catalogue} id={id} path={file} />
  );
}

function Choosing({ catalogue }: { catalogue: Catalogue }) {
  const [unopened, setUnopened] = useState<Fault>();
  const attempt = async (name: string, open: () => Promise<string>) => {
    const go = onward();
    try {
      go("workshop", "folders", await open());
    } catch (error) {
      setUnopened(
        ownFault(`\`${name}\` could not be opened: ${error instanceof Error ? error.message : String(error)}`),
      );
    }
  };
  const openZip = async () => {
    const file = await openFile();
    if (file) await attempt(file.name, async () => keepFolder(await unzipped(file), file.name.replace(/\.zip$/i, "")));
  };
  const openFolder = async () => {
    const files = await openFiles({ folder: true });
    const name = files[0]?.webkitRelativePath.split("/")[0];
    if (name !== undefined) await attempt(name, async () => keepFolder(await fromDevice(files), name));
  };
  return (
    <main class="bench choosing">
      <section class="card charted" aria-label="Your folders">
        <h2>Your folders</h2>
        <KeptList kind={folders} none="A folder holds a club’s rules, or a whole ruleset, to play by and to share." />
        {unopened && <Faults fault={unopened} />}
        <div class="row actions">
          <button type="button" onClick={() => void openZip()}>
            Open a zip
          </button>
          <button type="button" onClick={() => void openFolder()}>
            Open a folder
          </button>
        </div>
      </section>
      <Starting catalogue={catalogue} />
    </main>
  );
}

function Starting({ catalogue }: { catalogue: Catalogue }) {
  const [typed, setTyped] = useState("");
  const [unmade, setUnmade] = useState<Fault>();
  const setup = useTable(catalogue, OWN_TABLE)?.play.setup;
  const inUse = catalogue.rulesets.find(({ id }) => id === setup?.ruleset)?.title;
  const start = async (usual: string, origin: (name: string) => Origin) => {
    const go = onward();
    const name = freeName(plainName(typed.toLowerCase(), usual), await folders.list());
    const { answer, fault } = await askOnce({ ask: "files", origin: origin(name) });
    if (fault) setUnmade(fault);
    else go("workshop", "folders", await folders.add({ name, files: answer }));
  };
  const choice = (label: string, about: string, onClick?: () => Promise<void>) => (
    <li class="row">
      <button type="button" class="link" disabled={!onClick} onClick={() => void onClick?.()}>
        {label}
        <small>{about}</small>
      </button>
    </li>
  );
  return (
    <section class="card charted" aria-label="Start a folder">
      <h2>Start a folder</h2>
      <label>
        Its name
        <input
          type="text"
          autocomplete="off"
          autocapitalize="off"
          placeholder="tuesday-club"
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
      </label>
      {unmade && <Faults fault={unmade} />}
      <ul class="things">
        {setup && isAmended(setup)
          ? choice("From the rules in use", `The house rules, tables and rulings at the table for ${inUse}.`, () =>
              start("my-club", () => ({ from: "in_force", ruleset: setup.ruleset, rules: rulesOf(setup) })),
            )
          : choice("From the rules in use", "First put a house rule, a table or a ruling in force at the table.")}
        {choice("A new club folder", "One house rule to start with. Add tables, rulings and scenarios.", () =>
          start("my-club", () => ({ from: "new_house_rule", name: "steady-aim" })),
        )}
        {choice("A new ruleset", "A small game to make your own: a script, a table, a roster and a scenario.", () =>
          start("my-rules", (name) => ({ from: "new_ruleset", name })),
        )}
      </ul>
    </section>
  );
}
