import assert from "node:assert/strict";
import { deflateSync } from "node:zlib";

import { freshPlay } from "../src/state/setup";
import {
  becomes,
  control,
  overflows,
  press,
  region,
  result,
  scene,
  scriptIn,
  shareLink,
  shows,
  unfold,
  workshop,
} from "./support";

function packed(link: unknown): string {
  return `play/#share=${deflateSync(JSON.stringify(link)).toString("base64url")}`;
}

scene("a link holds the table's inputs, rulings, house rules and dice", async ({ visit }) => {
  const mine = await visit();
  await control(mine, "Range (inches)").fill("1½");
  await unfold(mine, "House rules");
  await control(mine, "Wet powder").check();
  await unfold(mine, "Rulings");
  await control(mine, "One and four").selectOption("reasonable");
  await press(mine, "Roll");
  await control(mine, "Seed").fill("42");
  await mine.locator('.dice [aria-busy="false"] .result').waitFor();

  const yours = await visit(`${await shareLink(mine)}.`);
  await shows(yours.locator(".command"), "'range=1½' --ruling one-and-four=reasonable --house wet-powder --seed 42");
  await becomes(() => result(yours), await result(mine));
});

scene("a link holds a script and its inputs", async ({ visit }) => {
  const script = `// Würfel 🎲 + 100%\ntotal(input("dice", 2), 6)`;
  const mine = await visit(workshop(script));
  await unfold(mine, "Situation");
  await control(mine, "Dice").fill("3");
  const yours = await visit(await shareLink(mine));
  await becomes(() => scriptIn(yours), script);
  await shows(yours.locator(".glance"), "mean 10.50");
});

scene("a damaged link says so, and changes nothing", async ({ visit, url }) => {
  const page = await visit();
  await control(page, "Bases").fill("9");
  const link = await shareLink(page);
  const huge = freshPlay({ script: { name: "huge", text: " ".repeat(3 << 20) } });
  const damaged = [
    link.slice(0, -3),
    link.slice(0, link.indexOf("#") + 4),
    link.replace(/.(?=.{20}$)/, (letter) => (letter === "A" ? "B" : "A")),
    `${url}play/#share=%`,
    url + packed({ version: 1, tab: "table", play: { setup: 3 } }),
    url + packed({ version: 1, tab: "workshop", play: huge }),
  ];
  for (const address of damaged) {
    await page.goto(address);
    await shows(page.getByRole("alert"), "This link is damaged");
    assert.equal(await control(page, "Bases").inputValue(), "9");
    await page.getByRole("link", { name: "At the table" }).click();
    await page.getByRole("alert").waitFor({ state: "detached" });
  }
});

scene("a link to rules that do not exist names the nearest, and leaves a way out", async ({ visit }) => {
  const play = freshPlay({ ruleset: "grand-empire", procedure: "musketry", houses: ["wet-power"] });
  const page = await visit(packed({ version: 1, tab: "table", play }));
  await shows(page.getByRole("alert"), /wet-power.*wet-powder/s);
  await press(page, "Start afresh");
  await shows(page.locator(".glance"), "mean 1.89");
});

scene("text from a link or a script stays text", async ({ visit }) => {
  const markup = "<b id=markup onclick=alert(1)>&amp;</b>";
  const text = `note("${markup}"); d(6, "${markup}"); if input("word", "") == "stop" { refuse("${markup}") } "${markup}"`;
  const setup = { script: { name: markup.repeat(5), text }, inputs: [[markup, markup]] as [string, string][] };
  const page = await visit(packed({ version: 1, tab: "workshop", play: { ...freshPlay(setup), dice: { seed: "1" } } }));
  await unfold(page, "Situation");
  const staysText = async (...parts: string[]) => {
    for (const part of parts) await shows(page.locator(part), markup);
    assert.equal(await page.locator("#markup").count(), 0);
    assert.equal(await overflows(page), false);
  };
  await staysText("select", ".bars", ".glance", ".result", ".line-note", ".line-throw", ".setup .aside");
  await press(page, "My dice");
  await staysText(".prompt");
  await control(page, "Word").fill("stop");
  await region(page, "Odds").getByRole("alert").waitFor();
  await staysText(".notice");
});
