// A table as a grid of cells to type in.

import { Message, type Option, Select, remedy } from "../controls";
import type { GridCell, GridColumn, Gridded } from "../engine/generated";
import type { OwnTable } from "../state/setup";
import { capitalised, spaced } from "../words";

type Edits = OwnTable["edits"];

interface Props {
  grid: Gridded;
  edits: Edits;
  /** Puts something in a cell, or what it was given if that is undefined. */
  onEdit: (row: string, column: string, typed: string | undefined) => void;
}

export function Grid({ grid: { title, by, columns, rows, blank }, edits, onEdit }: Props) {
  const named = (row: string, column: string) =>
    [`${spaced(by[0])} ${spaced(row)}`, by[1] && `${spaced(by[1])} ${spaced(column)}`].filter(Boolean).join(", ");
  const faulty = rows.flatMap(([row, cells], down) =>
    cells.flatMap(({ fault }, across) => (fault ? { fault, down, across, row } : [])),
  );
  return (
    <>
      <div class="sideways">
        <table class="grid" aria-label={title}>
          <thead>
            {by[1] !== null && (
              <tr>
                <td />
                <th scope="colgroup" colSpan={columns.length} class="across">
                  {spaced(by[1])}
                </th>
              </tr>
            )}
            <tr>
              <th scope="col">{spaced(by[0])}</th>
              {columns.map(({ heading }) =>
                heading ? (
                  <th scope="col" key={heading}>
                    {spaced(heading)}
                  </th>
                ) : (
                  <td key="" />
                ),
              )}
            </tr>
          </thead>
          <tbody>
            {rows.map(([row, cells], down) => (
              <tr key={row}>
                <th scope="row">{spaced(row)}</th>
                {columns.map((column, across) => {
                  const cell = cells[across];
                  const edit = edits.find(([one, other]) => one === row && other === column.heading);
                  return (
                    cell && (
                      <Cell
                        key={column.heading}
                        id={`cell-${down}-${across}`}
                        label={capitalised(named(row, column.heading))}
                        cell={cell}
                        column={column}
                        mayBeBlank={blank !== null}
                        typed={edit?.[2] ?? cell.given}
                        onType={(typed) => onEdit(row, column.heading, typed === cell.given ? undefined : typed)}
                      />
                    )
                  );
                })}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <div role="alert">
        {faulty.length > 0 && (
          <div class="notice fault">
            {faulty.map(({ fault: { message, hint }, down, across, row }) => (
              <p key={`${down}-${across}`} id={`cell-${down}-${across}-fault`}>
                <strong>{capitalised(named(row, columns[across]?.heading ?? ""))}: </strong>
                <Message text={message} />
                <small>
                  <Message text={capitalised(remedy(hint ?? `give ${columns[across]?.accepts}`))} />
                </small>
              </p>
            ))}
          </div>
        )}
      </div>
    </>
  );
}

interface CellProps {
  id: string;
  label: string;
  cell: GridCell;
  column: GridColumn;
  mayBeBlank: boolean;
  typed: string;
  onType: (typed: string) => void;
}

function Cell({ id, label, cell, column, mayBeBlank, typed, onType }: CellProps) {
  const { fault, is_changed, printed, given } = cell;
  const blank: Option[] = mayBeBlank ? [["", "–"]] : [];
  const describedBy = fault ? `${id}-fault` : is_changed ? `${id}-was` : undefined;
  const step = (event: KeyboardEvent) => {
    const way = { ArrowUp: -1, ArrowDown: 1, Enter: 1 }[event.key];
    if (!way) return;
    event.preventDefault();
    const next = id.replace(/\d+/, (down) => String(Number(down) + way));
    document.getElementById(next)?.focus();
  };
  return (
    <td class={fault ? "faulty" : is_changed ? "changed" : undefined}>
      {column.choices ? (
        <Select
          id={id}
          label={label}
          describedBy={describedBy}
          value={typed}
          options={[...blank, ...column.choices.map((name): Option => [name, spaced(name)])]}
          onPick={onType}
        />
      ) : (
        <input
          id={id}
          type="text"
          inputMode={column.is_digits ? "numeric" : "text"}
          autocomplete="off"
          autocapitalize="off"
          spellcheck={false}
          aria-label={label}
          aria-describedby={describedBy}
          aria-invalid={fault !== null}
          placeholder={mayBeBlank ? "–" : undefined}
          style={{ "--letters": Math.max(typed.length, given.length) }}
          value={typed}
          onFocus={(event) => event.currentTarget.select()}
          onInput={(event) => onType(event.currentTarget.value)}
          onKeyDown={step}
        />
      )}
      {fault && (
        <small class="slip" aria-hidden="true">
          <Message text={fault.message} />
        </small>
      )}
      {is_changed && printed === null && <small id={`${id}-was`}>new</small>}
      {is_changed && printed !== null && (
        <button
          type="button"
          class="was"
          aria-label={`${label} was ${spaced(printed) || "–"}: put that back`}
          onClick={() => onType(printed)}
        >
          <span id={`${id}-was`}>was {spaced(printed) || "–"}</span>
        </button>
      )}
    </td>
  );
}
