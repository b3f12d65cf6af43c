// The screen for battles: those on the device, and the scenarios to start one from.

import "../styles/battles.css";
import "../styles/board.css";
import "../styles/game.css";
import "../styles/scenario.css";

import { type Option, Select } from "../controls";
import { askOnce } from "../engine/client";
import type { Bundled } from "../engine/generated";
import type { Catalogue } from "../engine/protocol";
import { useAnswer } from "../engine/use-answer";
import { openFile } from "../files";
import { ScenarioEditor } from "../scenario/editor";
import { Importing } from "../scenario/importing";
import { notify } from "../shell/notices";
import { type ScreenProps, href, onward } from "../shell/route";
import { followed, rulesOf } from "../state/own";
import { freshPlay } from "../state/setup";
import type { Entry } from "../store/database";
import { useList } from "../store/hooks";
import { capitalised } from "../words";
import { Game } from "./game";
import { battles, receive } from "./kept";
import { NewBattle } from "./new-battle";
import { keepScenario, receiveScenario, scenarios } from "./scenarios";

export function Battles({ catalogue, path: [id, part] }: ScreenProps) {
  if (id === "import") return <Importing catalogue={catalogue} />;
  if (id === "edit" && part) return <ScenarioEditor key={part} catalogue={catalogue} id={part} />;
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
    if (file) await (/\.ya?ml(\.txt)?$/i.test(file.name) ? receiveScenario : receive)(file);
  };
  const write = async (ruleset: string) => {
    const go = onward();
    const setup = followed(freshPlay({ ruleset }).setup, catalogue);
    const { answer, fault } = await askOnce({
      ask: "files",
      origin: { from: "new_scenario", ruleset, rules: rulesOf(setup) },
    });
    if (fault) notify({ words: `${capitalised(fault.message)}.`, isFault: true });
    else if (answer[0]) await keepScenario({ ...answer[0], setup }, "edit", go);
  };
  const inFolders = catalogue.held.flatMap(({ own, holding }) =>
    (holding?.scenarios ?? []).map(({ path, title, about }) => ({
      name: `${own.id}/${path}`,
      title,
      about,
      ruleset: own.name,
    })),
  );
  const tile = ({ name, title, about, ruleset }: Pick<Bundled, "name" | "title" | "about" | "ruleset">) => (
    <li key={name} class="card">
      <a href={href("battles", "new", name)}>
        <strong>{title}</strong>
        <span>{about}</span>
        <small>{catalogue.rulesets.find(({ id }) => id === ruleset)?.title ?? ruleset}</small>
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
          Open a file
        </button>
        <a class="button" href={href("battles", "import")}>
          Import armies
        </a>
        <Select
          label="New scenario"
          value=""
          options={[["", "New scenario…"], ...catalogue.rulesets.map(({ id, title }): Option => [id, title])]}
          onPick={(ruleset) => void write(ruleset)}
        />
      </div>
      {own.length > 0 && <h2>Your scenarios</h2>}
      <Own entries={own} kind={scenarios} />
      {inFolders.length > 0 && (
        <section>
          <h2>In your folders</h2>
          <ul class="tiles">{inFolders.map(tile)}</ul>
        </section>
      )}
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
