// Every screen, in each state that looks different: axe-core finds nothing serious, and it fits a narrow phone.
//
// SHOTS=FOLDER also saves a picture of each, at 360 and 1,280 pixels, light and dark.

import assert from "node:assert/strict";

import axe from "axe-core";
import type { Locator, Page } from "playwright-core";

import { start, unit } from "./battles";
import released from "./released.json";
import { control, misfits, press, region, scene, shows, unfold, workshop, write } from "./support";

const inView = (part: Locator) => part.scrollIntoViewIfNeeded();

/** Lets bots play the battle that is about to start, and follows a link from its end. */
async function foughtOut(page: Page, link: string): Promise<void> {
  await page.locator(".fields select").first().selectOption({ label: "General bot" });
  await start(page, "General bot");
  await press(page, "Skip");
  await page.getByRole("link", { name: link }).click();
}

/** The address of each, and what to do there. It must wait until there is something to look at. */
const SCREENS: Record<string, [address: string, reach: (page: Page) => Promise<unknown>]> = {
  table: ["play/", (page) => shows(page.locator(".glance"), "mean")],
  "table, with everything unfolded": [
    "play/",
    async (page) => {
      await control(page, "Ruleset").selectOption("regiment");
      await unfold(page, "House rules");
      await control(page, "Dense targets").check();
      await shows(page.locator(".glance"), "mean");
      await page.locator("details").evaluateAll((all: HTMLDetailsElement[]) => all.forEach((it) => (it.open = true)));
    },
  ],
  "a link with dice": [`play/${released.links.ownRule}`, (page) => control(page, "Result").waitFor()],
  "dice pad": [
    workshop(`total(2, 6, "for nerve") + d(100, "for luck")`),
    async (page) => {
      await press(page, "My dice");
      await press(page, "Give the total");
      await press(page, "8");
      await shows(page.locator(".prompt"), "for luck");
      await press(page, "5");
    },
  ],
  share: ["play/", (page) => press(page, "Share").then(() => control(page, "Link").waitFor())],
  workshop: ["play/#workshop", (page) => shows(region(page, "Check"), "No faults")],
  "workshop, with a fault": [
    "play/#workshop",
    (page) => write(page, "let hits = d(6);\nhist").then(() => shows(region(page, "Check"), "Line 2")),
  ],
  saved: [
    workshop("d(8)", "eight"),
    async (page) => {
      await press(page, "Delete");
      await shows(control(page, "Draft"), "smoke");
      await press(page, "Use at the table");
      await page.locator(".own-rule").waitFor();
      await page.getByRole("link", { name: "Saved" }).click();
      await unfold(page, "Deleted or replaced");
    },
  ],
  sweep: ["play/", (page) => unfold(page, "Vary an input").then(() => inView(region(page, "Sweep").locator("svg")))],
  "two rolls side by side": [
    "play/#workshop/dice",
    async (page) => {
      await unfold(page, "Ask more");
      await control(page, "Set beside").fill("d12");
      await shows(page.locator("main"), "d12 higher");
      await page.evaluate(() => scrollTo(0, 0));
    },
  ],
  "best play": [
    workshop(`let face = d(10);\nif choose(["stand", "reroll"], "the die") == "reroll" { d(10) } else { face }`),
    async (page) => {
      await control(page, "Make each choice").selectOption("best result");
      await press(page, "Roll");
      await inView(page.getByRole("group", { name: "Options" }));
    },
  ],
  fit: ["play/", (page) => unfold(page, "Fit a table").then(() => inView(control(page, "Both sets of odds")))],
  compare: ["play/#workshop/compare", (page) => inView(region(page, "Comparison").locator("svg"))],
  sheet: ["play/#workshop/sheet", (page) => inView(page.locator(".paper h1"))],
  tables: ["play/#workshop/tables", (page) => shows(region(page, "Printed tables"), "Musketry")],
  grid: [
    "play/#workshop/tables/1/grand-empire/musketry-kills",
    (page) =>
      control(page, "Performance fine, bases 2")
        .fill("5")
        .then(() => shows(region(page, "Table"), "1 cell changed")),
  ],
  folders: ["play/#workshop/folders", (page) => region(page, "Start a folder").waitFor()],
  folder: [
    "play/#workshop/folders",
    (page) =>
      page
        .getByRole("button", { name: /^A new ruleset/ })
        .click()
        .then(() => shows(region(page, "Check"), "No faults")),
  ],
  battles: ["play/#battles", (page) => shows(page.locator("main"), "Edgehill")],
  "a new battle": ["play/#battles/new/edgehill", (page) => control(page, "Parliament").waitFor()],
  "a roster's combat": [
    "play/#battles/new/brigade-action",
    async (page) => {
      await start(page);
      await unit(page, "1st Line").click();
      await unit(page, "Guards").click();
      await page
        .getByRole("button", { name: /^Range 1/ })
        .first()
        .click();
    },
  ],
  "a board": ["play/#battles/new/edgehill", (page) => start(page).then(() => page.getByRole("application").press("n"))],
  "a hint": [
    "play/#battles/new/edgehill",
    async (page) => {
      await start(page);
      await press(page, "Hint");
      await shows(page.locator(".hint"), "Do it");
      await shows(page.locator(".reasons"), /\w\.$/);
    },
  ],
  "a battle's menu": [
    "play/#battles/new/albuera",
    async (page) => {
      await start(page);
      await press(page, "Menu");
      await unfold(page, "Concede, or step in as umpire");
      await shows(page.getByRole("dialog"), "Concede for");
    },
  ],
  replay: ["play/#battles/new/windmill", (page) => foughtOut(page, "Replay").then(() => press(page, "Next turn"))],
  report: [
    "play/#battles/new/windmill",
    (page) => foughtOut(page, "Report and survivors").then(() => page.locator("iframe").waitFor()),
  ],
  "a scenario's map": [
    "play/#battles/new/village-green",
    (page) => press(page, "Edit a copy").then(() => press(page, "Map")),
  ],
  "a scenario's unit": [
    "play/#battles/new/albuera",
    async (page) => {
      await press(page, "Edit a copy");
      await page.locator(".pieces button").nth(1).click();
      await control(page, "Men").fill("lots");
      await shows(page.locator(".bar"), "1 fault");
    },
  ],
  "a forecast": [
    "play/#battles/new/outpost",
    async (page) => {
      await press(page, "Edit a copy");
      await press(page, "Forecast");
      await region(page, "Forecast").getByRole("button").click();
      await shows(region(page, "Forecast"), "A game lasts");
    },
  ],
  spreadsheet: [
    "play/#battles/import",
    async (page) => {
      await page
        .locator("textarea")
        .fill("Army\tUnit\tMen\tGrade\nFrench\t4e Légère\t1.050\tB\nAllies\tGuards\t900\tguards");
      await control(page, "Men in a base").fill("150");
      await shows(region(page, "To settle"), "Settled");
    },
  ],
};

