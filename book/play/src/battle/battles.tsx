// The screen for battles: those on the device, and the scenarios to start one from.

import "../styles/battles.css";
import "../styles/board.css";
import "../styles/game.css";

import type { Bundled } from "../engine/generated";
import type { Catalogue } from "../engine/protocol";
import { useAnswer } from "../engine/use-answer";
import { openFile } from "../files";
import { type ScreenProps, href } from "../shell/route";
import type { Entry } from "../store/database";
import { useList } from "../store/hooks";
import { Game } from "./game";
import { battles, receive } from "./kept";
import { NewBattle } from "./new-battle";
import { scenarios } from "./scenarios";

export function Battles({ catalogue, path: [id, part] }: ScreenProps) {
  return id && id !== "new" ? <Game key={id} id={id} part={part} /> : <Choosing catalogue={catalogue} chosen={part} />;
}

function Choosing({ catalogue, chosen }: { catalogue: Catalogue; chosen?: string }) {
  const bundled = useAnswer({ ask: "scenarios" }).answer;
  const [kept, own] = [useList(battles), useList(scenarios)];
  if (!bundled || !kept || !own) return null;
  if (chosen)
    return (
      <NewBattle key={chosen} catalogue={catalogue} id={chosen} bundled={bundled.find(({ name }) => name === chosen)} />
    );

  const open = async () => {
    const file = await openFile();
    if (file) await receive(file);
  };
  const tile = ({ name, title, about, ruleset }: Bundled) => (
    <li key={name} class="card">
      <a href={href("battles", "new", name)}>
        <strong>{title}</strong>
        <span>{about}</span>
        <small>{catalogue.rulesets.find(({ id }) => id === ruleset)?.title}</small>
      </a>
    </li>
  );
  const groups: [string, (it: Bundled) => boolean][] = [
    ["Learn a board game", ({ teaches }) => teaches],
    ["Umpire a game with miniatures", ({ has_board }) => !has_board],
    ["Refight a battle on a board", ({ has_board, teaches }) => has_board && !teaches],
  ];
  return (
    <main class="battles">
      {kept.length > 0 && <h2>Your battles</h2>}
      <Own entries={[...kept].sort((a, b) => b.changed - a.changed)} kind={battles} />
      <div class="chips">
        <button type="button" onClick={() => void open()}>
          Open a .battle file
        </button>
      </div>
      {own.length > 0 && <h2>Your scenarios</h2>}
      <Own entries={own} kind={scenarios} />
      {groups.map(([heading, belongs]) => (
        <section key={heading}>
          <h2>{heading}</h2>
          <ul class="tiles">{bundled.filter(belongs).map(tile)}</ul>
        </section>
      ))}
    </main>
  );
}

function Own({ entries, kind }: { entries: Entry[]; kind: Pick<typeof battles, "route" | "remove"> }) {
  return entries.length === 0 ? null : (
    <ul class="tiles">
      {entries.map(({ id, name, about, changed }) => (
        <li key={id} class="card">
          <a href={href(...(kind.route?.(id) ?? []))}>
            <strong>{name}</strong>
            <span>{about}</span>
            <small>{new Date(changed).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" })}</small>
          </a>
          <button type="button" class="quiet" aria-label={`Delete ${name}`} onClick={() => void kind.remove(id)}>
            Delete
          </button>
        </li>
      ))}
    </ul>
  );
}
