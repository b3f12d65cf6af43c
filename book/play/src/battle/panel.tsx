// Beside the board: what can be done with whatever is pointed at, or else what has happened and what to do next.

import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";

import { DicePad } from "../bench/dice-pad";
import { Faults, Warnings } from "../controls";
import type { Considered, Hint, Order, Unit } from "../engine/generated";
import { capitalised } from "../words";
import { Attack, Chosen } from "./attack";
import { Buttons, Refusals, Settings, isUmpires } from "./choices";
import { type Pointer, ending, hasRoll, label, ready } from "./pointing";
import { type Session, useAdvice } from "./session";
import { Story } from "./story";

interface Props {
  session: Session;
  pointer: Pointer;
  /** What the engine says of the unit in hand, once it has. */
  considered?: Considered;
}

export function Panel(props: Props) {
  const { session, pointer } = props;
  const { view, fault, throwing } = session;
  const [unit, target] = [pointer.unit, pointer.target].map((at) => view.field.units[at ?? -1]);
  const scroller = useRef<HTMLDivElement>(null);
  const isNews = !unit && !throwing && pointer.objective === undefined;
  useEffect(() => {
    // While a bot plays, its latest order is in view. Once it has done, the first of its rolls is.
    const isLong = isNews && view.news.length < session.news.length;
    const roll = isLong && !view.has_next && view.to_act !== null ? scroller.current?.querySelector(".rolled") : null;
    if (roll) roll.scrollIntoView({ block: "start" });
    else scroller.current?.scrollTo({ top: isLong ? 1e9 : 0 });
  }, [view, pointer.unit, pointer.target, pointer.square, isNews]);

  return (
    <section class={unit && !target && !throwing ? "panel low" : "panel"} aria-label="Orders">
      <div class="scroller" ref={scroller} tabIndex={0}>
        {fault && <Faults fault={fault} />}
        {throwing ? (
          <>
            <Heading onClose={session.cancel}>Your dice</Heading>
            <DicePad
              handfuls={throwing.handfuls}
              faces={throwing.faces}
              onChange={(faces) => void session.give(throwing.order, faces)}
            />
            {!throwing.faces && (
              <button type="button" onClick={() => void session.give(throwing.order, null)}>
                Roll for me
              </button>
            )}
          </>
        ) : unit && (target || pointer.square !== undefined) ? (
          <Aimed {...props} key={`${pointer.unit} ${pointer.target} ${pointer.square}`} unit={unit} target={target} />
        ) : unit ? (
          <InHand {...props} key={pointer.unit} unit={unit} />
        ) : pointer.objective !== undefined ? (
          <Objective {...props} objective={pointer.objective} />
        ) : (
          <News {...props} />
        )}
      </div>
      {!throwing && !target && <Footing {...props} />}
    </section>
  );
}

export function Heading({ children, onClose }: { children: ComponentChildren; onClose: () => void }) {
  return (
    <header class="row">
      <h3>{children}</h3>
      <button type="button" class="quiet close" aria-label="Close" onClick={onClose}>
        ×
      </button>
    </header>
  );
}

function News({ session, pointer }: Props) {
  const { view, news } = session;
  const { units, board, objectives, sides } = view.field;
  const offBoard = ready(view).filter((unit) => units[unit]?.at === null);
  const next = board ? "Tap a ringed unit to give it an order." : "Tap a unit, and then its target.";
  return (
    <>
      <Warnings warnings={view.warnings} />
      <div role="log" aria-label="News">
        {view.undone && <p class="told">Taken back: {view.undone}</p>}
        <Story session={session} story={news} />
      </div>
      {view.to_act === null ? (
        <p class="notice sound" role="status">
          <strong>{view.standing}</strong>
        </p>
      ) : (
        !view.has_next && (
          <p class={view.lesson ? "lesson" : "aside"}>
            <strong>{sides[view.to_act]}:</strong>{" "}
            {board && ready(view).length === 0 ? "No unit has more to do." : (view.lesson ?? next)}
          </p>
        )
      )}
      <UnitButtons units={offBoard} session={session} pointer={pointer} />
      {!board && objectives.length > 0 && (
        <div class="chips">
          {objectives.map(({ words }, objective) => (
            <button key={objective} type="button" onClick={() => pointer.point({ objective })}>
              ⚑ {words}
            </button>
          ))}
        </div>
      )}
    </>
  );
}

