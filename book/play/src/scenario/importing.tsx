// Armies from a spreadsheet, by file or by pasting its cells.

import { useState } from "preact/hooks";

import { fileName } from "../battle/kept";
import { keepScenario } from "../battle/scenarios";
import { WholeRules } from "../bench/own-rules";
import { Faults, RulesetSelect } from "../controls";
import type { Imported } from "../engine/generated";
import type { Catalogue, ImportOptions, Upload } from "../engine/protocol";
import { useAnswer } from "../engine/use-answer";
import { openFiles, upload } from "../files";
import { href } from "../shell/route";
import { Signal, useSignal } from "../signal";
import { followed, rulesOf } from "../state/own";
import { freshPlay } from "../state/setup";
import { capitalised } from "../words";
import { Columns, Questions } from "./questions";

/** A pause in typing. */
const DELAY_MS = 250;
/** The engine refuses a larger file, and this much is enough for it to say so. */
const MOST_BYTES = (8 << 20) + 1;

const UNSAID: ImportOptions = {
  columns: [],
  values: [],
  men_per_base: null,
  men_per_figure: null,
  sides: [],
  number_repeats: false,
};

/** It lasts while other screens are open. */
const work = new Signal({ setup: freshPlay({}).setup, cells: "", files: [] as Upload[], options: UNSAID });

export function Importing({ catalogue }: { catalogue: Catalogue }) {
  const { cells, files, options, ...chosen } = useSignal(work);
  const change = (part: Partial<typeof work.value>) => work.set({ ...work.value, ...part });
  const ruleset = chosen.setup.ruleset || (catalogue.rulesets[0]?.id ?? "");
  const setup = followed({ ...chosen.setup, ruleset }, catalogue);
  const [sources, setSources] = useState(0);
  const { answer, fault, busy } = useAnswer(
    files.length > 0 ? { ask: "import", files, ruleset, rules: rulesOf(setup), options } : null,
    DELAY_MS,
  );
  const read = files.length > 0 && !fault ? answer : undefined;

  const open = async () => {
    const picked = await openFiles({ multiple: true });
    if (picked.length === 0) return;
    change({ files: await Promise.all(picked.map((it) => upload(it.name, it.slice(0, MOST_BYTES)))), options: UNSAID });
    setSources(sources + 1);
  };
  const paste = async (cells: string) => {
    change({ cells });
    const files = cells.trim() ? [await upload("Pasted cells", new Blob([cells]))] : [];
    if (work.value.cells === cells) change({ files });
  };
  const keep = (next: "new" | "edit") => {
    if (read?.scenario)
      void keepScenario({ name: fileName(read.title, "yaml"), title: read.title, text: read.scenario, setup }, next);
  };
  return (
    <main class="battles importing">
      <a class="quiet" href={href("battles")}>
        ‹ All battles
      </a>
      <section class="card" aria-label="Spreadsheet">
        <header>
          <h2>Armies from a spreadsheet</h2>
        </header>
        <p class="aside">
          It needs a row of headings, with columns for each unit’s name and strength, and perhaps its side and brigade.
        </p>
        <label>
          Ruleset
          <RulesetSelect
            catalogue={catalogue}
            value={ruleset}
            onPick={(ruleset) => {
              change({ setup: freshPlay({ ruleset }).setup, options: UNSAID });
              setSources(sources + 1);
            }}
          />
        </label>
        <button type="button" onClick={() => void open()}>
          Open a spreadsheet
        </button>
        <label>
          Or paste its cells
          <textarea
            rows={5}
            wrap="off"
            spellcheck={false}
            value={cells}
            onInput={(event) => void paste(event.currentTarget.value)}
          />
        </label>
      </section>
      {files.length > 0 && fault && <Faults fault={fault} />}
      {read && (
        <>
          <Questions
            key={sources}
            read={read}
            isCurrent={!busy}
            options={options}
            onChange={(options) => change({ options })}
          />
          <section class="card" aria-label="What was read" aria-busy={busy}>
            <header>
              <h2>{read.scenario ? read.title : "What was read"}</h2>
            </header>
            <Account read={read} />
            {read.scenario && (
              <details>
                <summary>Every unit, as it was read</summary>
                <pre class="sideways" tabIndex={0}>
                  {read.scenario.slice(read.scenario.indexOf("\nsides:") + 1)}
                </pre>
              </details>
            )}
            <div class="row go">
              <button type="button" class="primary" disabled={!read.scenario || busy} onClick={() => keep("new")}>
                Play it
              </button>
              <button type="button" disabled={!read.scenario || busy} onClick={() => keep("edit")}>
                Edit it
              </button>
            </div>
          </section>
          {read.columns.length > 0 && (
            <details class="card">
              <summary>
                <h2>Change a column</h2>
              </summary>
              <Columns
                headings={read.columns.map(([heading]) => heading)}
                {...{ read, options }}
                onChange={(options) => change({ options })}
              />
            </details>
          )}
        </>
      )}
      <WholeRules catalogue={catalogue} setup={setup} onChange={(setup) => change({ setup })} />
    </main>
  );
}

function Account({ read: { sides, facts, sentences } }: { read: Imported }) {
  return (
    <>
      {sides.map(([name, size, brigades]) => (
        <p key={name}>
          <strong>{name}:</strong> {size} {brigades.length > 0 && <small>Brigades: {brigades.join(", ")}</small>}
        </p>
      ))}
      {facts.map(([name, all]) => (
        <div key={name}>
          <h3>{name}</h3>
          {all.map(([what, fact]) => (
            <p key={what} class="aside">
              {capitalised(what)}: {fact}
            </p>
          ))}
        </div>
      ))}
      {sentences.map((sentence) => (
        <p key={sentence}>{sentence}</p>
      ))}
    </>
  );
}
