// The procedures that can be picked, which house rules add to.

import type { Catalogue, Form } from "../engine/protocol";
import type { Setup } from "../state/setup";

/** Each procedure of a ruleset, with what follows its name in a menu. The form knows those that house rules add. */
export function procedures(
  { rulesets }: Catalogue,
  id: string,
  form: Form | undefined,
): [name: string, mark: string][] {
  if (form?.ruleset === id) {
    return form.procedures.map(({ name, added_by }) => [name, added_by === null ? "" : " (house rule)"]);
  }
  return rulesets.find((ruleset) => ruleset.id === id)?.procedures.map((name) => [name, ""]) ?? [];
}

/** The setup once a house rule is switched off. If the procedure went with it, the ruleset's first takes its place. */
export function without(house: string, setup: Setup, form: Form | undefined): Setup {
  const first = form?.procedures[0]?.name;
  return form?.added_by === house && first !== undefined ? { ...setup, procedure: first, inputs: [] } : setup;
}
