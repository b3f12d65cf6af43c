import assert from "node:assert/strict";

import type { Roll } from "../src/engine/protocol";
import { spaced, spoken } from "../src/words";
import { bars, becomes, control, linstock, misfits, press, region, result, scene, shows, unfold } from "./support";

scene("the odds follow the form", async ({ visit }) => {
  const page = await visit();
  const chances = async () => (await bars(page, "kills")).map(([, chance]) => chance);
  await becomes(chances, ["2.8%", "33.3%", "38.9%", "22.2%", "2.8%"]);

  await control(page, "Bases").fill("6");
  await control(page, "Cover").selectOption("light");
  const { outputs } = linstock("odds", "grand-empire", "musketry", "bases=6", "cover=light") as {
    outputs: { kills: { outcomes: { p: number }[] } };
  };
  await becomes(
    chances,
    outputs.kills.outcomes.map(({ p }) => `${(100 * p).toFixed(1)}%`),
  );
});

scene("a slip in an input and a forbidden situation each say why", async ({ visit }) => {
  const page = await visit();
  await control(page, "Bases").fill("six");
  await shows(page.locator(".field .slip"), "six is not a whole number");
  await control(page, "Bases").fill("");
  await control(page, "Range (inches)").fill("30");
  await shows(region(page, "Odds"), "The rules forbid this");
});

scene("every procedure has a form and odds that fit a phone", async ({ visit }) => {
  const page = await visit();
  const faults: string[] = [];
  const options = async (label: string) => {
    await control(page, label).waitFor();
    return control(page, label).evaluate((select: HTMLSelectElement) => [...select.options].map((it) => it.value));
  };
  const rulesets = await options("Ruleset");
  assert.ok(rulesets.length >= 5);
  for (const ruleset of rulesets) {
    await control(page, "Ruleset").selectOption(ruleset);
    await shows(page.locator(".command"), `odds ${ruleset} `);
    for (const procedure of await options("Procedure")) {
      await control(page, "Procedure").selectOption(procedure);
      await shows(page.locator(".command"), `odds ${ruleset} ${procedure}`);
      await page.locator(".bars").first().waitFor();
      await page.locator(".output").evaluateAll((all: HTMLDetailsElement[]) => all.forEach((it) => (it.open = true)));
      for (const width of [320, 360, 390]) {
        await page.setViewportSize({ width, height: 700 });
        faults.push(...(await misfits(page)).map((fault) => `${ruleset} ${procedure} at ${width}: ${fault}`));
      }
    }
  }
  assert.deepEqual(faults, []);
});

scene("a procedure keeps its inputs while another is used, and after a reload", async ({ visit }) => {
  const page = await visit();
  await control(page, "Joined by").selectOption("guards");
  await press(page, "More guards");
  await control(page, "Ruleset").selectOption("regiment");
  await shows(page.locator(".command"), "regiment");
  await page.reload();
  await control(page, "Ruleset").selectOption("grand-empire");
  await shows(page.locator(".command"), "musketry joined_by=guards:2");
});

scene("real dice are tapped in a handful at a time, under a house rule", async ({ visit }) => {
  const page = await visit();
  await unfold(page, "House rules");
  await control(page, "Wet powder").check();
  await becomes(async () => (await bars(page, "kills"))[0], ["0", "2.8%", "19.1%", "100%"]);

  await press(page, "My dice");
  const dice = region(page, "Dice");
  const handfuls = { "first firing die": ["4"], "second firing die": ["4"], "3D6 to see if": ["5", "1", "2"] };
  for (const [prompt, faces] of Object.entries(handfuls)) {
    await shows(dice.locator(".prompt"), prompt);
    for (const face of faces) await press(page, face);
  }
  await becomes(() => result(page), ["fine", "2", "0", "2"]);
  await shows(dice.locator(".steps .mark.house"), "wet-powder");

  await press(page, "Take back");
  await shows(dice.locator(".prompt"), "1 to go");
  await control(page, "Faces rolled").fill("4, 7");
  await shows(dice.getByRole("alert"), "cannot show 7");
});

scene("a procedure that a house rule adds is offered and marked while the rule is on", async ({ visit }) => {
  const page = await visit();
  await unfold(page, "House rules");
  await control(page, "Bayonets").check();
  await control(page, "Procedure").selectOption({ label: "Melee (house rule)" });
  await shows(page.locator(".command"), "odds grand-empire melee");
  await page.locator(".bars").first().waitFor();
  await control(page, "Bayonets").uncheck();
  await shows(page.locator(".command"), "odds grand-empire musketry");
  await becomes(() => control(page, "Procedure").locator("option", { hasText: "house rule" }).count(), 0);
});

scene("a ruling is marked where it applies, and can be switched", async ({ visit }) => {
  const page = await visit();
  await press(page, "My dice");
  await control(page, "Faces rolled").fill("1 4");
  await shows(region(page, "Dice").locator(".mark"), "ruling one-and-four=pitiful");
  await unfold(page, "Rulings");
  await control(page, "One and four").selectOption({ index: 1 });
  await becomes(async () => (await result(page))[0], "reasonable");
});

