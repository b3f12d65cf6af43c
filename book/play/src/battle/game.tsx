// A battle, filling the screen: its bar, its board or its cards, and the panel of orders.

import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";

import { Faults } from "../controls";
import type { Choice, Field } from "../engine/generated";
import { href } from "../shell/route";
import { Afterwards } from "./afterwards";
import { Board } from "./board";
import { Cards } from "./cards";
import { Menu } from "./menu";
import { Panel } from "./panel";
import { type Pointer, ready, usePointer } from "./pointing";
import { Replay } from "./replay";
import { type Session, useAdvice, useSession } from "./session";

export function Game({ id, part }: { id: string; part?: string }) {
  const { session, fault, isMissing } = useSession(id);
  if (session && part === "replay") return <Replay session={session} back={href("battles", id)} />;
  if (session && part === "report") return <Afterwards session={session} back={href("battles", id)} />;
  if (session) return <Playing id={id} session={session} />;
  return (
    <main class="battles">
      {fault && <Faults fault={fault} />}
      {isMissing && <p class="notice fault">This battle is not on this device. Ask for its file, and open that.</p>}
      <a href={href("battles")}>All battles</a>
    </main>
  );
}

export function Bar({
  back,
  title,
  caption,
  children,
}: {
  back: string;
  title: string;
  caption: string;
  children?: ComponentChildren;
}) {
  return (
    <header class="bar">
      <a class="quiet" href={back} aria-label="Back">
        ‹
      </a>
      <div>
        <h1>{title}</h1>
        <p role="status">{caption}</p>
      </div>
      {children}
    </header>
  );
}

/** Undo and redo, by their buttons or their keys. */
export function Steps({ undo, redo }: { undo?: () => void; redo?: () => void }) {
  useEffect(() => {
    const press = (event: KeyboardEvent) => {
      const isUndo = (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "z";
      if (isUndo && !isForAControl(event)) (event.shiftKey ? redo : undo)?.();
    };
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  });
  return (
    <>
      <button type="button" class="quiet" aria-label="Undo" disabled={!undo} onClick={undo}>
        ↶
      </button>
      <button type="button" class="quiet" aria-label="Redo" disabled={!redo} onClick={redo}>
        ↷
      </button>
    </>
  );
}

function isForAControl({ target }: KeyboardEvent): boolean {
  return target instanceof Element && target.closest("input, select, dialog, .cm-editor") !== null;
}

interface FieldProps {
  field: Field;
  pointer?: Pointer;
  ready?: number[];
  touched?: number[];
  attacks?: Choice[];
  startsWhole?: boolean;
}

export function TheField({ field, ready = [], touched = [], ...rest }: FieldProps) {
  if (!field.board) return <Cards {...{ field, touched }} pointer={rest.pointer} />;
  return (
    <div class="field-of-battle">
      <p class="fortunes">
        {field.sides.map((name, side) => (
          <span key={side} class={`side-${side}`}>
            <strong>{name}</strong> {field.fortunes[side]}
          </span>
        ))}
      </p>
      <Board {...{ field, ready, touched, ...rest }} board={field.board} />
    </div>
  );
}

function Playing({ id, session }: { id: string; session: Session }) {
  const { view, run } = session;
  const pointer = usePointer(session);
  const [isMenuOpen, setMenuOpen] = useState(false);
  const { unit } = pointer;
  const considered = useAdvice(session, unit === undefined ? null : { to: "consider", aim: { unit } }).answer;

  useEffect(() => {
    const press = (event: KeyboardEvent) => {
      if (event.key === "Escape" && !isForAControl(event)) pointer.point({});
    };
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  });

  return (
    <main class={view.field.board ? "game on-board" : "game"} data-order={view.last}>
      <Bar back={href("battles")} title={view.title} caption={view.field.caption}>
        <Steps
          undo={view.can_undo ? () => void run("undo") : undefined}
          redo={view.can_redo ? () => void run("redo") : undefined}
        />
        <button type="button" class="quiet" aria-label="Menu" aria-haspopup="dialog" onClick={() => setMenuOpen(true)}>
          ☰
        </button>
      </Bar>
      <TheField
        field={view.field}
        ready={ready(view)}
        touched={view.touched}
        attacks={considered?.attacks}
        pointer={pointer}
      />
      <Panel {...{ session, pointer, considered }} />
      {view.to_act === null && (
        <nav class="row ending" aria-label="Afterwards">
          <a class="button" href={href("battles", id, "replay")}>
            Replay
          </a>
          <a class="button primary" href={href("battles", id, "report")}>
            Report and survivors
          </a>
        </nav>
      )}
      {isMenuOpen && <Menu {...{ id, session }} onClose={() => setMenuOpen(false)} />}
    </main>
  );
}
