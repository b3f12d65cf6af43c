// The engine as the page sees it: a worker that is replaced when a script runs away.

import { type Answer, type Fault, type Reply, type Request, ownFault } from "./protocol";
import type { Job, Outcome } from "./worker";

/** The engine stops scripts a little sooner. This is for work that it cannot interrupt. */
const PATIENCE_SECONDS = 30;
/** How long work that nobody wants any more may hold up the next request. */
const GRACE_MS = 1000;

const TOO_SLOW = ownFault(
  `the engine was stopped after ${PATIENCE_SECONDS} seconds`,
  "try a smaller situation, or use the command line",
);
/** A browser's own stack can run out before a script reaches the engine's limit on calls. */
const TOO_DEEP = ownFault(
  "the script was stopped: its functions call each other too deeply for a browser",
  "look for a function that never stops calling itself, or write it as a loop",
);
const CRASHED = ownFault(
  "the engine stopped, most likely for lack of memory",
  "look for a list or map that keeps growing, or try a smaller situation",
);

let parts: { module: WebAssembly.Module; workerUrl: string } | undefined;

/** Fetches the engine and its worker once, so that a restart needs no network and cannot mix versions. */
export async function loadEngine(): Promise<void> {
  const get = async (file: string) => {
    const response = await fetch(file);
    if (!response.ok) throw new Error(`${file} could not be fetched (status ${response.status})`);
    return response.arrayBuffer();
  };
  const [module, worker] = await Promise.all([
    get("engine.wasm").then((bytes) => WebAssembly.compile(bytes)),
    get("worker.js"),
  ]);
  parts = { module, workerUrl: URL.createObjectURL(new Blob([worker], { type: "text/javascript" })) };
}

interface Question {
  request: Request;
  hear: (reply: Reply<never>) => void;
  watch?: (done: number) => void;
}

/** One worker. A new request takes the place of any earlier one, which then gets no reply. */
export class Engine {
  private worker?: Worker;
  private wanted?: Question;
  private running?: Question;
  private timer?: number;

  /** Long work tells `watch` what share of it is done, and is not stopped for as long as it does. */
  ask<R extends Request>(request: R, hear: (reply: Reply<Answer<R>>) => void, watch?: Question["watch"]): void {
    this.forget();
    this.wanted = { request, hear, watch };
    if (!this.running) this.start(this.wanted);
  }

  /** Drops the last request. */
  forget(): void {
    if (this.running && this.running === this.wanted) this.stopAfter(GRACE_MS);
    this.wanted = undefined;
  }

  close(): void {
    clearTimeout(this.timer);
    this.worker?.terminate();
    this.worker = this.running = undefined;
  }

  private start(question: Question): void {
    if (!parts) throw new Error("the engine has not been loaded");
    this.running = question;
    this.worker ??= this.hire(parts.workerUrl);
    this.worker.postMessage({ module: parts.module, request: JSON.stringify(question.request) } satisfies Job);
    this.stopAfter(PATIENCE_SECONDS * 1000);
  }

  private hire(url: string): Worker {
    const worker = new Worker(url);
    worker.onmessage = ({ data }: MessageEvent<Outcome | number>) => {
      if (typeof data === "number") {
        if (this.running === this.wanted) this.stopAfter(PATIENCE_SECONDS * 1000);
        this.running?.watch?.(data);
      } else if ("reply" in data) this.finish(JSON.parse(data.reply) as Reply<never>);
      else this.stop(/stack|recursion/i.test(data.crash) ? TOO_DEEP : CRASHED);
    };
    worker.onerror = (event) => {
      this.stop(ownFault(`the engine could not start: ${event.message}`, "reload the page"));
    };
    return worker;
  }

  private stopAfter(milliseconds: number): void {
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => {
      this.stop(TOO_SLOW);
    }, milliseconds);
  }

  private stop(fault: Fault): void {
    this.worker?.terminate();
    this.worker = undefined;
    this.finish({ fault });
  }

  private finish(reply: Reply<never>): void {
    clearTimeout(this.timer);
    const { running, wanted } = this;
    this.running = undefined;
    if (wanted === running) wanted?.hear(reply);
    else if (wanted) this.start(wanted);
  }
}

/** One worker, which answers in the order asked. */
export class Queue {
  private readonly engine = new Engine();
  private last: Promise<unknown> = Promise.resolve();

  /** The request is made when its turn comes. If there is none by then, there is no reply. */
  ask<R extends Request>(make: () => R | undefined): Promise<Reply<Answer<R>> | undefined> {
    const asked = this.last.then(
      () =>
        new Promise<Reply<Answer<R>> | undefined>((resolve) => {
          const request = make();
          if (request) this.engine.ask(request, resolve);
          else resolve(undefined);
        }),
    );
    this.last = asked;
    return asked;
  }

  /** Lets the worker go, once it has answered. */
  close(): void {
    void this.last.then(() => this.engine.close());
  }
}

/** Asks a worker of its own, and lets it go. */
export function askOnce<R extends Request>(request: R): Promise<Reply<Answer<R>>> {
  const engine = new Engine();
  return new Promise((resolve) => {
    engine.ask(request, (reply) => {
      engine.close();
      resolve(reply);
    });
  });
}
