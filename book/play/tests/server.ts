// A server for the built book, on this computer only.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join, resolve } from "node:path";

import { type Browser, chromium } from "playwright-core";

import { lagging } from "./lag";

export const BOOK = resolve("../../target/book");
/** Only a failing test waits this long. */
export const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 120_000);
/** GitHub Pages serves a book from a folder, not from the root. */
const FOLDER = "/linstock/";
const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".css": "text/css",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
};

export interface Server {
  /** The book's address. */
  url: string;
  /** Served in place of the files of the book with these paths. */
  replaced: Map<string, string | Buffer>;
  /** From now on `index.html` and `.html` are redirected away, as by Cloudflare Pages and Netlify. */
  tidyAddresses: () => void;
  stop: () => void;
}

export async function serve(): Promise<Server> {
  const replaced: Server["replaced"] = new Map();
  let isTidy = false;
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url ?? "", url);
    if (isTidy && pathname.endsWith(".html")) {
      response.writeHead(308, { location: pathname.replace(/(index)?\.html$/, "") }).end();
      return;
    }
    const named = pathname.replace(/\/$/, "/index.html").slice(FOLDER.length);
    const path = isTidy && !extname(named) ? `${named}.html` : named;
    Promise.resolve(replaced.get(path) ?? readFile(join(BOOK, path))).then(
      (content) => response.setHeader("content-type", TYPES[extname(path)] ?? "text/plain").end(lagging(path, content)),
      () => response.writeHead(404).end(),
    );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}${FOLDER}`;
  return { url, replaced, tidyAddresses: () => (isTidy = true), stop: () => server.close().closeAllConnections() };
}

/** Runs in the page. A browser whose timers run but which draws few frames is at fault itself, so its test gets another try. */
export function hasStalled(): Promise<boolean> {
  let frames = 0;
  return new Promise((resolve) => {
    const count = () => (++frames < 20 ? requestAnimationFrame(count) : resolve(false));
    count();
    setTimeout(() => resolve(true), 5000);
  });
}

/** With no graphics card, Chromium would imitate one, which is slow and now and then stops drawing. */
export function launchChromium(): Promise<Browser> {
  return chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath("chromium"), args: ["--disable-gpu"] });
}

/** The path of the first of these programs that is installed. */
export function onPath(...programs: string[]): string {
  const search = `${programs.map((program) => `command -v ${program}`).join(" || ")} || true`;
  const PATH = `${process.env.PATH}:${resolve("../../target/tools/geckodriver/bin")}`;
  const found = execFileSync("sh", ["-c", search], { encoding: "utf8", env: { PATH } }).trim();
  if (!found) throw new Error(`the tests need ${programs.join(" or ")}, which .ci/book installs`);
  return found;
}
