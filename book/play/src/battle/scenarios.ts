// The user's own scenarios, as the device keeps them.

import * as v from "valibot";

import { MOST_FILE_BYTES, readText } from "../files";
import { notify } from "../shell/notices";
import { onward } from "../shell/route";
import { Script, Setup } from "../state/setup";
import { Kind } from "../store/kind";

/** A scenario is its YAML and the name of its file. `setup` has the rules that it is played under. */
const Scenario = v.object({ ...Script.entries, title: v.optional(v.string()), setup: v.optional(Setup) });
export type Scenario = v.InferOutput<typeof Scenario>;

export const scenarios = new Kind({
  name: "scenario",
  noun: "scenario",
  schema: Scenario,
  label: ({ name, title }) => ({ name: title ?? name.replace(/\.ya?ml$/i, "") }),
  route: (id) => ["battles", "new", id],
});

/** Keeps a scenario beside the user's others, and goes to start it or to edit it. */
export async function keepScenario(scenario: Scenario, next: "new" | "edit", go = onward()): Promise<void> {
  go("battles", next, await scenarios.add(scenario));
}

export async function receiveScenario(file: File): Promise<void> {
  const go = onward();
  const text = await readText(file, MOST_FILE_BYTES);
  if (text === undefined)
    notify({ words: `${file.name} was not opened: it is too large, or not text.`, isFault: true });
  else await keepScenario({ name: file.name, text }, "new", go);
}
