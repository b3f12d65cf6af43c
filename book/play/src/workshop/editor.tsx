// The editor of scripts and YAML. Its library takes a phone a while to set up, so that waits until it is wanted.

import { useLayoutEffect, useState } from "preact/hooks";

import type * as Library from "./code-mirror";

let loaded: typeof Library | undefined;

export function Editor(props: Library.Props) {
  const [library, setLibrary] = useState(loaded);
  useLayoutEffect(() => {
    if (!library) void import("./code-mirror").then((library) => setLibrary((loaded = library)));
  }, []);
  return library ? <library.CodeMirror {...props} /> : null;
}
