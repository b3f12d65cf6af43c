// Choosing, starting, naming, saving and deleting drafts.

import { type Option, Select } from "../controls";
import type { Catalogue } from "../engine/protocol";
import { saveFile } from "../files";
import type { Drafts } from "../state/drafts";
import { type Script, fileName, freshPlay } from "../state/setup";
import firstHouse from "./first.house.rhai";
import firstScript from "./first.rhai";

export const FIRST_HOUSE: Script = { name: "smoke", text: firstHouse };
const FIRST_SCRIPT: Script = { name: "hits-and-saves", text: firstScript };

export function Shelf({ catalogue, drafts }: { catalogue: Catalogue; drafts: Drafts }) {
  const { key, play, script } = drafts.current;
  const starters = [FIRST_HOUSE, FIRST_SCRIPT, ...catalogue.houses];
  const starts: Option[] = [
    ["", "Start from…"],
    [FIRST_HOUSE.name, "A new house rule"],
    [FIRST_SCRIPT.name, "A new dice script"],
    ...catalogue.houses.map(({ name }): Option => [name, `A copy of ${name}`]),
  ];
  const start = (picked: string) => {
    const starter = starters.find(({ name }) => name === picked);
    if (starter) drafts.open(freshPlay({ script: { name: starter.name, text: starter.text } }));
  };
  const rename = () => {
    const name = prompt("Name this draft", script.name)?.trim();
    if (name) drafts.change({ ...play, setup: { ...play.setup, script: { ...script, name } } });
  };
  return (
    <div class="pickers">
      <label>
        Draft
        <Select label="Draft" value={key} options={drafts.all.map(({ id, name }) => [id, name])} onPick={drafts.pick} />
      </label>
      <label>
        New draft
        <Select label="New draft" value="" options={starts} onPick={start} />
      </label>
      <div class="row">
        <button type="button" class="quiet" onClick={rename}>
          Rename
        </button>
        <button type="button" class="quiet" onClick={() => saveFile({ name: fileName(script), text: script.text })}>
          Download
        </button>
        <button type="button" class="quiet" onClick={drafts.remove}>
          Delete
        </button>
      </div>
    </div>
  );
}
