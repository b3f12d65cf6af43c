// What comes of a situation: its odds, and a roll if one is asked for.

import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";

import { Fit } from "../charts/fit";
import { Sweep } from "../charts/sweep";
import { Faults, Message } from "../controls";
import { askOnce } from "../engine/client";
import type { Fault, Form } from "../engine/protocol";
import { useAnswer } from "../engine/use-answer";
import { saveFile } from "../files";
import { offerUndo } from "../shell/notices";
import { hasJustArrived } from "../state/link";
import type { Dice, Play } from "../state/setup";
import { capitalised, title } from "../words";
import { command } from "./command";
import { OwnRoll, SeededRoll, freshSeed } from "./dice";
import { given } from "./dice-pad";
import { OddsCharts, gist } from "./odds";
import { useOwnDice } from "./own-dice";
import { Strip } from "./strip";
import { AskMore } from "./terms";

interface Props {
  play: Play;
  form: Form | undefined;
  delayMs: number;
  onChange: (play: Play) => void;
}

export function Results({ play, form, delayMs, onChange }: Props) {
  const { setup, dice } = play;
  const onDice = (dice: Dice | null) => onChange({ ...play, dice });
  const odds = useAnswer({ ask: "odds", setup }, delayMs);
  const [rolls, setRolls] = useState(0);
  const [unsaved, setUnsaved] = useState<Fault>();
  const [diceCard, oddsCard] = [useRef<HTMLElement>(null), useRef<HTMLElement>(null)];
  useEffect(() => {
    if (rolls > 0) reveal(diceCard.current);
  }, [rolls]);

  // The dice are below the form, so they stay put only once that has come.
  useLayoutEffect(() => {
    if (form && dice && hasJustArrived()) reveal(diceCard.current);
  }, [form === undefined, JSON.stringify(dice)]);

  const own = useOwnDice(play, onDice);
  const replaceDice = (next: Dice | null) => {
    if (dice && "faces" in dice && given(dice.faces).length > 0)
      offerUndo("Your dice were put away.", () => onDice(dice));
    // A roll that was not made here just now may be all that settles an argument.
    else if (dice && "seed" in dice && (rolls === 0 || (next && "faces" in next)))
      offerUndo("The roll was put away.", () => onDice(dice));
    onDice(next);
  };
  const roll = (next?: Dice) => {
    if (next) replaceDice(next);
    setRolls(rolls + 1);
  };
  const closeDice = () => {
    replaceDice(null);
    document.querySelector<HTMLElement>(".setup summary")?.focus({ preventScroll: true });
    scrollTo(0, 0);
  };
  const saveChart = async () => {
    const { answer, fault } = await askOnce({ ask: "chart", setup });
    setUnsaved(fault);
    if (!fault) saveFile({ name: `${form?.name ?? "odds"}.svg`, type: "image/svg+xml", text: answer });
  };
  const headline = odds.fault ? undefined : odds.answer?.outputs[0];
  // A script's outputs are known only from its odds, and a test takes their place there.
  const known = useRef<string[]>([]);
  if (!odds.busy && !setup.terms?.test?.trim() && odds.answer)
    known.current = odds.answer.outputs.map((it) => it.own_name);
  const outputs = known.current;
  const trouble = odds.fault?.fault === "refused" ? "Forbidden" : "No odds";

  return (
    <div class="results">
      <div class="dock">
        {headline && !dice && !odds.answer?.rivals && <Strip output={headline} />}
        <button type="button" class="glance" aria-busy={odds.busy} onClick={() => reveal(oddsCard.current)}>
          <small>{headline ? title(headline.name) : odds.fault ? trouble : "Odds"}</small>
          <strong class={odds.fault && "slip"}>
            {headline ? gist(headline, odds.answer?.rivals) : <Message text={odds.fault?.message ?? "…"} />}
          </strong>
        </button>
        <button type="button" onClick={() => roll(own ? undefined : { faces: "" })}>
          My dice
        </button>
        <button type="button" class="primary" onClick={() => roll(freshSeed())}>
          Roll
        </button>
      </div>
      {dice && (
        <section class="card dice" aria-label="Dice" tabIndex={-1} ref={diceCard}>
          <header>
            <h2>{"seed" in dice ? "The roll" : "Your dice"}</h2>
            <button type="button" class="quiet" onClick={closeDice}>
              Done
            </button>
          </header>
          {"seed" in dice ? (
            <SeededRoll setup={setup} {...dice} onChange={onDice} />
          ) : (
            own && <OwnRoll own={own} dice={dice} onChange={onDice} />
          )}
        </section>
      )}
      <section class="card" aria-label="Odds" aria-busy={odds.busy} tabIndex={-1} ref={oddsCard}>
        <header>
          <h2>{headline && odds.answer ? `${capitalised(odds.answer.method)} odds` : "Odds"}</h2>
          {headline && (
            <button type="button" class="quiet" onClick={() => void saveChart()}>
              Save chart
            </button>
          )}
        </header>
        {unsaved && <Faults fault={unsaved} />}
        {odds.fault && <Faults fault={odds.fault} />}
        {!odds.fault && (odds.answer ? <OddsCharts odds={odds.answer} /> : <p class="aside">Working them out…</p>)}
      </section>
      <AskMore
        terms={setup.terms ?? {}}
        outputs={outputs}
        otherwise={form && anotherInput(form)}
        hasChoices={odds.answer?.has_choices ?? false}
        onChange={(terms) => onChange({ ...play, setup: { ...setup, terms } })}
      />
      {form && <Sweep setup={setup} form={form} />}
      {form && <Fit setup={setup} outputs={odds.answer?.outputs.map(({ own_name }) => own_name) ?? outputs} />}
      {form && (
        <p class="aside command">
          On the command line: <code>{command(own ? { setup, dice: { faces: own.faces } } : play, form)}</code>
        </p>
      )}
    </div>
  );
}

/** As `bases=6`. */
function anotherInput({ inputs }: Form): string | undefined {
  const others = inputs.flatMap(({ name, value, usual }) =>
    usual.filter((it) => it !== value).map((it) => `${name}=${it}`),
  );
  return others[0];
}

function reveal(card: HTMLElement | null): void {
  card?.focus({ preventScroll: true });
  card?.scrollIntoView({ block: "start" });
}
