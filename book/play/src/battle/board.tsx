// A board. The engine draws its ground and counters; this lays them out, and marks what can be tapped.

import { useEffect, useRef, useState } from "preact/hooks";

import type { Board as Layers, Choice, Field } from "../engine/generated";
import type { Facing } from "../engine/protocol";
import { Drawn } from "./drawn";
import type { Pointer } from "./pointing";
import { useZoom } from "./zoom";

const ARROWS: Record<string, [number, number, Facing] | undefined> = {
  ArrowLeft: [-1, 0, "west"],
  ArrowRight: [1, 0, "east"],
  ArrowUp: [0, -1, "north"],
  ArrowDown: [0, 1, "south"],
};

interface Props {
  field: Field;
  board: Layers;
  /** With none, the board is only to be looked at. */
  pointer?: Pointer;
  /** The units that have orders on offer, and those that have just done or suffered something. */
  ready: number[];
  touched: number[];
  attacks?: Choice[];
  /** Whether all of it is in view at first, however small that makes it. */
  startsWhole?: boolean;
}

export function Board({ field, board, pointer, ready, touched, attacks, startsWhole }: Props) {
  const { square: side, margin, columns, rows, squares } = board;
  const size = { width: columns * side + 2 * margin, height: rows * side + 2 * margin, square: side };
  const { pane, picture, isWhole, zoomBy, showWhole, reveal } = useZoom(size, !pointer?.sweep, startsWhole);
  const [swept, setSwept] = useState<number[]>([]);
  const centre = (at: number) => [((at % columns) + 0.5) * side, (Math.floor(at / columns) + 0.5) * side] as const;
  const placeOf = (unit?: number | null) => field.units[unit ?? -1]?.at ?? undefined;
  const [chosen, offers] = [placeOf(pointer?.unit), pointer?.offers ?? []];
  const moves = new Set(offers.flatMap(({ square, target }) => (square === null || target !== null ? [] : square)));
  const targets = new Set(offers.flatMap(({ target }) => target ?? []));
  if (chosen !== undefined) moves.delete(chosen);

  // The eye goes to the unit in hand, or else to the last that did anything, or else to those that can act.
  const middle = (places: number[]) => places.sort((a, b) => (a % columns) - (b % columns))[places.length >> 1];
  const focus = chosen ?? middle([...moves]) ?? placeOf(touched[0]) ?? middle(ready.flatMap((it) => placeOf(it) ?? []));
  const [cursor, setCursor] = useState(0);
  const hasOpened = useRef(false);
  const show = (at: number) => {
    const [x, y] = centre(at);
    const isStill = !hasOpened.current || matchMedia("(prefers-reduced-motion)").matches;
    reveal(x + margin, y + margin, isStill ? "instant" : "smooth");
    setCursor(at);
    hasOpened.current = true;
  };
  useEffect(() => {
    if (focus !== undefined) show(focus);
  }, [focus]);

  const describe = (at: number) => {
    const unit = field.units.find((unit) => unit.at === at);
    const who = unit && `${unit.name}, ${field.sides[unit.side]}, ${[unit.strength, ...unit.particulars].join(", ")}`;
    return [squares[at]?.name, squares[at]?.terrain, who, moves.has(at) && "within reach"].filter(Boolean).join(", ");
  };
  const press = (event: KeyboardEvent) => {
    const [east, south, way] = ARROWS[event.key] ?? [0, 0];
    const clamped = (value: number, count: number) => Math.min(Math.max(value, 0), count - 1);
    const next = ready[(ready.indexOf(pointer?.unit ?? -1) + 1) % ready.length];
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (way && event.shiftKey) pointer?.tapSquare(cursor, way);
    else if (way) {
      show(clamped(Math.floor(cursor / columns) + south, rows) * columns + clamped((cursor % columns) + east, columns));
    } else if (event.key === "Enter" || event.key === " ") pointer?.tapSquare(cursor);
    else if (event.key === "n") pointer?.point({ unit: next });
    else if (["+", "=", "-"].includes(event.key)) zoomBy(event.key === "-" ? 0.75 : 1 / 0.75);
    else return;
    event.preventDefault();
  };
  /** The square under a finger or a mouse, and its nearest side. */
  const under = ({ clientX, clientY }: MouseEvent): [number, Facing] | undefined => {
    const frame = picture.current?.getBoundingClientRect() ?? new DOMRect();
    const along = (pixels: number) => ((pixels * size.width) / frame.width - margin) / side;
    const [x, y] = [along(clientX - frame.x), along(clientY - frame.y)];
    if (!(x >= 0 && x < columns && y >= 0 && y < rows)) return undefined;
    const [east, south] = [(x % 1) - 0.5, (y % 1) - 0.5];
    const way = Math.abs(east) > Math.abs(south) ? (east > 0 ? "east" : "west") : south > 0 ? "south" : "north";
    return [Math.floor(y) * columns + Math.floor(x), way];
  };
  const tap = (event: MouseEvent) => {
    const spot = under(event);
    if (spot) pointer?.tapSquare(...spot);
  };
  const drag = (event: PointerEvent) => {
    const at = pointer?.sweep && event.pointerType !== "touch" && event.buttons === 1 ? under(event)?.[0] : undefined;
    if (at !== undefined) setSwept((swept) => (swept.includes(at) ? swept : [...swept, at]));
  };
  const drop = () => {
    if (swept.length > 1) pointer?.sweep?.(swept);
    if (swept.length > 0) setSwept([]);
  };

  const mark = (kind: string, at: number | undefined, inset = 3) => {
    if (at === undefined) return null;
    const [[x, y], half] = [centre(at), side / 2 - inset];
    const box = { x: x - half, y: y - half, width: 2 * half, height: 2 * half, rx: 8 };
    return <rect key={`${kind} ${at}`} class={kind} data-square={squares[at]?.name} {...box} />;
  };
  return (
    <div class="board">
      <div
        class="pane"
        ref={pane}
        role="application"
        aria-label="Board. Arrow keys move, Enter taps, and N takes the next unit."
        tabIndex={0}
        onKeyDown={press}
      >
        <svg
          ref={picture}
          viewBox={`${-margin} ${-margin} ${size.width} ${size.height}`}
          aria-hidden
          onClick={tap}
          onPointerDown={drag}
          onPointerMove={drag}
          onPointerUp={drop}
          onPointerLeave={drop}
        >
          <Drawn markup={board.ground} />
          {[...moves, ...swept].map((at) => mark("reach", at, 8))}
          {pointer?.unit === undefined && ready.map((unit) => mark("ready", placeOf(unit), 1))}
          {touched.map((unit) => mark("touched", placeOf(unit), 1))}
          {mark("chosen", chosen, -1)}
          <Drawn markup={board.under_counters} />
          {field.units.map(
            ({ name, at, picture }) =>
              at !== null && (
                <Drawn
                  key={name}
                  class="counter"
                  data-unit={name}
                  style={{ transform: `translate(${centre(at).join("px, ")}px)` }}
                  markup={picture}
                />
              ),
          )}
          <Drawn markup={board.over_counters} />
          {[...targets].map((unit) => mark("target", placeOf(unit), 0))}
          {mark("aimed", placeOf(pointer?.target) ?? pointer?.square, 0)}
          {[...targets].map((unit) => {
            const [at, attack] = [placeOf(unit), attacks?.find(({ order }) => order.target === unit)];
            const chance = attack?.stakes[0]?.chance;
            return (
              at !== undefined &&
              chance && (
                <g key={unit} class="chance" transform={`translate(${centre(at).join(" ")})`}>
                  <rect x={-36} y={-side / 2 - 17} width={72} height={28} rx={14} />
                  <text y={-side / 2 + 4}>{chance}</text>
                </g>
              )
            );
          })}
          {mark("goal", pointer?.goal, 6)}
          {mark("cursor", cursor, -2)}
        </svg>
        <p class="unseen" aria-live="polite">
          {describe(cursor)}
        </p>
      </div>
      <div class="zoom" role="group" aria-label="Zoom">
        <button type="button" aria-label="Zoom in" onClick={() => zoomBy(1.5)}>
          +
        </button>
        {!isWhole && (
          <button type="button" aria-label="Show the whole board" onClick={showWhole}>
            −
          </button>
        )}
      </div>
    </div>
  );
}
