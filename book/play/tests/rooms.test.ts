// The workshop's sweeps, comparisons, sheets, tables and folders.

import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

import { unzipSync } from "fflate";

import { start } from "./battles";
import {
  becomes,
  control,
  folder,
  linstock,
  offer,
  press,
  printed,
  region,
  saved,
  scene,
  shareLink,
  shows,
  unfold,
} from "./support";

scene("a sweep is charted, and its spreadsheet is the command line's", async ({ visit }) => {
  const page = await visit();
  await unfold(page, "Vary an input");
  await control(page, "Vary").selectOption("bases");
  await control(page, "Bases: from").fill("2");
  await control(page, "Bases: to").fill("6");
  await control(page, "Bases: in steps of").fill("2");
  await becomes(() => region(page, "Sweep").locator("tbody th").allTextContents(), ["2", "4", "6"]);
  await region(page, "Sweep").locator("svg").waitFor();
  const sweep = ["odds", "grand-empire", "musketry", "--of", "kills", "--vary", "bases=2..6:2", "--csv"];
  assert.equal((await saved(page, "Save for a spreadsheet")).toString(), printed(...sweep));
  assert.equal((await saved(page, "Save a row for each situation")).toString(), printed(...sweep, "--wide"));
});

scene("the rulesets are compared as on the command line", async ({ visit }) => {
  const page = await visit("play/#workshop/compare");
  await control(page, "Men").fill("600");
  await shows(region(page, "Comparison").locator("svg"), "600");
  assert.equal((await saved(page, "Save for a spreadsheet")).toString(), printed("compare", "men=600", "--csv"));
});

scene("an edited table is in force at the table and on the sheet, and is a file for --table", async ({ visit }) => {
  const page = await visit("play/#workshop/tables");
  await page.getByRole("button", { name: /^Musketry kills/i }).click();
  const cell = control(page, "Performance fine, bases 4");
  await cell.fill("many");
  await shows(region(page, "Table").getByRole("alert"), "many");
  await cell.fill("9");
  await shows(page.locator(".glance"), "1.89 →");
  const path = join(folder(), "mine.yaml");
  writeFileSync(path, await saved(page, "Save as a file"));
  const mean = /mean ([\d.]+)/.exec(printed("odds", "grand-empire", "musketry", "--of", "kills", "--table", path))?.[1];
  await press(page, "Use at the table");
  await shows(page.locator(".command"), "--table my-musketry-kills.yaml");
  await shows(page.locator(".glance"), `1.89 → ${mean}`);
  await page.getByRole("link", { name: /^Reference sheet/ }).click();
  await shows(page.locator(".paper tr", { hasText: /^fine/ }), /^fine\s*1\s*2\s*3\s*9\s*4/);
});

scene("a table goes to a spreadsheet and comes back changed", async ({ visit }) => {
  const page = await visit("play/#workshop/tables");
  await page.getByRole("button", { name: /^Musketry kills/i }).click();
  await shows(page.locator(".glance"), "mean");
  const csv = (await saved(page, "Save for a spreadsheet")).toString();
  assert.equal(csv, printed("table", "grand-empire", "musketry-kills", "--csv"));
  await page.goBack();
  await offer(page, "Open a file", "ours.csv", csv.replace("fine,1,2,3,", "fine,1,2,9,"));
  await becomes(() => control(page, "Performance fine, bases 3").inputValue(), "9");
});

scene("a ruleset of one's own is rolled and fought, and travels as a zip and as a link", async ({ visit }) => {
  const page = await visit("play/#workshop/folders");
  await control(page, "Its name").fill("Skirmish");
  await page.getByRole("button", { name: /^A new ruleset/ }).click();
  await shows(region(page, "Check"), "No faults");
  const [zip, link, unpacked] = [await saved(page, "Save as a zip"), await shareLink(page), folder()];
  for (const [name, bytes] of Object.entries(unzipSync(zip))) {
    mkdirSync(dirname(join(unpacked, name)), { recursive: true });
    writeFileSync(join(unpacked, name), bytes);
  }
  linstock("check", join(unpacked, "skirmish"));
  await press(page, "Use at the table");
  await shows(page.locator(".command"), "odds skirmish volley --load ./skirmish");
  await shows(page.locator(".glance"), "mean");

  const friend = await visit(link);
  await friend.getByRole("link", { name: /^Play “/ }).click();
  await start(friend);
  await friend.goto(friend.url().replace(/#.*/, "#workshop/folders"));
  await offer(friend, "Open a zip", "skirmish.zip", zip);
  await shows(region(friend, "Folder"), "ruleset.rhai");
  await friend.goBack();
  await becomes(() => region(friend, "Your folders").getByRole("link").count(), 1);
  await offer(friend, "Open a zip", "notes.zip", "not a zip");
  await shows(region(friend, "Your folders"), "it is not a zip file");
});

scene("a club's folder is packed from the table, and holds in a battle", async ({ visit }) => {
  const page = await visit();
  await unfold(page, "House rules");
  await control(page, "First volley").check();
  await shows(page.locator(".command"), "first-volley");
  await page.goto(page.url().replace(/(#.*)?$/, "#workshop/folders"));
  await page.getByRole("button", { name: /^From the rules in use/ }).click();
  await shows(region(page, "Check"), "No faults found in this club folder of 1 house rule");
  await page.goto(page.url().replace(/#.*/, "#battles/new/brigade-action"));
  await unfold(page, "Your own rules");
  await control(page, "my-club").check();
  await start(page);
  await press(page, "Menu");
  await shows(page.getByRole("dialog"), "first-volley");
});
