// Chromium, Firefox and WebKit behind one small interface. Playwright drives the first, and WebDriver the others.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { setTimeout } from "node:timers/promises";

import { PATIENCE_MS, launchChromium, onPath } from "./server";

export interface Browser {
  open: (url: string) => Promise<unknown>;
  /** Runs a function in the page. It can use nothing from outside itself but its arguments, which must be JSON. */
  run: <A extends unknown[], R>(script: (...args: A) => R, ...args: A) => Promise<Awaited<R>>;
  /** A real click, on the element that a CSS selector finds. */
  click: (selector: string) => Promise<unknown>;
  /** A real click, at a point of the window. */
  clickAt: (x: number, y: number) => Promise<unknown>;
  selectAll: () => Promise<unknown>;
  /** Real key presses, into whatever has the focus. A line break is Enter. */
  keys: (text: string) => Promise<unknown>;
  /** Leaves the page, at the end of a test. */
  leave: () => Promise<unknown>;
  close: () => Promise<unknown>;
}

const [ENTER, CONTROL] = ["\uE006", "\uE009"];
const SIZE = { width: 500, height: 900 };

export const BROWSERS = {
  async chromium(): Promise<Browser> {
    const browser = await launchChromium();
    const fresh = async () => {
      const page = await browser.newPage({ viewport: SIZE });
      page.setDefaultTimeout(PATIENCE_MS);
      return page;
    };
    let page = await fresh();
    return {
      open: (url) => page.goto(url),
      run: (script, ...args) => page.evaluate<never>(`(${String(script)})(...${JSON.stringify(args)})`),
      click: (selector) => page.click(selector, { timeout: 5000 }),
      clickAt: (x, y) => page.mouse.click(x, y),
      selectAll: () => page.keyboard.press("ControlOrMeta+a"),
      keys: (text) => page.keyboard.type(text),
      // A tab that has been through other sites sometimes stops drawing.
      leave: async () => (page = await page.close().then(fresh)),
      close: () => browser.close(),
    };
  },
  firefox: () =>
    webDriver([onPath("geckodriver")], {
      "moz:firefoxOptions": { binary: onPath("firefox-esr", "firefox"), args: ["-headless"] },
    }),
  // WebKitGTK has no headless mode, so it gets a display of its own.
  webkit: () => webDriver([onPath("xvfb-run"), "--auto-servernum", onPath("WebKitWebDriver")], {}),
};

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

async function webDriver([program = "", ...words]: string[], capabilities: object): Promise<Browser> {
  const port = await freePort();
  // In a process group of its own, so that its display and its browser end with it.
  const driver = spawn(program, [...words, `--port=${port}`], { detached: true, stdio: "ignore" });
  const end = () => {
    if (driver.pid && driver.exitCode === null) process.kill(-driver.pid);
  };
  process.once("exit", end);
  driver.unref();

  const send = async <T>(path: string, body?: object, method = body ? "POST" : "GET") => {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, {
      method,
      headers: { "content-type": "application/json" },
      body: JSON.stringify(body),
    });
    const { value } = (await response.json()) as { value: T };
    if (!response.ok) throw new Error(`${path}: ${JSON.stringify(value).slice(0, 300)}`);
    return value;
  };
  const deadline = Date.now() + PATIENCE_MS;
  while (!(await send("/status").catch(() => Date.now() > deadline))) await setTimeout(100);
  const { sessionId } = await send<{ sessionId: string }>("/session", { capabilities: { alwaysMatch: capabilities } });
  const ask = <T>(path: string, body: object) => send<T>(`/session/${sessionId}/${path}`, body);
  const strike = (actions: object[]) => ask("actions", { actions: [{ type: "key", id: "keys", actions }] });
  const pressed = (value: string) => ["keyDown", "keyUp"].map((type) => ({ type, value }));
  await ask("window/rect", SIZE);

  return {
    open: (url) => ask("url", { url }),
    run: (script, ...args) => ask("execute/sync", { script: `return (${String(script)})(...arguments)`, args }),
    click: async (value) => {
      const [element] = Object.values(await ask<Record<string, string>>("element", { using: "css selector", value }));
      await ask(`element/${element}/click`, {});
    },
    clickAt: (x, y) => {
      const actions = [
        { type: "pointerMove", x, y },
        { type: "pointerDown", button: 0 },
        { type: "pointerUp", button: 0 },
      ];
      return ask("actions", { actions: [{ type: "pointer", id: "mouse", actions }] });
    },
    selectAll: () => strike([{ type: "keyDown", value: CONTROL }, ...pressed("a"), { type: "keyUp", value: CONTROL }]),
    keys: (text) => strike(Array.from(text.replaceAll("\n", ENTER), pressed).flat()),
    leave: () => ask("url", { url: "about:blank" }),
    close: async () => {
      await send(`/session/${sessionId}`, undefined, "DELETE").finally(end);
      process.off("exit", end);
    },
  };
}
