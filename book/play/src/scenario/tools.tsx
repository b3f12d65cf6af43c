// The editor's tools for a map, and for its units and objectives.

import { Drawn } from "../battle/drawn";
import { Heading } from "../battle/panel";
import type { Board, Drafted } from "../engine/generated";
import type { Edit, Input } from "../engine/protocol";
import { title } from "../words";
import type { Draft } from "./draft";
import { Keys, Typed } from "./keys";

/** A place among a scenario's terrains, or among its features. */
export type Brush = { terrain: number } | { feature: number };

interface Props {
  draft: Draft;
  drafted: Drafted;
}

export function MapTools(props: Props & { board: Board; brush: Brush; onBrush: (brush: Brush) => void }) {
  const { draft, drafted, board, brush, onBrush } = props;
  const half = board.square / 2;
  const swatch = ([name, picture]: [string, string], own: Brush, isOpen = false) => (
    <button
      key={JSON.stringify(own)}
      type="button"
      aria-pressed={JSON.stringify(own) === JSON.stringify(brush)}
      onClick={() => onBrush(own)}
    >
      <svg viewBox={`${-half} ${-half} ${board.square} ${board.square}`} aria-hidden>
        {!isOpen && <Drawn markup={picture} />}
      </svg>
      {title(name)}
    </button>
  );
  const size = (name: "columns" | "rows") => {
    const input: Input = {
      name,
      about: "",
      kind: "whole",
      default: "",
      usual: [],
      min: 2,
      symbol: null,
      added_by: null,
      slip: null,
    };
    const resize = (text: string) => {
      const count = Math.min(Math.round(Number(text)), 100);
      if (count >= 2) void draft.edit({ do: "resize", columns: board.columns, rows: board.rows, [name]: count });
    };
    return <Typed input={input} label={title(name)} text={String(board[name])} onSet={resize} />;
  };
  const prompt =
    "feature" in brush
      ? "Tap the line between two squares: a road crosses it, and a river runs along it. Tap again to take it away."
      : drafted.terrains.length > 1
        ? "Tap squares to paint them, or drag with a mouse."
        : "This game has only open ground, unless a house rule adds more. Tick one under Terms.";
  return (
    <>
      <p class="aside prompt-line">{prompt}</p>
      <div class="chips brushes" role="group" aria-label="Brush">
        {drafted.terrains.map((it, terrain) => swatch(it, { terrain }, terrain === 0))}
        {drafted.features.map((it, feature) => swatch(it, { feature }))}
      </div>
      <div class="fields">
        {size("columns")}
        {size("rows")}
      </div>
    </>
  );
}

export function Pieces({ draft, drafted, part, onPick }: Props & { part?: number; onPick: (part?: number) => void }) {
  const { parts, faults, field } = drafted;
  const add = async (edit: Edit, at: number) => {
    if (await draft.edit(edit)) onPick(at);
  };
  const chosen = parts[part ?? -1];
  if (chosen && part !== undefined) {
    const isPiece = chosen.sort !== "side";
    const remove = async () => {
      if (await draft.edit({ do: "remove", part })) onPick();
    };
    return (
      <>
        <Heading onClose={() => onPick()}>
          {chosen.name} {isPiece && field?.board && <small>Tap a square to put it there.</small>}
        </Heading>
        <Keys key={`${part}/${parts.length}`} {...{ draft, drafted, part }} />
        {isPiece && (
          <div class="chips">
            <button type="button" onClick={() => void add({ do: "copy", part }, part + 1)}>
              Add another like it
            </button>
            <button type="button" onClick={() => void remove()}>
              Remove
            </button>
          </div>
        )}
      </>
    );
  }
  const chip = (at: number) => (
    <button key={at} type="button" onClick={() => onPick(at)}>
      {parts[at]?.name} {faults.some(({ part }) => part === at) && <span class="slip">(fault)</span>}
      {parts[at]?.keys.some(([{ name }, text]) => name === "at" && !text) && <small>no square yet</small>}
    </button>
  );
  const places = (sort: string) => parts.flatMap((it, at) => (it.sort === sort ? at : []));
  const sides = places("side");
  return (
    <>
      {sides.map((side, number) => {
        const units = places("unit").filter((at) => at > side && at < (sides[number + 1] ?? Infinity));
        const [name, last] = [parts[side]?.name, units.at(-1)];
        return (
          <div key={side} class={`chips pieces side-${number}`} role="group" aria-label={name}>
            <button type="button" class="quiet" aria-label={`Rename ${name}`} onClick={() => onPick(side)}>
              {name} ✎
            </button>
            {units.map(chip)}
            {last !== undefined && (
              <button type="button" class="quiet" onClick={() => void add({ do: "copy", part: last }, last + 1)}>
                + Add a unit
              </button>
            )}
          </div>
        );
      })}
      <div class="chips pieces" role="group" aria-label="Objectives">
        {places("objective").map(chip)}
        <button type="button" class="quiet" onClick={() => void add({ do: "add_objective" }, parts.length)}>
          + Add an objective
        </button>
      </div>
    </>
  );
}
