// The reference sheet of a ruleset, under the rules in force at a table.

import { useLayoutEffect, useRef } from "preact/hooks";

import { WholeRules } from "../bench/own-rules";
import { parsed } from "../charts/drawn";
import { Faults, RulesetSelect } from "../controls";
import type { Catalogue } from "../engine/protocol";
import { useAnswer } from "../engine/use-answer";
import { saveFile } from "../files";
import type { ScreenProps } from "../shell/route";
import { rulesOf } from "../state/own";
import { OWN_TABLE, type Table, useTable } from "../state/table";

/** The sheet's own styles are for paper. On a screen it takes the page's colours. */
const ON_SCREEN = `@media screen {
  body { max-width: none; padding: 0; background: none; color: inherit; font-size: 0.9375rem; line-height: 1.35; }
  h1 { font-size: 1.5em; }
  h2, table, footer { border-color: var(--edge); }
  .procedures p, figure p, footer { color: var(--muted); }
  thead { background: var(--rule); }
  tbody tr:nth-child(even) { background: var(--well); }
  .tag, td.ruling, td.stand-in, td.erratum { color: var(--ruling); }
  .house, figure p.house { color: var(--house); }
  td.house, .tag.house { background: color-mix(in srgb, var(--house) 12%, var(--card)); }
}`;

export function Sheet({ catalogue, path: [id = OWN_TABLE] }: ScreenProps) {
  const table = useTable(catalogue, id);
  return table ? <Sheeted catalogue={catalogue} table={table} /> : null;
}

function Sheeted({ catalogue, table: { play, change, pickRuleset } }: { catalogue: Catalogue; table: Table }) {
  const { setup, dice } = play;
  const { answer, fault, busy } = useAnswer({ ask: "sheet", ruleset: setup.ruleset, rules: rulesOf(setup) });
  const form = useAnswer({ ask: "form", setup }).answer;
  const html = fault ? undefined : answer;
  const save = () => html && saveFile({ name: `${setup.ruleset}-sheet.html`, type: "text/html", text: html });
  return (
    <main class="bench sheet">
      <div class="setup">
        <label>
          Ruleset
          <RulesetSelect catalogue={catalogue} value={setup.ruleset} onPick={pickRuleset} />
          <small>The sheet has the same rules in force as the table.</small>
        </label>
        <WholeRules
          catalogue={catalogue}
          form={form}
          setup={setup}
          onChange={(setup) => change({ setup, dice: dice && "faces" in dice ? dice : null })}
        />
        <div class="row actions">
          <button type="button" class="primary" disabled={!html || busy} onClick={() => print()}>
            Print
          </button>
          <button type="button" disabled={!html || busy} onClick={save}>
            Save as a page
          </button>
        </div>
      </div>
      <section class="card paper" aria-label="Reference sheet" aria-busy={busy}>
        {fault && <Faults fault={fault} />}
        {html && <Paper html={html} />}
      </section>
    </main>
  );
}

/** The sheet in a shadow tree, where its styles and the page's leave each other alone. */
function Paper({ html }: { html: string }) {
  const host = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const { head, body } = parsed(html, "text/html");
    // A wide table scrolls, and so must be in reach of the keyboard.
    for (const figure of body.querySelectorAll("figure")) figure.tabIndex = 0;
    const onScreen = Object.assign(document.createElement("style"), { textContent: ON_SCREEN });
    const root = host.current?.shadowRoot ?? host.current?.attachShadow({ mode: "open" });
    root?.replaceChildren(...head.querySelectorAll("style"), onScreen, body);
  }, [html]);
  return <div ref={host} />;
}
