// The store in a component. Both hooks follow the changes of this tab and of others.

import { useEffect, useState } from "preact/hooks";

import { Signal, useSignal } from "../signal";
import type { Entry } from "./database";
import type { Kept, Kind } from "./kind";
import { changes } from "./rows";

const NOTHING = new Signal<Kept<never>>({ loading: false });

/** One thing, or none if there is no id. */
export function useKept<T>(kind: Kind<T>, id: string | undefined): Kept<T> {
  return useSignal<Kept<T>>(id === undefined ? NOTHING : kind.watch(id));
}

/** The label of each thing of a kind, or undefined until they have been read. */
export function useList<T>(kind: Kind<T>): Entry[] | undefined {
  return useStored(() => kind.list(), kind.name);
}

/** What `read` gives, read again after each change to things of this kind, or of any. */
export function useStored<T>(read: () => Promise<T>, kind?: string): T | undefined {
  const [found, setFound] = useState<T>();
  useEffect(() => {
    let latest = 0;
    const load = async () => {
      const turn = ++latest;
      const found = await read();
      if (turn === latest) setFound(found);
    };
    void load();
    const stop = changes.listen(() => {
      if (!kind || (changes.value.kind ?? kind) === kind) void load();
    });
    return () => {
      latest++;
      stop();
    };
  }, [kind]);
  return found;
}
