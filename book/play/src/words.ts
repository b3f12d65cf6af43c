// The engine's names and values, as players say them.

import type { Value } from "./engine/protocol";

/** `open_order` and `open-order` are "open order". The sides `a` and `b` are "A" and "B". */
export function spaced(name: string): string {
  return name.replace(/^[ab](?=[-_]|$)/, capitalised).replace(/(?<=\p{L})[-_](?=\p{L})/gu, " ");
}

export function capitalised(words: string): string {
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** `a_bases_lost` is "A: bases lost". */
export function title(name: string): string {
  return capitalised(spaced(name.replace(/^([ab])_/, (_, side: string) => `${side.toUpperCase()}: `)));
}

export function spoken(value: Value): string {
  if (value === null) return "nothing";
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value !== "object") return String(value);
  const items = Array.isArray(value)
    ? value.map(spoken)
    : Object.entries(value).map(([name, entry]) => `${spaced(name)} ${spoken(entry)}`);
  return items.join(", ") || "none";
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** A moment, as "at 14:05" if it is today, and otherwise as "on 3 Mar 2027". */
export function when(time: number): string {
  const date = new Date(time);
  return date.toDateString() === new Date().toDateString()
    ? `at ${date.toLocaleTimeString(undefined, { timeStyle: "short" })}`
    : `on ${date.toLocaleDateString(undefined, { dateStyle: "medium" })}`;
}
