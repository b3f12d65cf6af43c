// What is in the store, kind by kind, and what was lately deleted or replaced.

import { href } from "../shell/route";
import type { Entry } from "../store/database";
import { useStored } from "../store/hooks";
import { kinds } from "../store/kind";
import { DAYS_IN_BIN } from "../store/lasting";
import { entries, retry } from "../store/rows";
import { capitalised, counted, when } from "../words";

export function Things() {
  const all = useStored(() => entries())?.filter(({ kind }) => kinds.has(kind));
  if (!all) return null;
  const kept = all.filter(({ binned }) => !binned).sort((a, b) => b.changed - a.changed);
  const binned = all.filter(({ binned }) => binned).sort((a, b) => (b.binned ?? 0) - (a.binned ?? 0));
  return (
    <>
      {kept.length === 0 && <p class="aside">Nothing is saved yet. Whatever you make is kept here as you go.</p>}
      {[...kinds.values()]
        .filter(({ name }) => kept.some(({ kind }) => kind === name))
        .map(({ name, nouns }) => (
          <section class="card" key={name} aria-label={capitalised(nouns)}>
            <header>
              <h2>{capitalised(nouns)}</h2>
            </header>
            <ul class="things">{kept.map((entry) => entry.kind === name && <Thing key={entry.id} entry={entry} />)}</ul>
          </section>
        ))}
      {binned.length > 0 && <Bin binned={binned} />}
    </>
  );
}

function Thing({ entry: { kind, id, name, about, changed } }: { entry: Entry }) {
  const route = kinds.get(kind)?.route?.(id);
  const words = (
    <>
      <strong>{name}</strong>
      <small>{[about, `changed ${when(changed)}`].filter(Boolean).join(", ")}</small>
    </>
  );
  return (
    <li class="row">
      {route ? <a href={href(...route)}>{words}</a> : <span>{words}</span>}
      <button
        type="button"
        class="quiet"
        aria-label={`Delete ${name}`}
        onClick={() => void kinds.get(kind)?.remove(id)}
      >
        Delete
      </button>
    </li>
  );
}

function Bin({ binned }: { binned: Entry[] }) {
  const empty = async () => {
    if (!confirm(`Delete ${counted(binned.length, "thing")} for good? This cannot be undone.`)) return;
    for (const { kind, id } of binned) await kinds.get(kind)?.erase(id);
    await retry();
  };
  return (
    <details class="card">
      <summary>
        <h2>Deleted or replaced</h2>
        <span class="aside">{binned.length}</span>
      </summary>
      <p class="aside">These are kept for {DAYS_IN_BIN} days, and are not in a backup.</p>
      <ul class="things">
        {binned.map(({ kind, id, name, binned = 0 }) => (
          <li class="row" key={`${kind}/${id}`}>
            <span>
              <strong>{name}</strong>
              <small>
                {capitalised(kinds.get(kind)?.noun ?? "")}, put here {when(binned)}
              </small>
            </span>
            <button
              type="button"
              class="quiet"
              aria-label={`Bring back ${name}`}
              onClick={() => void kinds.get(kind)?.recover(id)}
            >
              Bring back
            </button>
          </li>
        ))}
      </ul>
      <button type="button" onClick={() => void empty()}>
        Delete these for good
      </button>
    </details>
  );
}