for (const [name, [address, reach]] of Object.entries(SCREENS)) {
  scene(`${name}: nothing serious for axe, and it fits`, async ({ visit }) => {
    const page = await visit(address, { reducedMotion: "reduce" });
    await reach(page);
    await page.locator('[aria-busy="true"]').first().waitFor({ state: "detached" });
    await page.evaluate(axe.source);
    for (const [width, height] of [
      [360, 740],
      [1280, 800],
    ] as const) {
      for (const colorScheme of ["light", "dark"] as const) {
        await page.setViewportSize({ width, height });
        await page.emulateMedia({ colorScheme });
        // A chart is drawn again to fit.
        await page.waitForFunction(() =>
          [...document.querySelectorAll(".chart")].every(
            (it) => Math.abs(it.clientWidth - (it.querySelector("svg")?.width.baseVal.value ?? 0)) < 200,
          ),
        );
        await page.locator('[aria-busy="true"]').first().waitFor({ state: "detached" });
        if (process.env.SHOTS)
          await page.screenshot({ path: `${process.env.SHOTS}/${name} ${width} ${colorScheme}.png` });
        const { violations } = await page.evaluate<axe.AxeResults>(
          `axe.run({ resultTypes: ["violations"], iframes: false })`,
        );
        const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
        const found = serious.flatMap(({ id, nodes }) => nodes.map((it) => `${id}: ${it.html} ${it.failureSummary}`));
        assert.deepEqual(found, [], `${width} pixels, ${colorScheme}`);
      }
    }
    await page.setViewportSize({ width: 320, height: 640 });
    assert.deepEqual(await misfits(page), []);
  });
}
