// The keys of one part of a scenario, as a form.

import { useEffect, useRef, useState } from "preact/hooks";

import { Field } from "../bench/field";
import type { Drafted } from "../engine/generated";
import type { Input } from "../engine/protocol";
import { title } from "../words";
import type { Draft } from "./draft";

/** A pause in typing. */
const DELAY_MS = 400;
/** With more keys than this, those that are not given wait under More. */
const FEW = 6;

export function Keys({ draft, drafted, part }: { draft: Draft; drafted: Drafted; part: number }) {
  const keys = drafted.parts[part]?.keys ?? [];
  // A key stays where it first was, so that it does not jump from under the finger.
  const [first] = useState(() => {
    const sort = keys.find(([{ kind }]) => kind === "choice")?.[0];
    return keys.flatMap(([input, text]) => (text || input === sort || keys.length <= FEW ? input.name : []));
  });
  const fields = (isFirst: boolean) => (
    <div class="fields">
      {keys
        .filter(([{ name }]) => first.includes(name) === isFirst)
        .map(([input, text]) => (
          <Key
            key={input.name}
            input={{
              ...input,
              slip: drafted.faults.find((it) => it.part === part && it.key === input.name)?.fault ?? null,
            }}
            text={text}
            onSet={(text) => void draft.edit({ do: "set", part, key: input.name, text })}
          />
        ))}
    </div>
  );
  return (
    <>
      {fields(true)}
      {keys.length > first.length && (
        <details>
          <summary>More</summary>
          {fields(false)}
        </details>
      )}
    </>
  );
}

function Key({ input, text, onSet }: { input: Input; text: string; onSet: (text: string) => void }) {
  const label = title(input.name === "at" ? "square" : input.name);
  if (input.kind !== "flag" && input.kind !== "choice") return <Typed {...{ input, label, text, onSet }} />;
  const usual = String(input.default ?? "");
  return (
    <Field
      input={{ ...input, default: usual, choices: usual ? input.choices : ["", ...(input.choices ?? [])] }}
      label={label}
      value={text || usual}
      onChange={(value) => onSet(value === usual ? "" : ({ true: "yes", false: "no" }[value] ?? value))}
    />
  );
}

/** What is typed is sent after a pause, or on leaving. An empty box takes the key away. */
export function Typed({ input, label, text, onSet }: Parameters<typeof Key>[0] & { label: string }) {
  const [typed, setTyped] = useState(text);
  const state = useRef<{ sent: string; waiting?: () => void }>({ sent: text }).current;
  const flush = () => {
    state.waiting?.();
    state.waiting = undefined;
  };
  useEffect(() => {
    if (text !== state.sent) setTyped((state.sent = text));
  }, [text]);
  useEffect(() => {
    const timer = setTimeout(flush, DELAY_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  const type = (value: string) => {
    setTyped(value);
    state.waiting = value.trim() || input.name !== "name" ? () => onSet((state.sent = value.trim())) : undefined;
  };
  const number = Number(typed.replace(/[, ]/g, ""));
  return (
    <div class={input.name === "about" || input.name === "title" ? "typed wide" : "typed"} onFocusOut={flush}>
      <Field
        input={{ ...input, default: "", value: number, usual: [number] }}
        {...{ label }}
        value={typed}
        onChange={type}
      />
    </div>
  );
}
