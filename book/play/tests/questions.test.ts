// Dice notation, conditions, rivals, choices, cards and fitted tables.

import assert from "node:assert/strict";

import {
  bars,
  becomes,
  control,
  press,
  printed,
  region,
  result,
  saved,
  scene,
  shareLink,
  shows,
  unfold,
  workshop,
} from "./support";

const LINE = "Dice, or a line of Rhai";

scene("notation is read back in words, asked more of, and travels as a link", async ({ visit }) => {
  const page = await visit("play/#workshop/dice");
  await control(page, LINE).fill("4d6kh9");
  await shows(region(page, "Question"), "cannot keep or drop 9");
  await control(page, LINE).fill("4d6kh3");
  await shows(region(page, "Question"), "the highest 3 of 4D6");
  await shows(page.locator(".glance"), "mean 12.24");

  await control(page, LINE).fill("2d6");
  await unfold(page, "Ask more");
  await control(page, "Given that").fill("result>12");
  await shows(page.getByRole("alert"), "impossible");
  await control(page, "Given that").fill("result>=11");
  const chances = async (on = page) => (await bars(on, "result")).map((row) => row.slice(0, 2).join(" "));
  await becomes(chances, ["11 66.7%", "12 33.3%"]);
  await shows(page.locator(".command"), "odds 2d6 --given 'result>=11'");

  const friend = await visit(await shareLink(page));
  await becomes(() => chances(friend), ["11 66.7%", "12 33.3%"]);

  await control(page, "Given that").fill("");
  await control(page, "Set beside").fill("d12");
  await shows(page.locator("main"), "2d6 higher 50.0%, level 8.3%, d12 higher 41.7%");
  await control(page, "Set beside").fill("regiment");
  await shows(page.getByRole("alert"), "say which procedure of regiment");
  await control(page, "Set beside").fill("grand-empire musketry bases=6 range=2");
  const rivals = /higher [\d.]+%, level [\d.]+%/.exec(
    printed("odds", "2d6", "--against", "grand-empire musketry bases=6 range=2"),
  );
  assert.ok(rivals);
  await shows(page.locator("main"), rivals[0]);
});

scene("a choice is put to the player, and best play comes with its policy", async ({ visit }) => {
  const script = `let face = d(10, "first");\nif choose(["stand", "reroll"], "the die") == "reroll" { d(10, "again") } else { face }`;
  const page = await visit(workshop(script));
  await shows(page.locator(".glance"), "mean 5.50");
  await control(page, "Make each choice").selectOption("best result");
  await shows(page.locator(".glance"), "mean 6.75");
  await shows(region(page, "How to choose the die"), "Reroll if face is 5 or less.");

  await press(page, "My dice");
  for (const [prompt, key] of Object.entries({ first: "3", "the die": "reroll", again: "8" })) {
    await shows(page.locator(".prompt"), prompt);
    await press(page, key);
  }
  await becomes(() => result(page), ["8"]);

  await press(page, "Roll");
  await press(page, "stand");
  await shows(region(page, "Dice"), /the die.*stand/i);
  await shows(page.locator(".command"), /--ask$/);
});

scene("cards are tapped in by name, and one that is gone is not offered", async ({ visit }) => {
  const page = await visit(workshop(`draw(2, #{ "wild card": 1, blank: 3 }).count("blank")`));
  const keys = () => page.getByRole("group", { name: "Faces" }).getByRole("button").allTextContents();
  await press(page, "My dice");
  await becomes(keys, ["blank", "wild card"]);
  await press(page, "wild card");
  await becomes(keys, ["blank"]);
  await press(page, "blank");
  await becomes(() => result(page), ["1"]);
});

scene("a fitted table is the command line's", async ({ visit }) => {
  const page = await visit();
  await unfold(page, "Fit a table");
  await control(page, "Die").selectOption("d66");
  await shows(region(page, "Fitted table").and(page.locator('[aria-busy="false"]')), /D66.*The distance is/);
  const yaml = printed("fit", "grand-empire", "musketry", "--of", "kills", "--die", "d66", "-o", "-");
  assert.equal((await saved(page, "Save the table")).toString(), yaml);
});
