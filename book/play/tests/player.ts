// The page as a player handles it, in any browser. Each action waits until it can be done.
//
// BROWSERS=firefox,webkit picks the browsers.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { setTimeout } from "node:timers/promises";

import { BROWSERS, type Browser } from "./browsers";
import { PATIENCE_MS, type Server, hasStalled, serve } from "./server";

/** A control's label, its `aria-label` or its own text: the whole of it, or a pattern. */
type Name = string | RegExp;

const NAMES = (process.env.BROWSERS?.split(",") ?? Object.keys(BROWSERS)) as (keyof typeof BROWSERS)[];
const started = new Map<string, Promise<Browser>>();
after(() => Promise.allSettled([...started.values()].map(async (browser) => (await browser).close())));

/** A test that runs in each browser. Its server has a port of its own, so the page starts with nothing stored. */
export function flow(name: string, body: (player: Player) => Promise<void>): void {
  for (const kind of NAMES) {
    test(`${name} (${kind})`, async () => {
      const attempt = async (mayStall: boolean): Promise<boolean> => {
        const starting = started.get(kind) ?? BROWSERS[kind]();
        started.set(kind, starting);
        const [browser, server] = [await starting, await serve()];
        try {
          await body(new Player(browser, server));
          return true;
        } catch (error) {
          if (mayStall && (await browser.run(hasStalled))) return false;
          throw error;
        } finally {
          await browser.leave();
          server.stop();
        }
      };
      if (await attempt(true)) return;
      await (await started.get(kind))?.close();
      started.delete(kind);
      await attempt(false);
    });
  }
}

export class Player {
  constructor(
    readonly browser: Browser,
    readonly server: Server,
  ) {}

  /** Opens an address in the book. */
  async open(address = "play/"): Promise<void> {
    await this.browser.open(new URL(address, this.server.url).href);
  }

  /** Firefox's driver would pass over the service worker, as a player's reload does not. */
  async reload(): Promise<void> {
    await this.browser.run(() => {
      document.documentElement.dataset.old = "";
      window.setTimeout(() => location.reload());
    });
    await until(async () => assert.deepEqual(await this.read("html[data-old]"), []));
  }

  /** Stops the server, once the page is kept for use offline. */
  async goOffline(): Promise<void> {
    const isKept = () => navigator.serviceWorker.controller?.scriptURL.endsWith("play/offline.js") ?? false;
    await until(async () => assert.ok(await this.browser.run(isKept), "the page is not kept"));
    this.server.stop();
  }

  /** Taps the first control with this name that is on show, within what a CSS selector finds. */
  tap(name: Name, within = "body"): Promise<void> {
    return until(async () => this.browser.click(await this.find(name, within)));
  }

  /** Taps what a CSS selector finds, such as a counter. */
  touch(selector: string): Promise<void> {
    const middle = (selector: string) => {
      const {
        x = NaN,
        y = NaN,
        width = 0,
        height = 0,
      } = document.querySelector(selector)?.getBoundingClientRect() ?? {};
      return [x + width / 2, y + height / 2].map(Math.round);
    };
    return until(async () => {
      const [x, y] = await this.browser.run(middle, selector);
      assert.ok(x && y, `there is no ${selector}`);
      await this.browser.clickAt(x, y);
    });
  }

  /** Types in place of what a box holds. */
  async type(name: Name, text: string): Promise<void> {
    await this.tap(name);
    await this.browser.selectAll();
    await this.browser.keys(text);
  }

  /** Picks from a menu by an option's words. Each browser draws menus outside the page, so this one is not tapped. */
  pick(name: Name, option: string): Promise<void> {
    const choose = (selector: string, words: string) => {
      const menu = document.querySelector<HTMLSelectElement>(selector);
      const option = [...(menu?.options ?? [])].find(({ text }) => text === words);
      if (option) option.selected = true;
      return option !== undefined && menu?.dispatchEvent(new Event("change", { bubbles: true }));
    };
    return until(async () => assert.ok(await this.browser.run(choose, await this.find(name), option), `no ${option}`));
  }

  /** The text of each element that a CSS selector finds, or its value if it is a box. */
  read(selector: string): Promise<string[]> {
    const texts = (selector: string) =>
      [...document.querySelectorAll(selector)].map((it) =>
        it instanceof HTMLInputElement ? it.value : it.textContent,
      );
    return this.browser.run(texts, selector);
  }

  /** Waits until an element that a CSS selector finds holds some text. */
  sees(selector: string, text: string | RegExp): Promise<void> {
    return until(async () => {
      const all = await this.read(selector);
      const holds = all.some((it) => (typeof text === "string" ? it.includes(text) : text.test(it)));
      assert.ok(holds, `no ${String(text)} in ${JSON.stringify(all)}`);
    });
  }

  private async find(name: Name, within = "body"): Promise<string> {
    const pattern = typeof name === "string" ? `^${name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")}$` : name.source;
    assert.ok(await this.browser.run(mark, pattern, within), `there is no control called ${String(name)}`);
    return "[data-found]";
  }
}

/** Runs in the page. Marks a control, and brings it clear of the docks. */
function mark(pattern: string, within: string): boolean {
  document.querySelector("[data-found]")?.removeAttribute("data-found");
  const controls = "button, a, summary, input, select, textarea, [role=button], [role=textbox], [tabindex]";
  const found = [...document.querySelectorAll<HTMLInputElement>(`:is(${within}) :is(${controls})`)].find((it) => {
    const parts = [...(it.labels ?? []), it, it.matches("summary") ? it.firstElementChild : null];
    const names = [it.getAttribute("aria-label"), ...parts.map((part) => part?.textContent)];
    const isNamed = names.some((name) => name && new RegExp(pattern).test(name.replace(/\s+/g, " ").trim()));
    return isNamed && !it.matches(":disabled") && it.checkVisibility();
  });
  found?.setAttribute("data-found", "");
  found?.scrollIntoView({ block: "center" });
  return found !== undefined;
}

/** Tries something until it does not throw. */
export async function until(attempt: () => Promise<unknown>): Promise<void> {
  for (const deadline = Date.now() + PATIENCE_MS; ;) {
    try {
      await attempt();
      return;
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
    await setTimeout(100);
  }
}
