import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";

import type { Page } from "playwright-core";

import { start, tapSquare, unit } from "./battles";
import {
  becomes,
  control,
  folder,
  linstock,
  offer,
  press,
  region,
  saved,
  scene,
  scriptIn,
  shows,
  unfold,
  write,
} from "./support";

const verdict = (page: Page) => page.locator(".bar [role=status]");

async function textOf(page: Page): Promise<string> {
  await press(page, "Terms");
  return (await saved(page, "Save as a file")).toString();
}

scene("a scenario is painted and peopled, and is sound on the command line", async ({ visit }) => {
  const page = await visit("play/#battles", { reducedMotion: "reduce" });
  await control(page, "New scenario").selectOption("pike-and-shot");
  await press(page, "Map");
  await press(page, "Lake");
  await tapSquare(page, "C3");
  await press(page, "River");
  await tapSquare(page, "E5", [0.5, 0.1]);
  await press(page, "Units");
  await press(page, "Red 1 no square yet");
  await tapSquare(page, "C3");
  await shows(verdict(page), "1 fault");
  await shows(region(page, "Tools"), "C3 is impassable");
  await tapSquare(page, "C4");
  await unit(page, "Red 1").waitFor();
  await control(page, "Name").fill("Newcastle's");
  await control(page, "Men").fill("1,200");
  await press(page, "Add another like it");
  await shows(region(page, "Tools").getByRole("heading"), "Newcastle's 2");
  await control(page, "Troops").selectOption("horse");
  await becomes(async () => (await textOf(page)).includes("troops: horse"), true);
  await shows(verdict(page), "No faults");

  await page.reload();
  const text = await textOf(page);
  assert.match(text, /\. \. ~ \./);
  assert.match(text, /rivers: \[north of E5\]/);
  assert.match(
    text,
    /\{name: Newcastle's, men: "1,200", at: C4\}\n.*\{name: Newcastle's 2, men: "1,200", troops: horse\}/,
  );
  const path = join(folder(), "mine.yaml");
  writeFileSync(path, text);
  linstock("check", path);
  await page.getByRole("link", { name: "Play" }).click();
  await start(page);
});

scene("a copy keeps its comments, and a slip in its text is marked and can be undone", async ({ visit }) => {
  const page = await visit("play/#battles/new/village-green");
  await press(page, "Edit a copy");
  const before = await textOf(page);
  await control(page, "Turns").fill("9");
  await becomes(() => textOf(page), before.replace("turns: 15", "turns: 9"));
  await press(page, "Text");
  await write(page, "ruleset: pike-and-shot\nsides: [", "Text");
  await shows(verdict(page), "1 fault");
  await page.locator(".cm-lint-marker-error").waitFor();
  await press(page, "Undo");
  await shows(verdict(page), "No faults");
  await press(page, "Undo");
  await becomes(async () => (await scriptIn(page)).includes("turns: 15"), true);
});

scene("a forecast shows its progress, can be stopped, and agrees with the command line", async ({ visit }) => {
  const page = await visit("play/#battles/new/windmill");
  await unfold(page, "Forecast and seed");
  await control(page, "Seed").fill("3");
  await control(page, "Games").selectOption("5000");
  await press(page, "Forecast");
  await page.locator('progress:not([value="0"])').waitFor();
  await press(page, "Stop");
  await control(page, "Games").selectOption("50");
  await press(page, "Forecast");
  const { wins } = linstock("battle", "forecast", "windmill", "--games", "50", "--seed", "3") as { wins: number[] };
  const counts = control(page, "Games won").locator("tbody td:first-of-type");
  await becomes(async () => (await counts.allTextContents()).slice(0, 2).map(Number), wins);
  await shows(control(page, "How games end"), "with the enemy broken");

  await page.getByLabel("Take turns to go first").check();
  await control(page, "Vary").selectOption("1st Line");
  await control(page, "Values to try").fill("200, 3000");
  await press(page, "Forecast");
  await shows(page.locator(".forecast"), /even at about men=[\d,]+/);

  await press(page, "Start");
  await press(page, "Menu");
  await unfold(page, "Forecast from here");
  await control(page, "Games").selectOption("50");
  await press(page, "Forecast");
  await shows(control(page, "Deciding units"), "(Allies)");
});

scene("pasted cells become a battle, once what is unclear is settled", async ({ visit }) => {
  const page = await visit("play/#battles/import");
  await control(page, "Ruleset").selectOption("grand-empire");
  await page
    .locator("textarea")
    .fill("Army\tUnit\tHead Count\tGrade\nFrench\t1/4e Légère\t1.050\tB\nAllies\tGuards\t900\tguards");
  await control(page, "The column Head Count").selectOption("men");
  await control(page, "Men in a base").fill("150");
  await control(page, "“B” means").selectOption("elites");
  await shows(region(page, "What was read"), "French: 1 unit, 7 bases");
  await press(page, "Play it");
  await start(page);
  await shows(unit(page, "1/4e Légère"), /7 bases.*elites/);
});

scene("a workbook opens as it does on the command line, and one that is too large is refused", async ({ visit }) => {
  const page = await visit("play/#battles/import");
  await control(page, "Ruleset").selectOption("napoleon-at-war");
  await offer(page, "Open a spreadsheet", "big.csv", "Unit,Bases\n".repeat(900_000));
  await shows(region(page, "To settle"), "larger than the limit of 8 MiB");
  const path = "../../tests/cases/armies/two-sheets.xlsx";
  const chooser = page.waitForEvent("filechooser");
  await press(page, "Open a spreadsheet");
  await (await chooser).setFiles(path);
  await press(page, "Edit it");
  const { scenario } = linstock("battle", "import", path, "--ruleset", "napoleon-at-war") as { scenario: string };
  assert.equal(await textOf(page), scenario);
});