scene("a seed gives the roll that it gives on the command line", async ({ visit }) => {
  const page = await visit();
  const cases = [
    ["grand-empire", "firefight", "7"],
    ["minimal-chance", "turn", "1805"],
    ["napoleon-at-war", "exchange", "18446744073709551615"],
    ["pike-and-shot", "fight", "0"],
    ["regiment", "volley", "9007199254740993"],
  ] as const;
  for (const [ruleset, procedure, seed] of cases) {
    await control(page, "Ruleset").selectOption(ruleset);
    await control(page, "Procedure").selectOption(procedure);
    await press(page, "Roll");
    await control(page, "Seed").fill(seed);
    const roll = linstock("roll", ruleset, procedure, "--seed", seed) as Roll & { dice: { face: number }[] };
    assert.notDeepEqual(roll.dice, []);
    await becomes(
      async () => [await page.locator(".steps .die").allTextContents(), await result(page)],
      [roll.dice.map(({ face }) => String(face)), Object.values(roll.outputs).map((value) => spaced(spoken(value)))],
    );
  }
});

scene("a volley can be set up and umpired by keyboard alone", async ({ visit }) => {
  const page = await visit();
  await control(page, "Bases").waitFor();
  const tabTo = async (selector: string) => {
    for (let tabs = 0; (await page.locator(`${selector}:focus`).count()) === 0; tabs++) {
      assert.ok(tabs < 60, `Tab never reaches ${selector}`);
      await page.keyboard.press("Tab");
    }
  };
  await tabTo("#input-bases");
  await page.keyboard.press("ArrowUp");
  await tabTo("button:text('My dice')");
  await page.keyboard.press("Enter");
  await shows(page.locator(".prompt"), "first firing die");
  await page.keyboard.type("44");
  await shows(page.locator(".command"), "bases=5 --dice 4,4");
  await becomes(async () => (await result(page))[0], "fine");
});

scene("the theme follows the device until the other is picked", async ({ visit }) => {
  const page = await visit("play/", { colorScheme: "dark" });
  const isDark = () => page.evaluate(() => parseInt(getComputedStyle(document.body).backgroundColor.slice(4)) < 128);
  await becomes(isDark, true);
  await press(page, "Use the light theme");
  await page.reload();
  await becomes(isDark, false);
});

scene("a phone shows the odds without scrolling", async ({ visit }) => {
  const page = await visit("play/", { viewport: { width: 320, height: 568 } });
  await shows(page.locator(".strip"), "02.8%133.3%238.9%322.2%42.8%");
  const box = await page.locator(".strip").boundingBox();
  assert.ok(box && box.y + box.height <= 568);
});

scene("a stepper steps from what the engine reads, and not from what it cannot", async ({ visit }) => {
  const page = await visit();
  const more = (label: string) => page.locator(".field", { has: control(page, label) }).getByLabel("More");
  const steps = async (label: string, typed: string, next: string) => {
    await control(page, label).fill(typed);
    await more(label).click();
    await becomes(() => control(page, label).inputValue(), next);
  };
  for (const [typed, next] of Object.entries({ "1½": "2.5", "5cm": "6cm", "1,5": "2.5", "1 1/2": "2.5", "": "2" })) {
    await steps("Range (inches)", typed, next);
  }
  await control(page, "Range (inches)").fill("1,200");
  await page.locator(".field .slip").waitFor();
  assert.equal(await more("Range (inches)").isDisabled(), true);
  await control(page, "Ruleset").selectOption("regiment");
  await steps("Troops", "1,200", "1250");
  await steps("Troops", "1 200", "1250");
});

scene("a house rule is offered only where it does something", async ({ visit }) => {
  const page = await visit();
  await unfold(page, "House rules");
  await control(page, "Carbines").check();
  await control(page, "Procedure").selectOption("artillery");
  await shows(page.locator(".field"), "It does nothing here, only in: musketry");
  await control(page, "Ammunition").waitFor();
  assert.equal(await control(page, "Wet powder").count(), 0);
});

scene("unticking a house rule takes its choice with it, and says so", async ({ visit }) => {
  const page = await visit();
  await unfold(page, "House rules");
  await control(page, "Carbines").check();
  await control(page, "Weapon").selectOption("carbine");
  await control(page, "Carbines").uncheck();
  await shows(page.getByRole("status"), "left out: weapon “carbine”");
  await shows(page.locator(".command"), /musketry$/);
  await shows(page.locator(".glance"), "mean 1.89");
  assert.equal(await control(page, "Weapon").inputValue(), "musket");
});

scene("going back to the defaults can be undone", async ({ visit }) => {
  const page = await visit();
  await control(page, "Bases").fill("9");
  await press(page, "Back to the defaults");
  await shows(page.locator(".command"), /musketry$/);
  await press(page, "Undo");
  await shows(page.locator(".command"), /bases=9$/);
});
