// Links and stored work in the form that the release 44d804c gave them. Add to released.json, and never change it.
// The same goes for kept.json, which has a thing of each kind that the page keeps now.

import assert from "node:assert/strict";
import { execFileSync, execSync } from "node:child_process";
import { mkdirSync, readFileSync, readdirSync, symlinkSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";

import { unit } from "./battles";
import kept from "./kept.json";
import released from "./released.json";
import { becomes, control, offer, press, region, result, scene, scriptIn, shareLink, shows, write } from "./support";

const SCRIPT = `// Würfel 🎲\ntotal(input("dice", 2), 6)`;

scene("the release's links open whole", async ({ visit }) => {
  const seeded = await visit(`play/${released.links.seeded}`);
  const words = "musketry 'range=1½' bases=6 --ruling one-and-four=reasonable --house wet-powder --seed 42";
  await shows(seeded.locator(".command"), words);

  const ownRule = await visit(`play/${released.links.ownRule}`);
  await shows(ownRule.locator(".own-rule"), "one-more");
  await becomes(() => result(ownRule), ["fine", "4", "1", "0"]);

  const script = await visit(`play/${released.links.script}`);
  await becomes(() => scriptIn(script), SCRIPT);
  await shows(script.locator(".glance"), "mean 10.50");

  const fromTheBook = await visit("play/#name=pair&script=total%282%2C+6%29+%2B+1");
  await shows(fromTheBook.locator(".glance"), "mean 8.00");
  await shows(fromTheBook.locator(".command"), "pair.rhai");
});

scene("the release's drafts and settings open whole", async ({ visit, url }) => {
  const localStorage = Object.entries(released.storage).map(([name, value]) => ({ name, value }));
  const storageState = { cookies: [], origins: [{ origin: new URL(url).origin, localStorage }] };
  const page = await visit("play/#workshop", { storageState });
  await becomes(() => scriptIn(page), SCRIPT);
  await shows(page.locator(".glance"), "mean 10.50");
  await control(page, "Draft").selectOption({ label: "smoke" });
  await becomes(() => scriptIn(page), "d(8)");

  await page.getByRole("link", { name: "At the table" }).click();
  await shows(page.locator(".command"), "musketry bases=6 --house wet-powder --seed 42");
  await control(page, "Ruleset").selectOption("regiment");
  await shows(page.locator(".command"), "regiment volley troops=300");
  assert.equal(await page.evaluate(() => document.documentElement.style.colorScheme), "dark");
});

scene("a backup with a thing of each kind opens whole, and so do links to dice and to a folder", async ({ visit }) => {
  const page = await visit("play/#saved");
  await offer(page, "Restore…", "backup.json", JSON.stringify(kept.backup));
  await shows(region(page, "Backup"), "Restored 8 things.");
  const opens: Record<string, () => Promise<unknown>> = {
    "A brigade action": () => shows(unit(page, "1st Line"), "has attacked"),
    outpost: () => shows(page.locator("main"), /The outpost.*French.*British/s),
    eight: () => becomes(() => scriptIn(page), "d(8) // Würfel 🎲"),
    "my-musketry-kills": () => becomes(() => control(page, "Performance fine, bases 2").inputValue(), "5"),
    tuesday: () => shows(region(page, "Check"), "No faults found in this club folder"),
    "3d6": () => shows(page.locator(".glance"), "mean 17.25"),
    "Grand empire: Musketry": () => shows(page.locator(".command"), "bases=9"),
    "The rulesets compared": () => becomes(() => control(page, "Men").inputValue(), "600"),
  };
  const site = page.url().replace(/#.*/, "");
  for (const [name, isWhole] of Object.entries(opens)) {
    await page.goto(`${site}#saved`);
    await page.getByRole("link", { name: new RegExp(`^${name}`) }).click();
    await isWhole();
  }
  await shows((await visit(`play/${kept.links.dice}`)).locator(".glance"), "mean 17.25");
  await shows(region(await visit(`play/${kept.links.folder}`), "Check"), "No faults found in this club folder");
});

scene("what a tab of the release stores later is brought in too, and nothing twice", async ({ visit }) => {
  const page = await visit("play/#workshop");
  const key = "linstock.draft.1790000060000.b71mzp";
  const storeAndReload = async (text: string) => {
    await page.evaluate(([key, text]) => localStorage.setItem(key, text), [key, text] as const);
    await page.reload();
  };
  const drafts = () => control(page, "Draft").locator("option").count();
  await storeAndReload(released.storage[key]);
  await becomes(() => scriptIn(page), "d(8)");
  await write(page, "d(10)");
  await shows(page.locator(".glance"), "mean 5.50");
  await page.reload();
  await becomes(() => scriptIn(page), "d(10)");
  assert.equal(await drafts(), 1);

  await storeAndReload(released.storage[key].replace("d(8)", "d(12)"));
  await becomes(drafts, 2);
  await control(page, "Draft").selectOption({ index: 1 });
  await becomes(() => scriptIn(page), "d(12)");
});

/** The files of the release's page, built from its sources. It gets today's engine, which must still answer it. */
function releasedPage(): [path: string, content: Buffer][] {
  const folder = resolve("../../target/web/released");
  const [sources, built] = [join(folder, "book/play"), join(folder, "play")];
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  execSync("git archive 44d804c book/play | tar -x -C target/web/released", { cwd: "../.." });
  symlinkSync(resolve("node_modules"), join(sources, "node_modules"));
  execFileSync("node", ["scripts/bundle.js", resolve("../../target/web/bound"), built], { cwd: sources });
  return readdirSync(built).map((file) => [`play/${file}`, readFileSync(join(built, file))]);
}

scene(
  "the released page, kept offline, gives way to this one with its drafts and links",
  async ({ visit, replaced }) => {
    for (const [path, content] of releasedPage()) replaced.set(path, content);
    const page = await visit();
    await control(page, "Bases").fill("6");
    await press(page, "My dice");
    await control(page, "Faces rolled").fill("4 4");
    const link = await shareLink(page);
    await page.getByRole("link", { name: "Workshop" }).click();
    await write(page, SCRIPT);
    await shows(page.locator(".glance"), "mean 7.00");
    await becomes(() => page.evaluate(() => navigator.serviceWorker.controller !== null), true);
    const saved = page.getByRole("link", { name: "Saved" });
    assert.equal(await saved.count(), 0);

    const before = await page.evaluate(() => caches.keys());
    replaced.clear();
    await page.evaluate(async () => {
      await (await navigator.serviceWorker.ready).update();
    });
    await becomes(async () => (await page.evaluate(() => caches.keys())).some((name) => before.includes(name)), false);
    await page.reload();
    await saved.waitFor();
    await becomes(() => scriptIn(page), SCRIPT);
    await page.getByRole("link", { name: "At the table" }).click();
    await shows(page.locator(".command"), "bases=6 --dice 4,4");
    await page.goto(link);
    await page.locator(".guest").waitFor();
    await becomes(async () => (await result(page))[0], "fine");
  },
);
