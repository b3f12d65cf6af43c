// Where the user is: `#SCREEN/PART/PART`. A hash with an `=` in it is not a route but a link, which brings something.

import type { FunctionComponent } from "preact";

import type { Catalogue } from "../engine/protocol";
import { Signal } from "../signal";

export interface ScreenProps {
  catalogue: Catalogue;
  /** The parts of the route after the screen's name. */
  path: string[];
}

export interface Screen {
  /** The first part of its routes. */
  name: string;
  label: string;
  View: FunctionComponent<ScreenProps>;
  /** Takes in a link, and gives the route that shows it, or nothing if it is not this screen's. Throws if it is damaged. */
  receive?: (link: URLSearchParams) => Promise<string[] | undefined>;
}

/** Undefined until the first address has been followed. */
export const route = new Signal<string[] | undefined>(undefined);

export function href(...parts: string[]): string {
  return `#${parts.map(encodeURIComponent).join("/")}`;
}

/** Goes to a route, as a tap on a link to it would. */
export function go(...parts: string[]): void {
  location.hash = href(...parts);
}

/** For work that takes a while: call it first, and end with what it gives, which leaves alone a user who has moved on. */
export function onward(move = go): typeof go {
  const from = location.hash;
  return (...parts) => {
    if (location.hash === from) move(...parts);
  };
}

/** Goes to a route in place of the present one, so that Back skips it. */
export function redirect(...parts: string[]): void {
  history.replaceState(null, "", href(...parts));
  route.set(parts);
}

/** Shows what the address names. Tells whether it could. */
export async function follow(screens: Screen[]): Promise<boolean> {
  const [hash, show] = [location.hash.slice(1), onward(redirect)];
  try {
    if (!hash.includes("=")) {
      const parts = hash ? hash.split("/").map(decodeURIComponent) : [];
      if (hash && !screens.some(({ name }) => name === parts[0])) return false;
      route.set(parts);
      return true;
    }
    for (const { receive } of screens) {
      const parts = await receive?.(new URLSearchParams(hash));
      if (!parts) continue;
      // A link is used up, so that a reload keeps what has been changed since.
      show(...parts);
      return true;
    }
    return false;
  } catch {
    return false;
  } finally {
    if (!route.value) route.set([]);
  }
}
