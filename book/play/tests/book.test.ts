import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";

import { becomes, control, overflows, press, region, scene, scriptIn, shows } from "./support";

const SOURCES = "../src";

/** Each chapter that has whole scripts, and how many. */
const chapters = readdirSync(SOURCES, { recursive: true, encoding: "utf8" })
  .filter((path) => path.endsWith(".md"))
  .map((path) => ({
    path: path.replace(/README\.md$/, "index.md").replace(/\.md$/, ".html"),
    scripts: readFileSync(join(SOURCES, path), "utf8").match(/^ *```rhai(?!.*\bfragment\b)/gm)?.length ?? 0,
  }))
  .filter(({ scripts }) => scripts > 0);

scene("the book and the page lead to each other", async ({ visit }) => {
  const page = await visit("");
  await page.getByRole("link", { name: "Play", exact: true }).first().click();
  await shows(page.locator(".glance"), "mean");
  await page.getByRole("link", { name: "Manual" }).click();
  await page.locator(".play-link").waitFor();
});

scene("one click opens an example of the book in the workshop", async ({ visit }) => {
  const page = await visit(chapters[0]?.path);
  const script = await page.locator("pre:has(+ .workshop-link) code").first().textContent();
  await page.getByRole("link", { name: "Open in the workshop" }).first().click();
  await becomes(() => scriptIn(page), script);
});

scene("every whole script in the book is sound in the workshop", async ({ visit, url }) => {
  const page = await visit("");
  const links: string[] = [];
  for (const { path, scripts } of chapters) {
    await page.goto(url + path);
    const found = await page
      .locator(".workshop-link")
      .evaluateAll((all: HTMLAnchorElement[]) => all.map((it) => it.href));
    assert.equal(found.length, scripts, path);
    links.push(...found);
  }
  assert.notDeepEqual(links, []);
  for (const link of links) {
    await page.goto(link);
    const script = new URLSearchParams(new URL(link).hash.slice(1)).get("script") ?? "";
    // The editor draws only the lines that are in view.
    await becomes(async () => script.startsWith((await scriptIn(page)).slice(0, 300) || "\0"), true);
    const check = region(page, "Check").and(page.locator('[aria-busy="false"]'));
    assert.match(await check.innerText(), /^No faults/, `${await check.innerText()}\n${await scriptIn(page)}`);
    await page.locator(".bars, .refused").first().waitFor();
    // Every house rule that is kept is read again as each new one comes.
    await press(page, "Delete");
    await shows(control(page, "Draft"), /^smoke$/);
  }
});

scene("on a phone no table of prose is cut off, and no chart is shrunk", async ({ visit, url }) => {
  const page = await visit("", { viewport: { width: 360, height: 740 } });
  for (const path of ["introduction", "players/importing", "players/odds", "hobbyists/hooks", "rulesets/compared"]) {
    await page.goto(`${url}${path}.html`);
    const misfits = () =>
      page
        .locator("main table:has([data-heading]), main p img")
        .evaluateAll((all: HTMLElement[]) =>
          all
            .filter((it) =>
              it.matches("img") ? it.offsetWidth > 0 && it.offsetWidth < 600 : it.scrollWidth > innerWidth,
            )
            .map((it) => it.getAttribute("alt") ?? it.innerText.slice(0, 80)),
        );
    await becomes(misfits, []);
    assert.ok(!(await overflows(page)), path);
  }
});

scene("each of the book's links into the page opens the screen that it names", async ({ visit, url }) => {
  const texts = readdirSync(SOURCES, { recursive: true, encoding: "utf8" })
    .filter((path) => path.endsWith(".md"))
    .map((path) => readFileSync(join(SOURCES, path), "utf8"));
  const routes = new Set(texts.flatMap((text) => text.match(/(?<=play\/index\.html)#[\w/]+/g) ?? []));
  assert.ok(routes.size > 1);
  const page = await visit();
  for (const route of routes) {
    await page.goto(`${url}play/${route}`);
    await page
      .locator(`nav [aria-current][href="${route}"], main.${route.split("/")[1]}ing`)
      .first()
      .waitFor();
  }
});
