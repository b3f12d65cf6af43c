// Any dice, in notation or in a line of Rhai.
//
//   #workshop/dice       the user's own question
//   #workshop/dice/ID    one that came from a link

import { Results } from "../bench/results";
import { Situation } from "../bench/situation";
import { Faults, Warnings } from "../controls";
import { useAnswer } from "../engine/use-answer";
import { offerUndo } from "../shell/notices";
import type { ScreenProps } from "../shell/route";
import { useShare } from "../shell/share";
import { writeLink } from "../state/link";
import { OWN_QUESTION, questions } from "../state/questions";
import { type Play, freshPlay } from "../state/setup";
import { useKept } from "../store/hooks";

/** A pause in typing. */
const DELAY_MS = 200;
const FIRST = freshPlay({ line: "2d6" });
const EXAMPLES = ["4d6kh3", "12d6>=5", "d8+d6-2", "3d6!", "2d6ro<3", "d66", "dice(5, 6).largest_set()"];

export function Question({ catalogue, path: [id = OWN_QUESTION] }: ScreenProps) {
  const { value, loading } = useKept(questions, id);
  return loading ? null : <Asking key={id} catalogue={catalogue} id={id} play={value ?? FIRST} />;
}

function Asking({ catalogue, id, play }: Pick<ScreenProps, "catalogue"> & { id: string; play: Play }) {
  const { setup, dice } = play;
  const change = (next: Play) => void questions.update(id, () => next);
  const type = (line: string) => change({ setup: { ...setup, line }, dice: dice && "faces" in dice ? dice : null });
  const tryOut = (line: string) => {
    change(freshPlay({ line }));
    if (![FIRST.setup.line, ...EXAMPLES].includes(setup.line))
      offerUndo("Your dice were replaced.", () => change(play));
  };
  const { answer, fault, busy } = useAnswer({ ask: "form", setup }, DELAY_MS);
  const form = fault ? undefined : answer;
  useShare("the dice, and what is asked of them", () => writeLink("dice", play));
  return (
    <main class="bench">
      <div class="setup">
        <section class="card terms" aria-label="Question" aria-busy={busy}>
          <label>
            Dice, or a line of Rhai
            <input
              type="text"
              class="line"
              autocomplete="off"
              autocapitalize="off"
              spellcheck={false}
              value={setup.line ?? ""}
              onInput={(event) => type(event.currentTarget.value)}
            />
          </label>
          {fault ? <Faults fault={{ ...fault, place: null }} /> : <p role="status">{form?.about}</p>}
          <Warnings warnings={form?.warnings.map((warning) => ({ ...warning, place: null })) ?? []} />
          <div class="chips" role="group" aria-label="Examples">
            {EXAMPLES.map((line) => (
              <button type="button" key={line} onClick={() => tryOut(line)}>
                {line}
              </button>
            ))}
          </div>
          <a class="quiet" href="../players/dice.html">
            How dice are written
          </a>
        </section>
        {form && form.inputs.length > 0 && <Situation {...{ catalogue, form, busy, play }} onChange={change} />}
      </div>
      {!fault && <Results play={play} form={form} delayMs={DELAY_MS} onChange={change} />}
    </main>
  );
}