function UnitButtons({ units, session, pointer }: Props & { units: number[] }) {
  return units.length === 0 ? null : (
    <div class="chips" role="group" aria-label="Units to place">
      {units.map((unit) => (
        <button key={unit} type="button" aria-pressed={unit === pointer.unit} onClick={() => pointer.point({ unit })}>
          {session.view.field.units[unit]?.name}
        </button>
      ))}
    </div>
  );
}

function InHand({ session, pointer, considered, unit }: Props & { unit: Unit }) {
  const { view } = session;
  const { board, units } = view.field;
  const [picked, setPicked] = useState<string>();
  const { choices = [], settings = [] } = considered ?? {};
  const legal = choices.filter(({ refusal }) => !refusal);
  const moves = pointer.offers.filter(({ square }) => square !== null && square !== unit.at);
  const turns = pointer.offers.filter(({ square, facing }) => square === unit.at && facing);
  const canAttack = pointer.offers.some(({ target }) => target !== null);
  // On a board the offers are at hand at once. One move alone, such as a follow-up, is worth a button too.
  const atOnce = pointer.offers.filter(({ square, target }) => target === null && square === null);
  const orders = board
    ? [...(moves.length === 1 ? moves : []), ...atOnce]
    : legal.map(({ order }) => order).filter((it) => !isUmpires(it));
  const chosen = legal.find(({ order }) => order.words === picked);
  const hasOdds = (order: Order) => legal.some((it) => it.order.words === order.words && it.stakes.length > 0);
  const [players, umpires] = [false, true].map((is) => settings.filter(({ is_umpires }) => is_umpires === is));
  const prompts = [
    moves.length > 0 && `tap a dotted square to ${unit.at === null ? "place it" : "move"}`,
    (canAttack || (!board && !unit.is_lost && !unit.is_waiting)) && `tap ${board ? "a marked" : "an"} enemy to attack`,
  ];
  const prompt = prompts.filter(Boolean).join(", or ");
  return (
    <>
      <Heading onClose={() => pointer.point({})}>
        {unit.name} <small>{[unit.strength, ...unit.particulars].join(", ")}</small>
      </Heading>
      {board && !ending(view) && <Story session={session} story={session.news.filter(hasRoll).slice(-1)} />}
      {prompt && <p class="aside">{capitalised(prompt)}.</p>}
      {orders.length + turns.length > 0 && (
        <div class="chips">
          {[...orders, ...turns].map((order) => (
            <button
              key={order.words}
              type="button"
              aria-pressed={hasOdds(order) ? order.words === picked : undefined}
              onClick={() => (hasOdds(order) ? setPicked(order.words) : void session.give(order.words))}
            >
              {turns.includes(order) ? `Face ${order.facing}` : label({ ...order, facing: null })}
              {moves.includes(order) && ` to ${board?.squares[order.square ?? -1]?.name}`}
            </button>
          ))}
        </div>
      )}
      {chosen && <Chosen key={picked} session={session} choice={chosen} />}
      {board && view.lesson && pointer.offers.length > 0 && <p class="lesson">{view.lesson}</p>}
      {unit.at === null && (
        <UnitButtons {...{ session, pointer }} units={ready(view).filter((it) => units[it]?.at === null)} />
      )}
      {board && pointer.offers.length === 0 && unit.side === view.to_act && (
        <p class="aside">It has nothing to do now. Tap a square or an enemy to see why not.</p>
      )}
      <Settings session={session} settings={players ?? []} />
      {considered && (
        <details>
          <summary>Umpire’s corrections</summary>
          <Settings session={session} settings={umpires ?? []} />
          <Buttons session={session} orders={legal.map(({ order }) => order).filter(isUmpires)} />
        </details>
      )}
    </>
  );
}

