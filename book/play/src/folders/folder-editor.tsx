// One folder: its files, one of them in the editor, and the check of them all together.

import { Faults, Warnings } from "../controls";
import type { Catalogue } from "../engine/protocol";
import { useAnswer } from "../engine/use-answer";
import { canSendFiles, saveFile, sendFile } from "../files";
import { notify, offerUndo } from "../shell/notices";
import { href, onward, redirect } from "../shell/route";
import { useShare } from "../shell/share";
import { folders, heldAs, ownRulesets } from "../state/own";
import { type Folder, type Own, type Script, isRuleset, plainName } from "../state/setup";
import { putInForce } from "../state/table";
import { useKept } from "../store/hooks";
import { Editor } from "../workshop/editor";
import { verdict } from "../workshop/workshop";
import { AddFile } from "./add-file";
import { folderLink, isSoundPath, zipped } from "./archive";

/** A pause in typing. The whole folder is checked each time. */
const DELAY_MS = 500;

interface Props {
  catalogue: Catalogue;
  id: string;
  path?: string;
}

export function FolderEditor(props: Props) {
  const { value, loading } = useKept(folders, props.id);
  if (loading) return null;
  return (
    <main class="bench folder">
      {value ? (
        <Editing {...props} folder={value} />
      ) : (
        <p class="notice fault">There is no such folder on this device.</p>
      )}
    </main>
  );
}

/** A path that no file has, in any letter case, as Windows and macOS need. */
function freePath(wanted: string, files: Script[]): string {
  let path = wanted;
  const isTaken = () => files.some(({ name }) => name.toLowerCase() === path.toLowerCase());
  for (let number = 2; isTaken(); number++) path = wanted.replace(/(\.[^/]*)?$/, `-${number}$&`);
  return path;
}

/** The folder with more files. None takes the place of another. */
function withFiles(folder: Folder, added: Script[]): Folder {
  const files = [...folder.files];
  for (const { name, text } of added) files.push({ name: freePath(name, files), text });
  return { ...folder, files };
}

