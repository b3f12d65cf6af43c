// A scenario in the editor. Each change goes to the engine in turn, and the text that comes back is stored.

import { useEffect, useRef, useState } from "preact/hooks";

import { type Scenario, scenarios } from "../battle/scenarios";
import { Queue } from "../engine/client";
import type { Drafted } from "../engine/generated";
import type { Catalogue, Edit, Fault } from "../engine/protocol";
import { useAnswer } from "../engine/use-answer";
import { notify } from "../shell/notices";
import { followed, rulesOf } from "../state/own";
import { type Setup, freshPlay } from "../state/setup";
import { capitalised } from "../words";

/** A pause in typing. */
const DELAY_MS = 250;

interface History {
  past: string[];
  future: string[];
  /** A spell of typing is one step. */
  isTyping: boolean;
}

/** Each scenario's history lasts while other screens are open. */
const histories = new Map<string, History>();

export interface Draft {
  text: string;
  setup: Setup;
  /** The last reading of it. It is of an earlier text if there is a `fault`, or while it is `busy`. */
  drafted?: Drafted;
  /** Why it cannot be read at all. */
  fault?: Fault;
  busy: boolean;
  /** Gives the reading after the change, unless that was refused. */
  edit: (edit: Edit) => Promise<Drafted | undefined>;
  type: (text: string) => void;
  choose: (setup: Setup) => void;
  undo?: () => void;
  redo?: () => void;
}

export function useDraft(catalogue: Catalogue, id: string, { name, text, ...kept }: Scenario): Draft {
  const [queue] = useState(() => new Queue());
  const [read, setRead] = useState<{ key?: string; drafted?: Drafted; fault?: Fault }>({});
  const history = histories.get(id) ?? { past: [], future: [], isTyping: false };
  histories.set(id, history);
  const named = useAnswer({ ask: "ruleset_of", scenario: { name, text } }, history.isTyping ? DELAY_MS : 0);
  const setup = followed({ ...(kept.setup ?? freshPlay({}).setup), ruleset: named.answer ?? "" }, catalogue);
  const rules = rulesOf(setup);
  const keyOf = (text: string) => JSON.stringify([text, rules]);
  const [key, isNamed] = [keyOf(text), (named.answer ?? named.fault) !== undefined];
  const latest = useRef({ text, key });
  latest.current = { text, key };
  const request = (edit: Edit | null) =>
    ({ ask: "scenario", scenario: { name, text: latest.current.text }, rules, edit }) as const;

  const store = (text: string, drafted?: Drafted) => {
    latest.current = { text, key: keyOf(text) };
    const title = drafted?.parts[0]?.keys.find(([{ name }]) => name === "title")?.[1];
    void scenarios.update(id, (old) => old && { ...old, text, ...(title ? { title } : {}) });
  };
  const record = (isTyping: boolean) => {
    if (!(isTyping && history.isTyping)) history.past.push(latest.current.text);
    Object.assign(history, { future: [], isTyping });
  };
  const step = (from: string[], to: string[]) => () => {
    to.push(latest.current.text);
    history.isTyping = false;
    store(from.pop() ?? latest.current.text);
  };

  useEffect(() => queue.close.bind(queue), []);
  useEffect(() => {
    if (read.key === key || !isNamed) return;
    const look = async () => {
      const reply = await queue.ask(() => (latest.current.key === key ? request(null) : undefined));
      if (reply) setRead((last) => ({ key, drafted: reply.answer ?? last.drafted, fault: reply.fault }));
    };
    const timer = setTimeout(() => void look(), history.isTyping ? DELAY_MS : 0);
    return () => clearTimeout(timer);
  }, [key, read.key, isNamed]);

  const edit = async (edit: Edit) => {
    const { answer: drafted, fault } = (await queue.ask(() => request(edit))) ?? {};
    if (fault) notify({ words: `${capitalised([fault.message, fault.hint].filter(Boolean).join(": "))}.` });
    if (drafted && drafted.text !== latest.current.text) {
      record(false);
      setRead({ key: keyOf(drafted.text), drafted });
      store(drafted.text, drafted);
    }
    return drafted;
  };
  return {
    ...{ text, setup, edit, drafted: read.drafted, fault: read.fault, busy: read.key !== key },
    type: (text) => {
      record(true);
      store(text);
    },
    choose: (setup) => void scenarios.update(id, (old) => old && { ...old, setup }),
    undo: history.past.length > 0 ? step(history.past, history.future) : undefined,
    redo: history.future.length > 0 ? step(history.future, history.past) : undefined,
  };
}
