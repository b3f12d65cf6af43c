// All that a battle has besides its units: the log, the key, its players, the umpire's powers and its file.

import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";

import { Select, named } from "../controls";
import { canSendFiles, saveFile, sendFile } from "../files";
import { Forecast } from "../scenario/forecast";
import { href } from "../shell/route";
import { capitalised, title } from "../words";
import { Buttons, Settings, isUmpires } from "./choices";
import { battleFile } from "./kept";
import { Seats } from "./seats";
import { type Session, useAdvice } from "./session";
import { Log } from "./story";

interface Props {
  id: string;
  session: Session;
  onClose: () => void;
}

export function Menu({ id, session: open, onClose }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => dialog.current?.showModal(), []);
  // What comes of an order is told beside the board.
  const session: Session = { ...open, give: (...order) => (onClose(), open.give(...order)) };
  const { view, battle } = session;
  const { field } = view;
  const forAll = view.orders.filter(({ words }) => words.endsWith(" all"));
  return (
    <dialog class="card menu" ref={dialog} aria-label="Menu" onClose={onClose}>
      <header class="row">
        <h2>
          {view.title} <small>{view.rules}</small>
        </h2>
        <button type="button" class="quiet close" aria-label="Close" onClick={onClose}>
          ×
        </button>
      </header>
      <div class="chips">
        {canSendFiles() && (
          <button type="button" onClick={() => void sendFile(battleFile(view))}>
            Send
          </button>
        )}
        <button type="button" onClick={() => saveFile(battleFile(view))}>
          Save as a file
        </button>
        <a class="button" href={href("battles", id, "replay")}>
          Replay
        </a>
        <a class="button" href={href("battles", id, "report")}>
          Report
        </a>
      </div>
      <Buttons session={session} orders={view.has_next ? [] : forAll} name={({ words }) => capitalised(words)} />
      <Part name="Log">
        <Log session={open} />
      </Part>
      <Part name={field.board ? "Key and objectives" : "How it is won"}>
        {field.board && (
          <img
            class="key"
            alt="The key to the board"
            src={`data:image/svg+xml,${encodeURIComponent(field.board.key)}`}
          />
        )}
        {field.board && (
          <p>
            A gold ring is round each unit that can take an order, and grey dashes round those that have just been in
            action. Dots mark where the selected unit can go, and red dashes whom it can attack.
          </p>
        )}
        {[...field.objectives.map(({ words }) => words), ...field.notes].map((note) => (
          <p key={note}>{note}</p>
        ))}
        {field.units.map(
          ({ name, side, is_waiting, particulars }) =>
            is_waiting && (
              <p key={name}>
                {name} ({field.sides[side]}): {particulars.join(", ")}
              </p>
            ),
        )}
      </Part>
      <Part name="Players and dice">
        <Seats sides={field.sides} bots={battle.bots} onChange={(bots) => open.change({ bots })} />
        <label class="inline">
          <input type="checkbox" checked={battle.ownDice} onChange={() => open.change({ ownDice: !battle.ownDice })} />
          Ask for my own dice
        </label>
        {view.to_act !== null && <StandingOrders session={open} />}
      </Part>
      {view.to_act !== null && (
        <Part name="Forecast from here">
          <Forecast of={{ save: view.save }} field={field} isSound />
        </Part>
      )}
      <Part name="Concede, or step in as umpire">
        <Powers session={session} />
      </Part>
      <Part name="Type an order">
        <Typed session={session} />
      </Part>
    </dialog>
  );
}

/** A part that costs nothing until it is opened. */
function Part({ name, children }: { name: string; children: ComponentChildren }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <details onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <h3>{name}</h3>
      </summary>
      {isOpen && <div class="part">{children}</div>}
    </details>
  );
}

function StandingOrders({ session: { view, battle, give } }: { session: Session }) {
  return view.routines.map(
    (routines, side) =>
      routines.length > 0 &&
      !battle.bots[side] && (
        <fieldset key={side}>
          <legend>Standing orders for {view.field.sides[side]}</legend>
          <div class="fields">
            {routines.map(({ name, answer, answers }) => (
              <label key={name} class="field">
                {title(name)}
                <Select
                  value={answer}
                  options={named(answers.map(([answer]) => answer))}
                  onPick={(picked) => answers.forEach(([answer, words]) => answer === picked && void give(words))}
                />
              </label>
            ))}
          </div>
        </fieldset>
      ),
  );
}

function Powers({ session }: { session: Session }) {
  const whole = useAdvice(session, { to: "consider", aim: {} }).answer;
  const first = useAdvice(session, { to: "consider", aim: { side: "first" } }).answer;
  const second = useAdvice(session, { to: "consider", aim: { side: "second" } }).answer;
  const forSides = [first, second]
    .flatMap((it) => it?.choices ?? [])
    .flatMap(({ order, refusal }) => (refusal ? [] : order));
  return (
    <>
      <Buttons
        session={session}
        orders={[...forSides, ...session.view.orders.filter(isUmpires)].sort((a, b) => a.verb.localeCompare(b.verb))}
        name={({ words }) =>
          capitalised(
            words
              .replace(/^umpire /, "")
              .replaceAll('"', "")
              .replace(/^concede /, "Concede for ")
              .replace(/^declare (?!draw$).*/, "$& the winner")
              .replace(/^declare draw$/, "declare a draw"),
          )
        }
      />
      <Settings session={session} settings={whole?.settings ?? []} />
      <p class="aside">To correct a unit, tap it. Undo takes any of this back.</p>
    </>
  );
}

function Typed({ session }: { session: Session }) {
  const [order, setOrder] = useState("");
  return (
    <>
      <form
        class="row"
        onSubmit={(event) => {
          event.preventDefault();
          void session.give(order);
        }}
      >
        <input
          type="text"
          aria-label="Order"
          autocapitalize="off"
          value={order}
          onInput={(event) => setOrder(event.currentTarget.value)}
        />
        <button class="primary">Give</button>
      </form>
      <dl class="forms">
        {session.view.forms.map(([words, about], at) => (
          <div key={at}>
            <dt>
              <code>{words}</code>
            </dt>
            <dd>{about}</dd>
          </div>
        ))}
      </dl>
    </>
  );
}
