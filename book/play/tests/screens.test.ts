// Every screen, in each state that looks different: axe-core finds nothing serious, and it fits a narrow phone.
//
// SHOTS=FOLDER also saves a picture of each, at 360 and 1,280 pixels, light and dark.

import assert from "node:assert/strict";

import axe from "axe-core";
import type { Page } from "playwright-core";

import released from "./released.json";
import { control, misfits, press, region, scene, shows, unfold, workshop, write } from "./support";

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
        if (process.env.SHOTS)
          await page.screenshot({ path: `${process.env.SHOTS}/${name} ${width} ${colorScheme}.png` });
        const { violations } = await page.evaluate<axe.AxeResults>(`axe.run({ resultTypes: ["violations"] })`);
        const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
        const found = serious.flatMap(({ id, nodes }) => nodes.map((it) => `${id}: ${it.html} ${it.failureSummary}`));
        assert.deepEqual(found, [], `${width} pixels, ${colorScheme}`);
      }
    }
    await page.setViewportSize({ width: 320, height: 640 });
    assert.deepEqual(await misfits(page), []);
  });
}