function Aimed({ session, pointer, unit, target }: Props & { unit: Unit; target?: Unit }) {
  const square = session.view.field.board?.squares[pointer.square ?? -1];
  const aim = { unit: pointer.unit, target: pointer.target, square: square?.name };
  const { answer, fault } = useAdvice(session, { to: "consider", aim });
  const [own = [], overrides = []] = [false, true].map((is) =>
    answer?.choices.filter((it) => isUmpires(it.order) === is),
  );
  const legal = (choices: typeof own) => choices.flatMap(({ order, refusal }) => (refusal ? [] : order));
  return (
    <>
      <Heading onClose={() => pointer.point({ unit: pointer.unit })}>
        {unit.name} → {target?.name ?? square?.name}{" "}
        <small>
          {target ? `${target.name}: ${[target.strength, ...target.particulars].join(", ")}` : square?.terrain}
        </small>
      </Heading>
      {fault && <Faults fault={fault} />}
      {target ? (
        <Attack session={session} choices={own} />
      ) : (
        <>
          <Buttons session={session} orders={legal(own)} name={(order) => `${label(order)} to ${square?.name}`} />
          <Refusals choices={own.filter(({ refusal }) => refusal).slice(0, 2)} isAll={legal(own).length === 0} />
        </>
      )}
      {target && (
        <button type="button" class="quiet" onClick={() => pointer.point({ unit: pointer.target })}>
          Select {target.name}
        </button>
      )}
      <Buttons
        session={session}
        orders={legal(overrides)}
        name={(order) => `Umpire: ${label(order).toLowerCase()} it here`}
      />
    </>
  );
}

function Objective({ session, pointer, objective }: Props & { objective: number }) {
  const { objectives, sides } = session.view.field;
  const { name, words } = objectives[objective] ?? {};
  const ways = (["first", "second"] as const).map((side) => {
    const { answer } = useAdvice(session, { to: "consider", aim: { objective: name, side } });
    return answer?.choices.find(({ refusal }) => !refusal)?.order;
  });
  return (
    <>
      <Heading onClose={() => pointer.point({})}>{words}</Heading>
      <Buttons
        session={session}
        orders={ways.filter((order) => order !== undefined)}
        name={(order) => `Taken by ${sides[ways.indexOf(order)]}`}
      />
    </>
  );
}

/** The way on: to end the phase, to hurry a bot, or to see how it all went. */
function Footing({ session, pointer }: Props) {
  const { view, give, run, ask } = session;
  const { board, sides } = view.field;
  const [hint, setHint] = useState<{ answer?: Hint; view: typeof view }>();
  const end = ending(view);
  const suggest = async () => {
    setHint({ view });
    const answer = (await ask({ to: "hint" }))?.answer;
    setHint(answer && { answer, view });
    pointer.point({ unit: answer?.order.unit ?? undefined });
  };
  const isAsked = hint?.view === view;
  const advice = isAsked ? hint.answer : undefined;
  if (view.to_act === null) return null;
  if (view.has_next) {
    return (
      <footer class="row">
        <span role="status">{sides[view.to_act]} to act…</span>
        <button type="button" onClick={() => void run("play_on")}>
          Skip
        </button>
      </footer>
    );
  }
  return (
    <footer class={advice ? "row advised" : "row"}>
      {advice && (
        <p class="reasons" role="status">
          {advice.reasons.join(" ")}
        </p>
      )}
      {advice ? (
        <button type="button" class="hint" onClick={() => void give(advice.order.words)}>
          Do it: {advice.order.words.replaceAll('"', "")}
        </button>
      ) : (
        <button type="button" class="quiet" disabled={isAsked} onClick={() => void suggest()}>
          {isAsked ? "Thinking…" : "Hint"}
        </button>
      )}
      <span />
      {end && (
        <button
          type="button"
          class={board && ready(view).length > 0 ? "" : "primary"}
          onClick={() => void give(end.words)}
        >
          {board ? `End ${view.phase}` : `${sides[view.to_act]} done`}
        </button>
      )}
    </footer>
  );
}
