import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { join } from "node:path";

import type { Page } from "playwright-core";

import { BOOK, becomes, control, press, result, scene, shows, workshop } from "./support";

/** Whether both the page and the manual are kept. */
const isKept = (page: Page) =>
  page.evaluate(async () => {
    const workers = (await navigator.serviceWorker.getRegistrations()).map(({ active }) => active?.state);
    return navigator.serviceWorker.controller !== null && workers.join() === "activated,activated";
  });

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

for (const redirects of [false, true]) {
  const host = redirects ? "a host that redirects `index.html`" : "a plain host";
  scene(`from ${host}, a second visit works, and the front page and the manual open offline`, async (site) => {
    if (redirects) site.tidyAddresses();
    const page = await site.visit("play/index.html");
    await becomes(() => isKept(page), true);
    await page.reload();
    await shows(page.locator(".glance"), "mean 1.89");
    site.stop();

    await page.getByRole("link", { name: "Manual" }).click();
    await page.locator(".play-link").waitFor();
    await page.goto(`${site.url}players/odds${redirects ? "" : ".html"}`);
    assert.equal(
      await page
        .locator("main img")
        .first()
        .evaluate((it: HTMLImageElement) => it.naturalWidth > 0),
      true,
    );
    await page.goto(site.url);
    await page.locator(".play-link").click();
    await shows(page.locator(".glance"), "mean 1.89");
  });
}

scene("a new version is announced, and takes the place of the one kept", async ({ visit, replaced }) => {
  const page = await visit("");
  await becomes(() => page.evaluate(() => navigator.serviceWorker.controller !== null), true);
  await page.locator(".play-link").click();
  await control(page, "Bases").fill("9");
  await becomes(() => isKept(page), true);
  assert.equal(await page.getByRole("button", { name: "Reload" }).count(), 0);

  const versions = async () =>
    (await page.evaluate(() => caches.keys()))
      .filter((name) => name.includes("play/"))
      .map((it) => it.split(" ").at(-1));
  const built = (file: string) => readFile(join(BOOK, "play", file), "utf8");
  replaced.set("play/offline.js", (await built("offline.js")).replace((await versions()).join(), "next"));
  replaced.set("play/index.html", (await built("index.html")).replace("<title>", "<title>The next "));
  await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await shows(page.getByRole("status"), "A new version of linstock is ready");
  await becomes(versions, ["next"]);
  await press(page, "Reload");
  await becomes(() => page.title().catch(() => ""), "The next linstock");
  await shows(page.locator(".command"), "bases=9");
});

scene("the page carries the licences of its libraries", async ({ visit }) => {
  const page = await visit("play/licences.txt");
  for (const library of ["preact", "@codemirror/view", /rhai \d/, /wasm-bindgen \d/]) {
    await shows(page.locator("pre"), library);
  }
});
