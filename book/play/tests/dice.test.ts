// Tapping and typing a player's own dice.

import assert from "node:assert/strict";

import released from "./released.json";
import { becomes, control, press, region, result, scene, shows, unfold, workshop } from "./support";

scene("a D100 has keys, and a number typed after a tapped face is a face of its own", async ({ visit }) => {
  const page = await visit(workshop(`#{ a: d(6, "first"), b: d(100, "second"), c: d(100, "third") }`));
  const tap = async (prompt: string, ...keys: string[]) => {
    await shows(page.locator(".prompt"), prompt);
    for (const key of keys) await press(page, key);
  };
  await press(page, "My dice");
  await tap("first", "1");
  await control(page, "Faces rolled").click();
  await page.keyboard.press("End");
  await page.keyboard.type("57");
  await tap("third", "0", "0");
  await becomes(() => result(page), ["1", "57", "100"]);

  await press(page, "Clear");
  await tap("first", "2");
  await tap("second", "9", "Rub out a digit", "7", "Enter");
  await tap("third", "1", "0", "0");
  await becomes(() => result(page), ["2", "7", "100"]);
});

scene("the keyboard gives faces of two digits, and a total can stand for a handful", async ({ visit }) => {
  const page = await visit(workshop(`#{ a: d(20, "first"), b: d(10, "second"), c: total(2, 6, "third") }`));
  await press(page, "My dice");
  for (const [prompt, keys] of Object.entries({ first: "17", second: "0" })) {
    await shows(page.locator(".prompt"), prompt);
    await page.keyboard.type(keys);
  }
  await press(page, "Give the total");
  await press(page, "5");
  await becomes(() => result(page), ["17", "10", "5"]);
});

scene("dice that are kept after a change are never given another job in silence", async ({ visit }) => {
  const page = await visit(
    workshop(`let hits = count(input("dice", 2), 6, 4, "to hit"); hits - count(hits, 6, input("save", 5), "to save")`),
  );
  await unfold(page, "Situation");
  await press(page, "My dice");
  await control(page, "Faces rolled").fill("4 4 6 4");
  await becomes(() => result(page), ["1"]);
  await control(page, "Save").fill("4");
  await becomes(() => result(page), ["0"]);

  const isSetAside = async () => {
    await control(page, "Dice").and(page.locator("input")).fill("3");
    await shows(region(page, "Dice"), /6 4 would now be read for something else.*You rolled the first to save/);
    await shows(page.locator(".prompt"), /3D6 to hit.*1 to go/);
    await shows(page.locator(".command"), /--dice 4,4$/);
  };
  await isSetAside();
  await page.locator("#input-dice").fill("2");
  await becomes(() => result(page), ["0"]);
  await page.locator("#input-dice").fill("1");
  await shows(region(page, "Dice"), "4 6 4 would now be read");
  await isSetAside();
  await press(page, "1");
  await shows(page.locator(".prompt"), /2D6 to save.*2 to go/);
  await press(page, "Undo");
  await press(page, "Use anyway");
  await shows(page.locator(".prompt"), /3D6 to save.*2 to go/);
});

scene("My dice keeps the dice that are there, and whatever puts them away can be undone", async ({ visit }) => {
  const page = await visit();
  await press(page, "My dice");
  await control(page, "Faces rolled").fill("4 4");
  await press(page, "My dice");
  await shows(page.locator(".command"), "--dice 4,4");
  for (const button of ["Roll", "Done", "Clear"]) {
    await press(page, button);
    await becomes(async () => (await page.locator(".command").innerText()).includes("--dice"), false);
    await press(page, "Undo");
    await shows(page.locator(".command"), "--dice 4,4");
  }
  await control(page, "Procedure").selectOption("artillery");
  await control(page, "Procedure").selectOption("musketry");
  await shows(page.locator(".command"), "musketry --dice 4,4");
});

scene("a link with dice opens at its result, and keeps them", async ({ visit }) => {
  for (const link of [released.links.ownRule, released.links.seeded]) {
    const page = await visit(`play/${link}`, { viewport: { width: 360, height: 640 } });
    await control(page, "Result").waitFor();
    const command = await page.locator(".command").innerText();
    const top = (await control(page, "Result").boundingBox())?.y ?? -1;
    assert.ok(top >= 0 && top < 300, `the result is ${top} pixels down`);
    await press(page, "My dice");
    if (command.includes("--seed")) await press(page, "Undo");
    await shows(page.locator(".command"), command);
  }
});
