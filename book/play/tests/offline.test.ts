import { readFile } from "node:fs/promises";
import { join } from "node:path";

import type { Page } from "playwright-core";

import { BOOK, becomes, control, press, result, scene, shows, workshop } from "./support";

const isKept = (page: Page) => page.evaluate(() => navigator.serviceWorker.controller !== null);

scene("once opened, the page works with no server", async ({ visit, stop, url }) => {
  const first = await visit();
  await becomes(() => isKept(first), true);
  stop();
  const page = await first.context().newPage();
  await first.close();

  await page.goto(`${url}play/index.html?from=chat`);
  await press(page, "My dice");
  await control(page, "Faces rolled").fill("4 4");
  await becomes(() => result(page), ["fine", "3", "0", "3"]);
  await page.goto(url + workshop("total(2, 6)"));
  await shows(page.locator(".glance"), "mean 7.00");
});

scene("a new version takes the place of the one kept", async ({ visit, replaced }) => {
  const page = await visit();
  await becomes(() => isKept(page), true);
  const built = (file: string) => readFile(join(BOOK, "play", file), "utf8");
  const version = (await page.evaluate(() => caches.keys())).join().split(" ").at(-1) ?? "";
  replaced.set("play/offline.js", (await built("offline.js")).replace(version, "next"));
  replaced.set("play/index.html", (await built("index.html")).replace("<title>", "<title>The next "));

  await page.evaluate(async () => {
    await (await navigator.serviceWorker.ready).update();
  });
  await becomes(() => page.evaluate(async () => (await caches.keys()).map((name) => name.split(" ").at(-1))), ["next"]);
  await page.reload();
  await becomes(() => page.title(), "The next linstock");
});

scene("the page carries the licences of its libraries", async ({ visit }) => {
  const page = await visit("play/licences.txt");
  for (const library of ["preact", "@codemirror/view", /rhai \d/, /wasm-bindgen \d/]) {
    await shows(page.locator("pre"), library);
  }
});
