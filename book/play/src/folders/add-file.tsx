// Adding a file to a folder: a new one, a copy of something of the user's, or one from the device.

import { useState } from "preact/hooks";

import { scenarios } from "../battle/scenarios";
import { Select } from "../controls";
import { askOnce } from "../engine/client";
import type { Catalogue, Origin } from "../engine/protocol";
import { openFiles } from "../files";
import { notify } from "../shell/notices";
import { ownRulesets } from "../state/own";
import { type Folder, type Script, fileName, isRuleset, plainName } from "../state/setup";
import { useStored } from "../store/hooks";
import { capitalised } from "../words";
import { fromDevice, tellOfLeftOut } from "./archive";

const RULINGS = "# A line for each ruling, with the reading that the club plays, such as:\n# quarters: up\n";

type Way = [label: string, files: () => Script[] | Promise<Script[]>];

interface Props {
  catalogue: Catalogue;
  folder: Folder;
  onAdd: (files: Script[]) => void;
}

async function made(origin: Origin): Promise<Script[]> {
  const { answer, fault } = await askOnce({ ask: "files", origin });
  if (fault) throw new Error(fault.message);
  return answer;
}

export function AddFile({ catalogue, folder, onAdd }: Props) {
  const [picks, setPicks] = useState(0);
  const ownScenarios = useStored(() => scenarios.all(), scenarios.name) ?? [];
  const id = catalogue.held.find(({ own }) => own.name === folder.name && isRuleset(own))?.holding?.ruleset?.id;
  const fromTemplate = (within: string) => async () => {
    const files = await made({ from: "new_ruleset", name: id ?? folder.name });
    return files.filter(({ name }) => name.startsWith(within));
  };
  const picked = async () => {
    const found = await fromDevice(await openFiles({ multiple: true }));
    tellOfLeftOut(found);
    return found.files;
  };
  const forClub: Way[] = [
    ["A new house rule", () => made({ from: "new_house_rule", name: "new-rule" })],
    ["A list of rulings", () => [{ name: "rulings.yaml", text: RULINGS }]],
    ...catalogue.held.flatMap(({ own }): Way[] => {
      if (own.kind === "house") return [[`My house rule ${own.name}`, () => [{ name: fileName(own), text: own.text }]]];
      if (own.kind === "folder") return [];
      const rules = { rulings: [], houses: [], own: [...ownRulesets(catalogue), own] };
      return [[`My table ${own.name}`, () => made({ from: "in_force", ruleset: own.ruleset, rules })]];
    }),
    ...catalogue.houses.map((house): Way => [
      `A copy of ${house.name}`,
      () => [{ name: fileName(house), text: house.text }],
    ]),
  ];
  const forRuleset: Way[] = [
    ["A new table", fromTemplate("tables/")],
    ["A new scenario", fromTemplate("scenarios/")],
  ];
  const ways: Way[] = [
    ...ownScenarios.map(({ value: { name, text } }): Way => {
      const stem = plainName(name.replace(/\.ya?ml$/i, ""), "scenario");
      return [`My scenario ${stem}`, () => [{ name: `scenarios/${stem}.yaml`, text }]];
    }),
    ...(isRuleset(folder) ? forRuleset : forClub),
  ];
  const add = async (files?: Way[1]) => {
    setPicks(picks + 1);
    try {
      onAdd((await files?.()) ?? []);
    } catch (error) {
      notify({ words: `${capitalised(error instanceof Error ? error.message : String(error))}.`, isFault: true });
    }
  };
  return (
    <div class="row adding">
      <Select
        // It must go back to its first line whether or not anything is added.
        key={picks}
        label="Add a file"
        value=""
        options={[["", "Add a file…"], ...ways.map(([label], at): [string, string] => [String(at), label])]}
        onPick={(at) => void (at && add(ways[Number(at)]?.[1]))}
      />
      <button type="button" onClick={() => void add(picked)}>
        From this device
      </button>
    </div>
  );
}
