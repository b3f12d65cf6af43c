// A change shows before it is stored, and a page that closes cannot wait for the database.
// So it leaves such changes in localStorage, which needs no waiting, and the next visit stores them.

import * as v from "valibot";

import { kinds } from "./kind";
import { trouble } from "./rows";
import { leftInStorage, setSetting } from "./settings";

const UNWRITTEN = "unwritten.";
const Unwritten = v.object({ kind: v.string(), id: v.string(), value: v.unknown(), at: v.number() });

let left: string[] = [];

addEventListener("pagehide", () => {
  for (const [kind, things] of kinds) {
    for (const { id, value } of things.unwritten()) {
      const key = `${UNWRITTEN}${kind}.${id}`;
      setSetting(key, { kind, id, value, at: Date.now() } satisfies v.InferOutput<typeof Unwritten>);
      left.push(key);
    }
  }
});
// A page that Back has woken goes on with its own writes.
addEventListener("pageshow", () => {
  for (const key of left) setSetting(key, undefined);
  left = [];
});

/** Stores what pages that have closed had no time to. */
export async function bringInUnwritten(): Promise<void> {
  for (const [key, thing] of leftInStorage(UNWRITTEN)) {
    if (v.is(Unwritten, thing)) await kinds.get(thing.kind)?.catchUp(thing.id, thing.value, thing.at);
    if (!trouble.value) setSetting(key, undefined);
  }
}
