// What has happened: the latest news, the whole log, and the working of any roll.

import { useState } from "preact/hooks";

import { Explanation, Faces } from "../bench/explanation";
import { Faults } from "../controls";
import type { Told } from "../engine/generated";
import { capitalised } from "../words";
import { type Session, useAdvice } from "./session";

/** More dice than this are several handfuls, which mean nothing in a heap. The working says what each was for. */
const MOST_FACES = 6;

export function Story({ session, story, showsTurns }: { session: Session; story: Told[]; showsTurns?: boolean }) {
  return (
    <ol class="story">
      {story.map((told, at) => (
        <li key={`${told.number} ${at}`} class={`side-${told.side}${told.stands ? "" : " taken-back"}`}>
          {showsTurns && told.turn !== story[at - 1]?.turn && <h4>Turn {told.turn}</h4>}
          <Order session={session} told={told} />
        </li>
      ))}
    </ol>
  );
}

function Order({ session, told }: { session: Session; told: Told }) {
  const [isAsked, setAsked] = useState(false);
  const { answer, fault } = useAdvice(session, isAsked ? { to: "why", number: told.number } : null);
  const hasWorking = told.stands && told.lines.some(({ roll }) => roll);
  return (
    <div class="told">
      {told.lines.map(({ words, roll }, at) =>
        roll ? (
          <p key={at} class="rolled">
            {!told.stands && <span class="mark">taken back</span>}
            {told.is_by_standing_order && <span class="mark">standing order</span>}
            {words}. {roll.faces.length > MOST_FACES ? `${roll.faces.length} dice. ` : <Faces faces={roll.faces} />}
            {roll.is_typed && <span class="mark">own dice</span>}
            {roll.result && <strong>{capitalised(roll.result)}.</strong>}
          </p>
        ) : (
          <p key={at}>{words}</p>
        ),
      )}
      {hasWorking && (
        <button type="button" class="quiet" aria-expanded={isAsked} onClick={() => setAsked(!isAsked)}>
          Why?
        </button>
      )}
      {fault && <Faults fault={fault} />}
      {answer?.map(({ title, roll }, at) => (
        <div key={at} class="working">
          {answer.length > 1 && <h4>{title}</h4>}
          {roll ? <Explanation roll={roll} /> : <p class="aside">It stands as recorded, and has no working.</p>}
        </div>
      ))}
    </div>
  );
}

export function Log({ session }: { session: Session }) {
  const { answer, fault } = useAdvice(session, { to: "log" });
  if (!answer) return fault ? <Faults fault={fault} /> : null;
  return (
    <>
      <Story session={session} story={answer.story} showsTurns />
      <h3>Luck, actual against expected</h3>
      {answer.luck.map((line) => (
        <p key={line}>{line}</p>
      ))}
    </>
  );
}
