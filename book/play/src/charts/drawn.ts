// What the engine has drawn or laid out, as elements. It escapes whatever a user wrote, and the page's security policy
// would run no script in it.

import type { RefObject } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

export function parsed(markup: string, type: "image/svg+xml" | "text/html"): Document {
  return new DOMParser().parseFromString(markup, type);
}

/** An element's width, rounded down so that a small change asks for no new chart. It is 0 while out of sight. */
export function useWidth(element: RefObject<HTMLElement | null>): number {
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const watcher = new ResizeObserver(() => setWidth(Math.floor((element.current?.clientWidth ?? 0) / 10) * 10));
    if (element.current) watcher.observe(element.current);
    return () => watcher.disconnect();
  }, []);
  return width;
}
