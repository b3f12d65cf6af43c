// One battle in play: its orders go to the engine in turn, and each new position is stored before the next.

import { useEffect, useRef, useState } from "preact/hooks";

import { Queue } from "../engine/client";
import type { Errand, Told, View } from "../engine/generated";
import type { Fault, Handful, Reply, Result } from "../engine/protocol";
import { notify } from "../shell/notices";
import { useKept } from "../store/hooks";
import { type Battle, battles, summed } from "./kept";

/** How long each of a bot's orders stays in view before the next. */
const PACE_MS = 650;

/** A worker that has the battle open. A request whose turn comes when it is no longer wanted is dropped. */
function askOf<E extends Errand>(desk: Queue, { save, bots }: Battle, errand: E, isWanted = () => true) {
  return desk.ask(() => (isWanted() ? { ask: "battle", battle: { save, bots }, errand } : undefined));
}

/** An order that is waiting for the player's dice. */
export interface Throwing {
  order: string;
  faces: string;
  handfuls: Handful[];
}

export interface Session {
  battle: Battle;
  view: View;
  /** All that has happened since the player's last order. */
  news: Told[];
  fault?: Fault;
  throwing?: Throwing;
  /** Gives an order with the dice that the player last chose, or with these faces, or with `null` the seed's. */
  give: (order: string, faces?: string | null) => Promise<void>;
  run: (to: "undo" | "redo" | "play_on") => Promise<void>;
  cancel: () => void;
  change: (change: Partial<Pick<Battle, "bots" | "ownDice">>) => void;
  ask: <E extends Errand>(errand: E, isWanted?: () => boolean) => Promise<Reply<Result<E>> | undefined>;
}

type Shown = Partial<Pick<Session, "view" | "fault" | "throwing">> & Pick<Session, "news">;

/** The battle with this id. Until it is open there is no `session`, and perhaps a `fault`. */
export function useSession(id: string): { session?: Session; fault?: Fault; isMissing: boolean } {
  const { value: battle, loading } = useKept(battles, id);
  const [desk] = useState(() => new Queue());
  const [shown, setShown] = useState<Shown>({ news: [] });
  const isActing = useRef(false);
  const { view } = shown;
  useEffect(() => desk.close.bind(desk), []);

  // The battle is opened afresh when another tab has moved it on, or its seats have changed.
  const seats = String(battle?.bots);
  const seen = useRef({ save: "", seats });
  useEffect(() => {
    if (!battle || (seen.current.save === battle.save && seen.current.seats === seats)) return;
    const isOvertaken = view !== undefined && seen.current.save !== battle.save;
    const wanted = (seen.current = { save: battle.save, seats });
    void askOf(desk, battle, { to: "show" }).then((reply) => {
      if (seen.current !== wanted) return;
      setShown({ view: reply?.answer, news: reply?.answer?.news ?? [], fault: reply?.fault });
      if (isOvertaken) notify({ words: "This battle has moved on in another tab." });
    });
  }, [battle?.save, seats]);

  /** A second tap while the first is in hand is dropped, since it was aimed at a position that is about to go. */
  const act = async (work: (battle: Battle) => Promise<void>) => {
    if (!battle || !view || isActing.current) return;
    isActing.current = true;
    await work({ ...battle, save: view.save }).finally(() => (isActing.current = false));
  };
  const keep = (from: Battle, next: View, goesOn: boolean) => {
    seen.current = { save: next.save, seats };
    setShown(({ news }) => ({ view: next, news: goesOn ? [...news, ...next.news] : next.news }));
    void battles.update(id, (now) => (now?.save === from.save ? { ...now, ...summed(next) } : now));
  };
  const run = (to: "undo" | "redo" | "step" | "play_on") =>
    act(async (from) => {
      const reply = await askOf(desk, from, { to });
      if (reply?.answer) keep(from, reply.answer, to === "step" || to === "play_on");
      else setShown((last) => ({ ...last, fault: reply?.fault }));
    });
  const give: Session["give"] = (order, faces = battle?.ownDice ? "" : null) => {
    // Faces may be tapped faster than they are answered, so each shows at once and only the latest is heeded.
    setShown((last) => ({
      ...last,
      throwing: last.throwing && faces !== null ? { ...last.throwing, faces } : undefined,
    }));
    latest.current = { order, faces };
    return act(async (from) => {
      for (let asked; asked !== latest.current && latest.current;) {
        const { order, faces } = (asked = latest.current);
        const reply = await askOf(desk, from, { to: "give", order, dice: faces });
        if (reply?.answer?.view) {
          keep(from, reply.answer.view, false);
          return;
        }
        if (asked !== latest.current) continue;
        const handfuls = reply?.answer?.handfuls;
        setShown((last) => ({
          ...last,
          fault: reply?.fault,
          throwing: handfuls ? { order, faces: faces ?? "", handfuls } : last.throwing,
        }));
      }
    });
  };
  const latest = useRef<{ order: string; faces: string | null }>(undefined);

  useEffect(() => {
    if (!view?.has_next || shown.fault) return;
    const timer = setTimeout(() => void run("step"), view.news.length > 0 ? PACE_MS : 0);
    return () => clearTimeout(timer);
  }, [view, shown.fault]);

  if (!battle || !view) return { fault: shown.fault, isMissing: !loading && !battle };
  const cancel = () => {
    latest.current = undefined;
    setShown(({ view, news }) => ({ view, news }));
  };
  const change: Session["change"] = (change) => void battles.update(id, (now) => now && { ...now, ...change });
  const ask: Session["ask"] = (errand, isWanted) => askOf(desk, { ...battle, save: view.save }, errand, isWanted);
  return { session: { ...shown, battle, view, give, run, cancel, change, ask }, isMissing: false };
}

/** The answer to a question about the position on show. It is never one about another position or question. */
export function useAdvice<E extends Errand>({ ask, view }: Session, errand: E | null): Partial<Reply<Result<E>>> {
  const key = JSON.stringify(errand);
  const [heard, setHeard] = useState<{ key: string; view: View; reply?: Reply<Result<E>> }>();
  useEffect(() => {
    let isWanted = errand !== null;
    if (errand) void ask(errand, () => isWanted).then((reply) => isWanted && setHeard({ key, view, reply }));
    return () => void (isWanted = false);
  }, [key, view]);
  return (heard?.key === key && heard.view === view && heard.reply) || {};
}
