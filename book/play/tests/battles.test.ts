import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import type { Page } from "playwright-core";

import { attack, lastOrder, marked, ordering, orders, playBoard, playRoster, start, tapSquare, unit } from "./battles";
import { becomes, control, folder, linstock, offer, press, saved, scene, shows } from "./support";

async function saveOf(page: Page): Promise<string> {
  await press(page, "Menu");
  const save = await saved(page, "Save as a file");
  await page.keyboard.press("Escape");
  return save.toString();
}

for (const [name, second] of [
  ["outpost", "A person"],
  ["village-green", "A person"],
  ["windmill", "Marshal bot"],
] as const) {
  scene(
    `${name} is played to its end by taps, through a reload and offline, to the command line's save`,
    async ({ visit, stop }) => {
      const page = await visit(`play/#battles/new/${name}`, { reducedMotion: "reduce" });
      await start(page, second);
      const [tried, ending] = [new Set<string>(), page.locator(".ending")];
      let isOffline = false;
      while (!(await ending.isVisible())) {
        await (name === "outpost" ? playRoster(page) : playBoard(page, tried));
        if (isOffline || (await lastOrder(page)) < (name === "outpost" ? 3 : 12)) continue;
        await page.waitForFunction(() => navigator.serviceWorker.controller);
        const before = await lastOrder(page);
        stop();
        isOffline = true;
        await page.reload();
        assert.ok((await lastOrder(page)) >= before);
      }
      assert.ok(isOffline);

      const [ours, theirs] = ["page.battle", "terminal.battle"].map((file) => join(folder(), file)) as [string, string];
      writeFileSync(ours, await saveOf(page));
      const log = linstock("battle", "log", ours) as { orders: { order: string; side: string; dice: number[] }[] };
      assert.ok(log.orders.some(({ dice }) => dice.length > 0));
      linstock("battle", "new", name, theirs, "--seed", "7");
      // The command line's bot must think of the same orders as the page's did.
      for (const { order, side } of log.orders) {
        if (second === "Marshal bot" && side === "Allies") linstock("battle", "auto", theirs, "--side", side);
        else linstock("battle", "do", theirs, order);
      }
      assert.equal(readFileSync(ours, "utf8"), readFileSync(theirs, "utf8"));

      await page.getByRole("link", { name: "Replay" }).click();
      await press(page, "Next turn");
      await shows(page.getByRole("region", { name: "Story" }), "Turn 1");
      await page.goBack();
      await page.getByRole("link", { name: "Report and survivors" }).click();
      await shows(page.frameLocator("iframe").locator("body"), "Losses");
      await press(page, "Fight on with them");
      await press(page, "Start");
      await shows(page.locator(".bar"), "Turn 1");
    },
  );
}

scene("a combat takes four taps besides its dice, and is the umpire's to take back", async ({ visit }) => {
  const page = await visit("play/#battles/new/brigade-action");
  await start(page);
  await unit(page, "1st Line").click();
  await unit(page, "Guards").click();
  await page
    .getByRole("button", { name: /^Range 1/ })
    .first()
    .click();
  await shows(control(page, "Odds"), /\d% chance of kills inflicted/);
  await press(page, "My dice");
  for (const [prompt, face] of [
    ["first firing die", "1"],
    ["second firing die", "6"],
  ] as const) {
    await shows(page.locator(".prompt"), new RegExp(`1st Line.*${prompt}`));
    await page.locator(".keys").getByRole("button", { name: face, exact: true }).click();
  }
  await shows(control(page, "News"), /own dice.*4 kills/);
  await shows(unit(page, "Guards"), "5 of 6 bases");
  await press(page, "Undo");
  await shows(unit(page, "Guards"), "6 of 6 bases");
  await press(page, "Redo");
  await shows(unit(page, "Guards"), "5 of 6 bases");

  await unit(page, "Guards").click();
  await ordering(page, () => control(page, "Formation").selectOption("square"));
  await shows(unit(page, "Guards"), "square");
});

