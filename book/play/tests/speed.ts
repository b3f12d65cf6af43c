// How quickly the page answers on a slow phone, and how much it has to download. It asserts nothing.
//
// Chromium can slow only the page's own thread, so each worker is made to hold its answers back to match.

import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

import type { Page } from "playwright-core";

import { marked, orders, start, tapSquare } from "./battles";
import { BOOK, scene } from "./support";

const SLOWER = 4;

interface Watched {
  tapped: number;
  /** When the frame after the first change was drawn. */
  answered?: number;
}

declare global {
  interface Window {
    watched: Watched;
    thoughts: number[];
  }
}

/** Runs in the page, before it loads. */
function watch(): void {
  const watched: Watched = { tapped: 0 };
  window.watched = watched;
  addEventListener(
    "click",
    ({ timeStamp }) => Object.assign(watched, { tapped: timeStamp, answered: undefined }),
    true,
  );
}

/** The time from a tap, or with no `act` from a reload, until the frame in which a selector first finds something. */
async function untilShown(page: Page, selector: string, act?: () => Promise<unknown>): Promise<number> {
  const wait = (selector: string) => {
    const { watched } = window;
    const observer = new MutationObserver(() => {
      if (!document.querySelector(selector)) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => (watched.answered = performance.now())));
    });
    watched.answered = undefined;
    observer.observe(document, { subtree: true, childList: true, attributes: true });
  };
  await (act ? page.evaluate(wait, selector) : page.addInitScript(wait, selector));
  await (act ? act() : page.reload());
  await page.waitForFunction(() => window.watched.answered, undefined, { polling: 100 });
  const { tapped, answered = 0 } = await page.evaluate(() => window.watched);
  return answered - tapped;
}

/** Runs in the page. Times each order of a bot's, and leaves no pause between them. */
function timeTheBots(): void {
  window.thoughts = [];
  const wait = window.setTimeout.bind(window);
  Object.assign(window, { setTimeout: (then: () => void, time = 0) => wait(then, time < 1000 ? 0 : time) });
  window.Worker = class extends Worker {
    override postMessage(job: { request: string }): void {
      const asked = performance.now();
      const note = () => window.thoughts.push(performance.now() - asked);
      if (job.request.endsWith('{"to":"step"}}')) this.addEventListener("message", note, { once: true });
      super.postMessage(job);
    }
  };
}

/** Runs in each worker, before its own code. */
function dawdle(slower: number): void {
  let asked = 0;
  const send = postMessage.bind(self);
  addEventListener("message", () => (asked = performance.now()));
  self.postMessage = (answer: unknown) =>
    void setTimeout(() => send(answer), (slower - 1) * (performance.now() - asked));
}

function report(what: string, times: number[]): void {
  const sorted = times.map(Math.round).sort((a, b) => a - b);
  console.log(`${what}: median ${sorted[sorted.length >> 1]} ms, worst ${sorted.at(-1)} ms, of ${sorted.length}`);
}

async function slowed(page: Page): Promise<void> {
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await page.locator(".bars, .counter").first().waitFor();
  await page.waitForLoadState("networkidle");
  await page.addInitScript(watch);
  await (await page.context().newCDPSession(page)).send("Emulation.setCPUThrottlingRate", { rate: SLOWER });
}

scene("speed", async ({ visit, replaced }) => {
  const worker = readFileSync(join(BOOK, "play/worker.js"), "utf8");
  replaced.set("play/worker.js", `(${String(dawdle)})(${SLOWER});${worker}`);
  const files = readdirSync(join(BOOK, "play")).map((file) => gzipSync(readFileSync(join(BOOK, "play", file))));
  console.log(`download: ${(files.reduce((sum, { length }) => sum + length, 0) / 1e6).toFixed(2)} MB with gzip`);

  const table = await visit();
  await slowed(table);
  const visits = [];
  for (let visit = 0; visit < 5; visit++) visits.push(await untilShown(table, ".bars"));
  report("a second visit, to its odds", visits);
  await table.close();

  for (const name of ["edgehill", "albuera"]) {
    const page = await visit(`play/#battles/new/${name}`, { reducedMotion: "reduce" });
    await start(page);
    await slowed(page);
    report(`${name}, a second visit`, [await untilShown(page, ".counter")]);
    const [picks, marks, moves] = [[] as number[], [] as number[], [] as number[]];
    for (const square of (await marked(page, "ready")).slice(0, name === "albuera" ? 7 : 14)) {
      picks.push(await untilShown(page, ".chosen", () => tapSquare(page, square)));
      await page.getByText("Umpire’s corrections").waitFor();
      const [[to], number] = [await marked(page, "reach"), await page.locator(".game").getAttribute("data-order")];
      const [times, selector] =
        marks.length > moves.length ? [moves, `.game:not([data-order="${number}"])`] : [marks, ".goal"];
      if (to) times.push(await untilShown(page, selector, () => tapSquare(page, to)));
      if (to) await page.locator(`.game:not([data-order="${number}"])`).waitFor();
      await page.keyboard.press("Escape");
      await orders(page).getByRole("log").waitFor({ state: "attached" });
    }
    report(`${name}, a tap on a counter`, picks);
    report(`${name}, a tap on a square, until it is marked`, marks);
    report(`${name}, the same until the order is carried out`, moves);
    await page.close();
  }

  for (const name of ["edgehill", "lutzen", "albuera"]) {
    const page = await visit(`play/#battles/new/${name}`, { reducedMotion: "reduce" });
    await page.evaluate(timeTheBots);
    await page.locator(".fields select").first().selectOption({ label: "Marshal bot" });
    await start(page, "Marshal bot");
    await page.locator(".ending").waitFor({ timeout: 0 });
    report(`${name}, one of marshal's orders`, await page.evaluate(() => window.thoughts));
    await page.close();
  }
});
