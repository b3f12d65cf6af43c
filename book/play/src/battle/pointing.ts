// What the player has pointed at, and what a tap does next.

import { useState } from "preact/hooks";

import type { Order, View } from "../engine/generated";
import type { Facing } from "../engine/protocol";
import { spaced, title } from "../words";
import type { Session } from "./session";

/** Places among the field's units, squares and objectives. */
export interface Pointed {
  unit?: number;
  target?: number;
  square?: number;
  objective?: number;
  /** The square to which the unit has just been ordered, until the engine has answered. */
  goal?: number;
}

export interface Pointer extends Pointed {
  /** The orders on offer to the unit, on a board. */
  offers: Order[];
  point: (pointed: Pointed) => void;
  tapUnit: (unit: number) => void;
  /** `side` is the side of the square that was nearest to the tap. */
  tapSquare: (square: number, side?: Facing) => void;
  /** If there is this, dragging a mouse gives it the squares passed over, and does not move the board. */
  sweep?: (squares: number[]) => void;
}

/** The units that have an order on offer. */
export function ready({ offers, has_next }: View): number[] {
  return has_next ? [] : [...new Set(offers.flatMap(({ unit }) => unit ?? []))];
}

export function usePointer({ view, give, cancel }: Session): Pointer {
  const [last, setLast] = useState<{ pointed: Pointed; view?: View }>({ pointed: {} });
  const pointed = last.view === view ? last.pointed : carriedOver(view, last.pointed, last.view);
  const { unit } = pointed;
  const { units } = view.field;
  const offers = view.has_next ? [] : view.offers.filter((offer) => offer.unit === unit);
  const point = (pointed: Pointed) => {
    cancel();
    setLast({ pointed, view });
  };

  const tapUnit = (tapped: number) => {
    const [mine, theirs] = [unit === undefined ? undefined : units[unit], units[tapped]];
    const mayAct = mine && !mine.is_lost && (!view.field.board || mine.side === view.to_act);
    const isTarget = mayAct && (theirs?.side !== mine.side || offers.some(({ target }) => target === tapped));
    if (tapped === unit) point(pointed.target === undefined ? {} : { unit });
    else point(isTarget && !theirs?.is_lost ? { unit, target: tapped } : { unit: tapped });
  };
  const tapSquare = (square: number) => {
    const there = units.findIndex(({ at }) => at === square);
    const move = offers.find((offer) => offer.square === square && offer.target === null);
    if (move && there !== unit && !ready(view).includes(there)) {
      point({ unit, goal: square });
      void give(move.words);
    } else if (there >= 0) tapUnit(there);
    else
      point(
        unit !== undefined && units[unit]?.side === view.to_act && pointed.square !== square ? { unit, square } : {},
      );
  };
  return { ...pointed, offers, point, tapUnit, tapSquare };
}

/** After an order, a unit stays in hand if it has more to do and there are no dice to read. One that must act next is taken in hand. */
function carriedOver(view: View, { unit, target }: Pointed, before?: View): Pointed {
  const [waiting, { units, board }] = [ready(view), view.field];
  const isSamePhase = before?.turn === view.turn && before.phase === view.phase && before.to_act === view.to_act;
  if (!board) return isSamePhase && target === undefined && !view.news.some(hasRoll) ? { unit } : {};
  if (unit !== undefined && waiting.includes(unit) && isSamePhase && !view.news.some(hasRoll)) return { unit };
  return { unit: !ending(view) ? (waiting.find((it) => units[it]?.at === null) ?? waiting[0]) : undefined };
}

/** The order that ends the phase. There is none while some unit must be given an order. */
export function ending({ orders }: View): Order | undefined {
  return orders.find(({ verb }) => verb === "end" || verb === "done");
}

export function hasRoll({ lines }: View["news"][number]): boolean {
  return lines.some(({ roll }) => roll);
}

/** What an order chooses besides its verb, in a few words. */
export function particulars({ inputs, facing }: Order): string {
  const each = Object.entries(inputs).map(([name, value]) =>
    value === "yes"
      ? spaced(name)
      : /^\d/.test(value)
        ? `${spaced(name)} ${value}`
        : /^\p{Lu}/u.test(value)
          ? `(${value})`
          : spaced(value),
  );
  return [...each, ...(facing ? [facing] : [])].join(", ");
}

/** An order as a button says it. */
export function label(order: Order): string {
  return [title(order.verb.replace(/^umpire /, "")), particulars(order)].filter(Boolean).join(" ");
}
