// Chromium, and the page as a player handles it. `player.ts` is for flows that must pass in every browser.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";

import type { BrowserContextOptions, Locator, Page } from "playwright-core";

import { PATIENCE_MS, type Server, hasStalled, launchChromium, serve } from "./server";

export { BOOK } from "./server";

let browser = await launchChromium();
after(() => browser.close());

/** What the command line prints. */
export function printed(...words: string[]): string {
  const program = resolve("../..", process.env.CARGO_TARGET_DIR ?? "target", "debug/linstock");
  return execFileSync(program, words, { encoding: "utf8", stdio: "pipe" });
}

export function linstock(...words: string[]): unknown {
  return JSON.parse(printed(...words, "--json"));
}

/** An empty folder, which goes when the tests end. */
export function folder(): string {
  const path = mkdtempSync(join(tmpdir(), "linstock-"));
  process.once("exit", () => rmSync(path, { recursive: true }));
  return path;
}

/** The file that a button saves. */
export async function saved(page: Page, button: string): Promise<Buffer> {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, button)]);
  return readFileSync(await download.path());
}

/** Gives a file to the button that asks for one. */
export async function offer(page: Page, button: string, name: string, content: string | Buffer): Promise<void> {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(page, button)]);
  await chooser.setFiles({ name, mimeType: "application/octet-stream", buffer: Buffer.from(content) });
}

export interface Site extends Server {
  /** Opens an address in a browser that has never been here. */
  visit: (address?: string, options?: BrowserContextOptions) => Promise<Page>;
}

/** A test with a server to itself. It also fails if a page throws, or fetches from anywhere else. */
export function scene(name: string, body: (site: Site) => Promise<void>): void {
  const attempt = async (mayStall: boolean): Promise<boolean> => {
    const [server, troubles] = [await serve(), [] as string[]];
    const { url, stop } = server;

    const visit: Site["visit"] = async (address = "play/", options = {}) => {
      const context = await browser.newContext({ viewport: { width: 390, height: 844 }, ...options });
      context.setDefaultTimeout(PATIENCE_MS);
      context.on("weberror", (error) => troubles.push(String(error.error())));
      context.on("request", (request) => {
        if (/^http/.test(request.url()) && !request.url().startsWith(url)) troubles.push(request.url());
      });
      const page = await context.newPage();
      await page.goto(new URL(address, url).href);
      return page;
    };
    try {
      await body({ ...server, visit });
      assert.deepEqual(troubles, []);
      return true;
    } catch (error) {
      const pages = mayStall ? browser.contexts().flatMap((context) => context.pages()) : [];
      const stalled = await Promise.all(pages.map((page) => page.evaluate(hasStalled).catch(() => false)));
      if (stalled.includes(true)) return false;
      throw error;
    } finally {
      await Promise.all(browser.contexts().map((context) => context.close()));
      stop();
    }
  };
  test(name, async () => {
    if (await attempt(true)) return;
    browser = await browser.close().then(launchChromium);
    await attempt(false);
  });
}

/** Waits until `look` gives what is expected. */
export async function becomes<T>(look: () => Promise<T>, expected: T): Promise<void> {
  const deadline = Date.now() + PATIENCE_MS;
  while (!isDeepStrictEqual(await look(), expected) && Date.now() < deadline) await setTimeout(100);
  assert.deepEqual(await look(), expected);
}

/** Waits until a part of the page holds some text. */
export async function shows(part: Locator, text: string | RegExp): Promise<void> {
  await part
    .filter({ hasText: text })
    .first()
    .waitFor()
    .catch(async () => assert.fail(`no ${String(text)} in ${JSON.stringify(await part.allInnerTexts())}`));
}

export const region = (page: Page, name: string) => page.getByRole("region", { name, exact: true });
export const control = (page: Page, label: string) => page.getByLabel(label, { exact: true });
export const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).click();
export const unfold = (page: Page, name: string) => page.getByRole("heading", { name, exact: true }).click();
export const editor = (page: Page, name = "Script") => page.getByRole("textbox", { name, exact: true });
export const scriptIn = async (page: Page) => (await page.locator(".cm-line").allTextContents()).join("\n");

export function workshop(script: string, name = "example"): string {
  return `play/#${new URLSearchParams({ name, script }).toString()}`;
}

export async function write(page: Page, script: string, name?: string): Promise<void> {
  await editor(page, name).press("ControlOrMeta+a");
  await page.keyboard.insertText(script);
}

/** Each row of an output's chart: the outcome, and then its chances. */
export function bars(page: Page, output: string): Promise<string[][]> {
  const rows = page.locator(`table[aria-label="Odds of ${output}"] tbody tr`);
  return rows.evaluateAll((rows) =>
    rows.map((row) => [...row.querySelectorAll("th, td:not(.track)")].map((cell) => cell.textContent)),
  );
}

/** The value of each output of the roll. */
export const result = (page: Page) => control(page, "Result").locator("dd").allTextContents();

export async function shareLink(page: Page): Promise<string> {
  await press(page, "Share");
  const link = await page.getByRole("textbox", { name: "Link" }).inputValue();
  await page.keyboard.press("Escape");
  return link;
}

export function overflows(page: Page): Promise<boolean> {
  return page.evaluate(() => document.documentElement.scrollWidth > document.documentElement.clientWidth);
}

/** Whatever does not fit: a page that scrolls sideways, a figure or word split over two lines, a menu's choice cut off. */
export async function misfits(page: Page): Promise<string[]> {
  const found = await page.evaluate(() => {
    const found: string[] = [];
    const [texts, range] = [document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), new Range()];
    for (let node = texts.nextNode(); node; node = texts.nextNode()) {
      if (!node.parentElement?.checkVisibility() || node.parentElement.closest("code, .cm-editor")) continue;
      for (const { 0: word, index } of node.textContent?.matchAll(/\d[\d.,]*\d%?|\d%|\b\p{L}{2,14}\b/gu) ?? []) {
        range.setStart(node, index);
        range.setEnd(node, index + word.length);
        if (new Set([...range.getClientRects()].map(({ top }) => Math.round(top))).size > 1)
          found.push(`split: ${word}`);
      }
    }
    for (const menu of document.querySelectorAll("select")) {
      const alone = menu.cloneNode() as HTMLSelectElement;
      alone.append(new Option(menu.selectedOptions[0]?.text));
      alone.style.cssText = "position: fixed; width: auto; max-width: none";
      menu.after(alone);
      if (menu.checkVisibility() && alone.offsetWidth > menu.offsetWidth + 1)
        found.push(`cut off: ${alone.textContent}`);
      alone.remove();
    }
    return found;
  });
  return (await overflows(page)) ? ["the page scrolls sideways", ...found] : found;
}
