// The user's own scenarios, as the device keeps them.

import * as v from "valibot";

import { Kind } from "../store/kind";

/** A scenario is its YAML, and the name of its file. */
const Scenario = v.object({ name: v.string(), text: v.string() });

export const scenarios = new Kind({
  name: "scenario",
  noun: "scenario",
  schema: Scenario,
  label: ({ name }) => ({ name: name.replace(/\.ya?ml$/i, "") }),
  route: (id) => ["battles", "new", id],
});