function Editing({ catalogue, id, path, folder }: Props & { folder: Folder }) {
  useShare("the whole folder", () => folderLink(folder));
  const own: Own = { kind: "folder", id, ...folder };
  const others = ownRulesets(catalogue).filter((it) => it.id !== id);
  const check = useAnswer({ ask: "check_folder", folder, own: others }, DELAY_MS);
  const file = folder.files.find(({ name }) => name === path) ?? folder.files[0];
  const faults = check.fault ? [check.fault, ...check.fault.others] : (check.answer?.warnings ?? []);
  const faultsIn = (file: Script) => faults.filter(({ place }) => place?.file === `${folder.name}/${file.name}`);

  const change = (how: (old: Folder) => Folder) => folders.update(id, (old) => old && how(old));
  const changeFile = (path: string, part: Partial<Script>) =>
    change((old) => ({ ...old, files: old.files.map((it) => (it.name === path ? { ...it, ...part } : it)) }));
  const show = (path: string) => redirect("workshop", "folders", id, path);
  const add = async (files: Script[]) => {
    const last = files.length > 0 ? (await change((old) => withFiles(old, files)))?.files.at(-1) : undefined;
    if (last) show(last.name);
  };
  const rename = () => {
    const name = prompt("Name this folder", folder.name)?.trim();
    if (name) void change((old) => ({ ...old, name: plainName(name, old.name) }));
  };
  const move = ({ name }: Script) => {
    const next = prompt("Name this file. To put it in a folder, write it like tables/to-hit.yaml", name)?.trim();
    if (!next || next === name) return;
    const rest = folder.files.filter((it) => it.name !== name);
    if (!isSoundPath(next)) notify({ words: `“${next}” will not do as a file’s name.`, isFault: true });
    else if (freePath(next, rest) !== next) notify({ words: `There is a file “${next}” already.`, isFault: true });
    else void changeFile(name, { name: next }).then(() => show(next));
  };
  const remove = async (gone: Script) => {
    // The folder as it was goes to the bin, so the file can be had back long after the notice has gone.
    await folders.replace(id, { ...folder, files: folder.files.filter((it) => it !== gone) }, "");
    offerUndo(`Deleted the file “${gone.name}”.`, () => add([gone]));
  };

  const holding = heldAs(catalogue, own)?.holding;
  const places = holding?.ruleset
    ? [holding.ruleset]
    : catalogue.rulesets.filter(({ id }) => holding?.amends.includes(id));
  const use = async () => {
    const go = onward();
    await putInForce(
      own,
      places.map(({ id, procedures }) => ({ ruleset: id, procedure: procedures[0] ?? "" })),
    );
    go("table");
  };
  const unread = check.fault ? [] : (check.answer?.unread ?? []);
  const note = (file: Script) => {
    if (faultsIn(file).length > 0) return <small class="slip">{check.fault ? "has a fault" : "has a warning"}</small>;
    return unread.includes(file.name) && <small>no part of the rules</small>;
  };

  return (
    <>
      <div class="setup">
        <div class="row trail">
          <a class="quiet" href={href("workshop", "folders")}>
            ‹ All folders
          </a>
        </div>
        <section class="card charted" aria-label="Folder">
          <div class="row trail">
            <span>
              <h2>{folder.name}</h2>
              <small>{isRuleset(folder) ? "A ruleset" : "A club folder"}</small>
            </span>
            <button type="button" class="quiet" aria-label="Rename the folder" onClick={rename}>
              Rename
            </button>
          </div>
          <ul class="things files">
            {[...folder.files]
              .sort((a, b) => (a.name < b.name ? -1 : 1))
              .map((it) => (
                <li class="row" key={it.name}>
                  <button
                    type="button"
                    class="link"
                    aria-current={it === file || undefined}
                    onClick={() => show(it.name)}
                  >
                    {it.name}
                    {note(it)}
                  </button>
                </li>
              ))}
          </ul>
          <AddFile catalogue={catalogue} folder={folder} onAdd={(files) => void add(files)} />
          <div class="row actions">
            <button type="button" onClick={() => saveFile(zipped(folder))}>
              Save as a zip
            </button>
            {canSendFiles() && (
              <button type="button" onClick={() => void sendFile(zipped(folder))}>
                Send…
              </button>
            )}
          </div>
        </section>
      </div>
      <div class="setup">
        {file && (
          <>
            <div class="row trail">
              <span>
                <h2>{file.name}</h2>
              </span>
              <button type="button" class="quiet" aria-label="Rename the file" onClick={() => move(file)}>
                Rename
              </button>
              <button type="button" class="quiet" aria-label="Delete the file" onClick={() => void remove(file)}>
                Delete
              </button>
            </div>
            <Editor
              key={file.name}
              id={`${id}/${file.name}`}
              text={file.text}
              isYaml={!/\.rhai(\.txt)?$/i.test(file.name)}
              faults={check.busy ? undefined : faultsIn(file)}
              mild={!check.fault}
              definitions={catalogue.definitions}
              form={undefined}
              onChange={(text) => void changeFile(file.name, { text })}
            />
          </>
        )}
        <section aria-label="Check" aria-busy={check.busy}>
          <Warnings warnings={check.fault ? [] : faults} />
          {check.fault ? (
            <Faults fault={check.fault} />
          ) : (
            <div class="notice sound row">
              <p role="status">{check.answer && !check.busy ? verdict(check.answer) : "Checking…"}</p>
              <button type="button" disabled={check.busy || places.length === 0} onClick={() => void use()}>
                Use at the table
              </button>
            </div>
          )}
        </section>
        {holding?.scenarios.map(({ path, title }) => (
          <a key={path} class="quiet" href={href("battles", "new", `${id}/${path}`)}>
            Play “{title || path}” ›
          </a>
        ))}
        <p class="aside command">
          On the command line, once the zip is unpacked:{" "}
          <code>
            {isRuleset(folder) ? "--load" : "--house"} ./{folder.name}
          </code>
        </p>
      </div>
    </>
  );
}
