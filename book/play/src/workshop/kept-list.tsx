// The things of one kind, each a link to its editor.

import { href } from "../shell/route";
import { useList } from "../store/hooks";
import type { Kind } from "../store/kind";

export function KeptList<T>({ kind, none }: { kind: Kind<T>; none: string }) {
  const all = useList(kind);
  if (!all) return null;
  return all.length === 0 ? (
    <p class="aside">{none}</p>
  ) : (
    <ul class="things">
      {all.map(({ id, name, about }) => (
        <li class="row" key={id}>
          <a href={href(...(kind.route?.(id) ?? []))}>
            <strong>{name}</strong>
            <small>{about}</small>
          </a>
          <button type="button" class="quiet" aria-label={`Delete ${name}`} onClick={() => void kind.remove(id)}>
            Delete
          </button>
        </li>
      ))}
    </ul>
  );
}
