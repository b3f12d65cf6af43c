// The command that does on the command line what the page is doing.

import type { Form } from "../engine/protocol";
import { type Own, type Play, fileName, isRuleset } from "../state/setup";

export function command({ setup, dice }: Play, form: Form): string {
  const script = setup.script ? [fileName(setup.script)] : [];
  const terms = Object.entries(setup.terms ?? {}).flatMap(([name, typed]) =>
    typed.trim() ? [`--${name === "test" ? "of" : name}`, typed.trim()] : [],
  );
  const inputs = setup.inputs.filter(([name, typed]) => typed.trim() && !form.unused.includes(name));
  const amendments = [
    ...setup.rulings.flatMap((pair) => ["--ruling", pair.join("=")]),
    ...setup.houses.flatMap((house) => ["--house", house]),
    ...(setup.own ?? []).flatMap(option),
    ...script.flatMap((house) => ["--house", house]),
  ];
  const faces = dice && "faces" in dice ? dice.faces.trim().replace(/[\s,;]+/g, ",") : "";
  const words = [
    "linstock",
    dice ? "roll" : "odds",
    ...(setup.line !== undefined ? [setup.line.trim()] : form.is_script ? script : [form.ruleset, form.name]),
    ...inputs.map((pair) => pair.join("=")),
    ...(form.is_script ? [] : amendments),
    ...(!dice
      ? terms
      : "seed" in dice && !dice.choices
        ? ["--seed", dice.seed]
        : faces
          ? ["--dice", faces]
          : ["--ask"]),
  ];
  return words.map(quoted).join(" ");
}

function option(own: Own): string[] {
  if (own.kind === "folder") return [isRuleset(own) ? "--load" : "--house", `./${own.name}`];
  return own.kind === "house" ? ["--house", fileName(own)] : ["--table", `${own.name}.yaml`];
}

function quoted(word: string): string {
  return /^[\w=:+,./-]+$/.test(word) ? word : `'${word.replaceAll("'", String.raw`'\''`)}'`;
}