scene("a board says why not, and works by keyboard", async ({ visit }) => {
  const page = await visit("play/#battles/new/windmill", { reducedMotion: "reduce" });
  await start(page);
  await shows(page.locator(".lesson"), "Your staff has only a few orders");
  await tapSquare(page, "C7");
  await tapSquare(page, "C2");
  await shows(orders(page).getByRole("alert"), "The rules forbid this");
  await page.keyboard.press("Escape");

  await page.getByRole("application").focus();
  await page.keyboard.press("n");
  await becomes(() => marked(page, "chosen"), ["C7"]);
  await page.keyboard.press("ArrowUp");
  await shows(page.locator(".unseen"), "C6, within reach");
  await ordering(page, () => page.keyboard.press("Enter"));
  await shows(control(page, "News"), /Grenadier Battalion.*C6/);
  await page.keyboard.press("Control+z");
  await becomes(() => marked(page, "chosen"), ["C7"]);
  assert.equal(await lastOrder(page), 0);
});

scene("a save from the command line opens beside the others, and its names stay text", async ({ visit }) => {
  const [scenario, save] = ["a.yaml", "a.battle"].map((file) => join(folder(), file)) as [string, string];
  const name = "<img src=x onerror=alert(1)>&amp;";
  const side = (side: string, unit: string, at: string) =>
    `  - {name: '${side}', staff: [A], units: [{name: '${unit}', men: 900, at: ${at}}]}\n`;
  const head = `ruleset: regiment\ntitle: '${name}'\nboard: {columns: 3, rows: 3}\nobjectives: [{name: '${name}', at: A1}]\n`;
  writeFileSync(scenario, `${head}sides:\n${side(name, name, "B3")}${side("</svg>", "<script>", "B2")}`);
  linstock("battle", "new", scenario, save, "--seed", "1");
  const page = await visit("play/#battles");
  await offer(page, "Open a file", "a.battle", readFileSync(save));
  await shows(page.locator(".bar h1"), name);
  await ordering(page, () => press(page, "End orders"));
  await tapSquare(page, "B3");
  await tapSquare(page, "B2");
  assert.ok(await attack(page));
  await shows(control(page, "News"), name);
  assert.equal(await page.locator("main :is(img, script)").count(), 0);
  await page.goto(`${page.url()}/report`);
  await shows(page.frameLocator("iframe").locator("h1"), name);
  assert.equal(await page.frameLocator("iframe").locator("img, script").count(), 0);

  await page.goto(page.url().replace(/#.*/, "#battles"));
  await offer(page, "Open a file", "a.battle", readFileSync(save, "utf8").replace("seed 1", "seed 2"));
  await shows(control(page, "Notices"), "a.battle was not opened");
  assert.equal(await page.getByRole("button", { name: `Delete ${name}` }).count(), 1);
});

scene("two tabs on one battle follow each other", async ({ visit }) => {
  const page = await visit("play/#battles/new/outpost");
  await start(page);
  const other = await page.context().newPage();
  await other.goto(page.url());
  await ordering(other, () => press(other, "French done"));
  await shows(control(page, "Notices"), "moved on in another tab");
  await ordering(page, () => press(page, "British done"));
  await shows(other.locator(".bar"), "Turn 2");
});

scene("a bot's turn is told with nothing selected, and orders are counted down", async ({ visit }) => {
  const page = await visit("play/#battles/new/windmill", { reducedMotion: "reduce" });
  await start(page, "Marshal bot");
  const left = Number(/(\d+) orders left/.exec(await page.locator(".bar").innerText())?.[1]);
  await tapSquare(page, "D7");
  await ordering(page, () => tapSquare(page, "D5"));
  await shows(page.locator(".bar"), `with ${left - 1} order`);
  await press(page, "End orders");
  await shows(page.locator(".bar"), /Turn 2.*French/);
  await shows(control(page, "News"), "The turn passes to French");
});

scene("a strength that is stepped down is set without another tap", async ({ visit }) => {
  const page = await visit("play/#battles/new/brigade-action");
  await start(page);
  await unit(page, "2nd Line").click();
  await page.getByText("Umpire’s corrections").click();
  await orders(page).locator("details").getByRole("button", { name: "Less" }).first().click();
  await shows(unit(page, "2nd Line"), "5 of 6 bases");
});
