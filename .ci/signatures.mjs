// Fails if a public function, field, constant or alias has changed its type, which cargo-semver-checks lets pass.
// Usage: node .ci/signatures.mjs OLD NEW, where each is a folder of rustdoc's JSON.

import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";

/** The types of a crate's public items, by name. Items in different modules may share a name. */
function signatures(file) {
  const { index, paths } = JSON.parse(readFileSync(file, "utf8"));
  const found = new Map();

  // A type is known by its last name, so that it may move between private modules. Parameters may be renamed.
  const plainly = (key, value) => {
    if (key === "sig") return [value.inputs.map(([, type]) => type), value.output];
    return value?.path === undefined ? value : [paths[value.id]?.path.at(-1) ?? value.path, value.args];
  };
  const visit = (id, owner) => {
    const item = index[id];
    // Variants, their fields and the items of traits have the default visibility.
    if (!["public", "default"].includes(item?.visibility) || JSON.stringify(item.attrs).includes("doc(hidden)")) return;
    const [[kind, inner]] = Object.entries(item.inner);
    if (kind === "impl" && inner.trait) return;
    const name = [owner, item.name].filter(Boolean).join("::");
    const type = kind === "struct_field" ? inner : inner.sig ? { sig: inner.sig, generics: inner.generics } : inner.type;
    if (type) found.set(name, [...(found.get(name) ?? []), JSON.stringify(type, plainly)]);
    const fields = inner.kind?.tuple ?? (inner.kind?.plain ?? inner.kind?.struct)?.fields;
    for (const part of [fields, inner.variants, inner.impls, inner.items].flat()) visit(part, name);
  };
  for (const { inner } of Object.values(index)) {
    for (const id of inner.module?.items ?? []) if (!index[id]?.inner.module) visit(id, "");
  }
  return found;
}

const [before, after] = process.argv.slice(2);
let compared = 0;
for (const file of readdirSync(before).filter((file) => file.endsWith(".json"))) {
  const now = signatures(join(after, file));
  for (const [name, types] of signatures(join(before, file))) {
    compared += 1;
    if (types.every((type) => now.get(name)?.includes(type))) continue;
    console.error(`error: ${file.replace(".json", "")}: ${name} ${now.has(name) ? "has changed its type" : "is gone"}`);
    process.exitCode = 1;
  }
}
if (compared === 0) throw new Error(`${before} has no public items`);
console.log(`Compared the types of ${compared} public items.`);
