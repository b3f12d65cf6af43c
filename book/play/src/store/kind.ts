// The store of everything that a user makes: one record for each thing, of kinds that any module can declare.
//
//   const scenarios = new Kind({ name: "scenario", noun: "scenario", schema: Scenario, label: ({ name }) => ({ name }) });
//
// A kind that is declared is listed under Saved, and is in the backup. `hooks.ts` shows one in a component.

import * as v from "valibot";

import { offerUndo } from "../shell/notices";
import { Signal } from "../signal";
import type { Entry, Label, Row } from "./database";
import { changes, entries, row, write } from "./rows";

export interface Declaration<T> {
  /** Part of every record's key and of the backup file, so it must never change. */
  name: string;
  /** What a player calls one, and several if that is not the same with an s. */
  noun: string;
  nouns?: string;
  /** Reads what is stored, which must be JSON. It must go on reading whatever an earlier version wrote. */
  schema: v.GenericSchema<unknown, T>;
  label: (value: T) => Label;
  /** The route of the screen that opens one. */
  route?: (id: string) => string[];
}

/** A thing as this tab knows it. Its value is undefined while it is being read, and if there is no such thing. */
export interface Kept<T> {
  value?: T;
  loading: boolean;
  /** Whether the value has yet to be stored. */
  isAhead?: boolean;
}

/** Every kind that has been declared. */
export const kinds = new Map<string, Pick<Kind<unknown>, "name" | "noun" | "nouns" | "route" | Managed>>();
type Managed = "merge" | "remove" | "recover" | "erase" | "unwritten" | "catchUp";

/** Ids sort by age. */
export function newId(): string {
  return `${Date.now()}.${Math.random().toString(36).slice(2, 8)}`;
}

export class Kind<T> {
  readonly name: string;
  readonly noun: string;
  readonly nouns: string;
  readonly route?: (id: string) => string[];
  private readonly watched = new Map<string, { signal: Signal<Kept<T>>; writes: number }>();

  constructor(private readonly declared: Declaration<T>) {
    ({ name: this.name, noun: this.noun, nouns: this.nouns = `${declared.noun}s`, route: this.route } = declared);
    if (kinds.has(this.name)) throw new Error(`the kind ${this.name} is declared twice`);
    kinds.set(this.name, this);
    changes.listen(() => {
      const { kind = this.name, id, isOurs } = changes.value;
      if (kind === this.name && !isOurs) for (const one of id ? [id] : this.watched.keys()) void this.refresh(one);
    });
  }

  /** The label of each, in the order of their ids. It reads no values. */
  async list(): Promise<Entry[]> {
    return (await entries(this.name)).filter(({ binned }) => !binned).sort((a, b) => (a.id < b.id ? -1 : 1));
  }

  async get(id: string): Promise<T | undefined> {
    return this.read(await row(this.name, id));
  }

  /** Every value, which suits only kinds whose values are small. */
  async all(): Promise<{ id: string; value: T }[]> {
    const found = await Promise.all((await this.list()).map(async ({ id }) => ({ id, value: await this.get(id) })));
    return found.flatMap(({ id, value }) => (value === undefined ? [] : { id, value }));
  }

  /** Keeps a new thing, and gives its id. */
  async add(value: T): Promise<string> {
    const id = newId();
    await this.update(id, () => value);
    return id;
  }

  /**
   * Changes a thing as it now is in storage, whatever another tab has done to it, and gives what is then kept.
   * Returning the value given, or undefined, changes nothing. Components show the change at once, so `change` is called
   * more than once, and must do nothing else. A failure to store is shown to the user, and the value stays in memory.
   */
  update(id: string, change: (value: T | undefined) => T | undefined): Promise<T | undefined> {
    const signal = this.watched.get(id)?.signal;
    if (signal && !signal.value.loading) {
      signal.set({ value: change(signal.value.value) ?? signal.value.value, loading: false, isAhead: true });
    }
    return this.rewrite(id, (old, value) => {
      const next = change(value);
      if (next === undefined || next === value) return [];
      // What is there but cannot be read, or has been deleted, is not written over.
      return [...(old && value === undefined ? [binned(old, newId())] : []), this.row(id, next)];
    });
  }

