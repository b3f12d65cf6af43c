// Keeps a component supplied with the engine's answer to a request that changes.

import { useEffect, useState } from "preact/hooks";

import { Engine } from "./client";
import type { Answer, Fault, Request } from "./protocol";

export interface Heard<A> {
  /** The latest answer. It outlasts a fault, so that the page does not collapse while someone types. */
  answer?: A;
  fault?: Fault;
  /** Whether these belong to an earlier request. */
  busy: boolean;
}

/** Each use has a worker to itself, so that slow odds hold up neither the form nor the dice. */
export function useAnswer<R extends Request>(request: R | null, delayMs = 0): Heard<Answer<R>> {
  const [engine] = useState(() => new Engine());
  const [heard, setHeard] = useState<{ to?: string; answer?: Answer<R>; fault?: Fault }>({});
  const key = JSON.stringify(request);

  useEffect(() => {
    if (!request) return;
    const timer = setTimeout(() => {
      engine.ask(request, ({ answer, fault }) => {
        setHeard((last) => ({ to: key, answer: answer ?? last.answer, fault }));
      });
    }, delayMs);
    return () => {
      clearTimeout(timer);
      engine.forget();
    };
  }, [key]);
  useEffect(() => engine.close.bind(engine), []);

  return { answer: heard.answer, fault: heard.fault, busy: request !== null && heard.to !== key };
}
