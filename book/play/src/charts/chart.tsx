// A chart with its figures, and both as files to save.

import { useLayoutEffect, useRef } from "preact/hooks";

import { Message } from "../controls";
import type { Charted, Tabulated } from "../engine/generated";
import { saveFile, saveSpreadsheet } from "../files";
import { spaced } from "../words";
import { parsed } from "./drawn";

export function Chart({ svg }: { svg: string }) {
  const frame = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => frame.current?.replaceChildren(parsed(svg, "image/svg+xml").documentElement), [svg]);
  return <div class="chart" ref={frame} />;
}

export function SaveChart({ name, charted: { svg, csv, wide } }: { name: string; charted: Charted }) {
  return (
    <div class="row actions">
      <button type="button" onClick={() => saveFile({ name: `${name}.svg`, type: "image/svg+xml", text: svg })}>
        Save the chart
      </button>
      <button type="button" onClick={() => saveSpreadsheet(name, csv)}>
        Save for a spreadsheet
      </button>
      {wide && (
        <button type="button" onClick={() => saveSpreadsheet(`${name}-wide`, wide)}>
          Save a row for each situation
        </button>
      )}
    </div>
  );
}

interface Props {
  label: string;
  figures: Tabulated;
  /** How many cells of each row say what it is about. */
  keys: number;
  /** Puts one of those in players' words. */
  word?: (key: string) => string;
}

export function Figures({ label, figures: { head, body }, keys, word = spaced }: Props) {
  const width = head.at(-1)?.length ?? 0;
  return (
    <div class="sideways" role="group" aria-label={label} tabIndex={0}>
      <table class="figure-table">
        <thead>
          {head.map((row, at) => (
            <tr key={at}>
              {row.map((heading, at) =>
                heading ? (
                  <th key={at} scope="col" class={at < keys ? "key" : undefined}>
                    {spaced(heading)}
                  </th>
                ) : (
                  <td key={at} />
                ),
              )}
            </tr>
          ))}
        </thead>
        <tbody>
          {body.map(([cells, note], at) => (
            <tr key={at}>
              {cells.map((cell, at) =>
                at < keys ? (
                  <th key={at} scope="row" class="key">
                    {word(cell)}
                  </th>
                ) : (
                  <td key={at}>{cell}</td>
                ),
              )}
              {note && (
                <td class="note" colSpan={width - cells.length + 1}>
                  <Message text={note} />
                </td>
              )}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