  /** Puts a value in the place of another, and offers to undo that with these words. */
  async replace(id: string, value: T, words: string): Promise<void> {
    const aside = newId();
    await this.rewrite(id, (old) => [...(old ? [binned(old, aside)] : []), this.row(id, value)]);
    const old = await row(this.name, aside);
    if (!old) return;
    offerUndo(words, async () => {
      const back = { ...old, entry: { ...old.entry, id, binned: undefined } };
      await this.rewrite(id, (now) => [...(now ? [binned(now, aside)] : []), back]);
    });
  }

  /** Deletes a thing, and offers to undo that. It can also be brought back later, under Saved. */
  async remove(id: string): Promise<void> {
    const name = (await row(this.name, id))?.entry.name;
    if (name === undefined) return;
    await this.rewrite(id, (old) => (old ? [binned(old, id)] : []));
    offerUndo(`Deleted the ${this.noun} “${name}”.`, () => this.recover(id));
  }

  async recover(id: string): Promise<void> {
    await this.rewrite(id, (old) => (old ? [{ ...old, entry: { ...old.entry, binned: undefined } }] : []));
  }

  /** Deletes a thing for good. */
  async erase(id: string): Promise<void> {
    await this.rewrite(id, () => null);
  }

  /** Takes in a thing from elsewhere. If its id is taken by something different, both are kept. */
  async merge(id: string, stored: unknown): Promise<"added" | "copied" | "known" | "unreadable"> {
    const parsed = v.safeParse(this.declared.schema, stored);
    if (!parsed.success) return "unreadable";
    const [value, text] = [parsed.output, JSON.stringify(parsed.output)];
    // A copy's id follows from the original's, so that taking the same thing in twice adds nothing.
    for (let copy = 0; ; copy++) {
      const seen = { isFree: false };
      const kept = await this.update(copy ? `${id}~${copy}` : id, (old) => {
        seen.isFree = old === undefined;
        return old ?? value;
      });
      if (seen.isFree) return copy ? "copied" : "added";
      if (JSON.stringify(kept) === text) return "known";
    }
  }

  /** The things that are on show with a change that has yet to be stored. */
  unwritten(): { id: string; value: T }[] {
    return [...this.watched].flatMap(([id, { signal }]) => {
      const { value, isAhead } = signal.value;
      return isAhead && value !== undefined ? { id, value } : [];
    });
  }

  /** Stores what was unwritten at some time. If the thing has been changed since, both are kept. */
  async catchUp(id: string, unwritten: unknown, at: number): Promise<void> {
    const [parsed, entry] = [v.safeParse(this.declared.schema, unwritten), (await row(this.name, id))?.entry];
    if (entry && entry.changed > at) await this.merge(id, unwritten);
    else if (parsed.success && !entry?.binned) await this.update(id, () => parsed.output);
  }

  /** A thing, kept up to date with this tab's changes and with those of others. */
  watch(id: string): Signal<Kept<T>> {
    const known = this.watched.get(id);
    if (known) return known.signal;
    const signal = new Signal<Kept<T>>({ loading: true });
    this.watched.set(id, { signal, writes: 0 });
    void this.refresh(id);
    return signal;
  }

  private async refresh(id: string): Promise<void> {
    const watched = this.watched.get(id);
    if (!watched) return;
    const { writes } = watched;
    const value = await this.get(id);
    if (watched.writes === writes) watched.signal.set({ value, loading: false });
  }

  private async rewrite(id: string, change: (old?: Row, value?: T) => Row[] | null): Promise<T | undefined> {
    const watched = this.watched.get(id);
    const turn = watched && ++watched.writes;
    const kept: { value?: T } = {};
    await write(this.name, id, (old) => {
      const rows = change(old, this.read(old));
      kept.value = rows ? this.read(rows.find(({ entry }) => entry.id === id) ?? old) : undefined;
      return rows;
    });
    // A later change is on show already, and must not be taken back for a moment.
    if (watched && watched.writes === turn) watched.signal.set({ value: kept.value, loading: false });
    return kept.value;
  }

  private read(row: Row | undefined): T | undefined {
    const parsed = row && !row.entry.binned ? v.safeParse(this.declared.schema, row.value) : undefined;
    return parsed?.success ? parsed.output : undefined;
  }

  private row(id: string, value: T): Row {
    const label = this.declared.label(value);
    const name = id.includes("~") ? `${label.name} (copy)` : label.name;
    return { entry: { ...label, name, kind: this.name, id, changed: Date.now() }, value };
  }
}

function binned({ entry, value }: Row, id: string): Row {
  return { entry: { ...entry, id, binned: entry.binned ?? Date.now() }, value };
}
