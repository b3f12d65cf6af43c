// The main flows, each in Chromium, Firefox and WebKit.

import assert from "node:assert/strict";

import { flow } from "./player";
import released from "./released.json";

flow("a volley is set up, umpired with real dice, and there after a reload", async (player) => {
  await player.open();
  await player.sees(".glance", "mean 1.89");
  await player.type("Bases", "6");
  await player.tap("House rules");
  await player.tap("Wet powder");
  await player.sees(".glance", "→");
  await player.tap("My dice");
  for (const [prompt, face] of [
    ["first firing die", "4"],
    ["second firing die", "4"],
    ["5 to go", "5"],
  ] as const) {
    await player.sees(".prompt", prompt);
    await player.tap(face, ".keys");
  }
  await player.browser.keys("6123");
  await player.sees(".result", /fine/);
  await player.reload();
  await player.sees(".command", "bases=6 --house wet-powder --dice 4,4,5,6,1,2,3");
  await player.sees(".result", /fine/);
});

flow("a link opens beside your own setup, and one that is made opens again", async (player) => {
  await player.open();
  await player.pick("Cover", "Light");
  await player.sees(".command", "cover=light");
  await player.tap("Share");
  await player.sees("dialog input", "#share=");
  const [link] = await player.read("dialog input");
  await player.tap("Done", "dialog");

  await player.open(`play/${released.links.ownRule}`);
  await player.sees(".own-rule", "one-more");
  await player.sees(".result", "fine");
  await player.tap("Back to mine");
  await player.sees(".command", /cover=light$/);
  await player.open(link);
  await player.sees(".guest", "came from a link");
  await player.sees(".command", /cover=light$/);
});

flow("a house rule is typed, taken to the table, deleted and brought back", async (player) => {
  const script = `amend("grand-empire/musketry").after("table", |shot| {\nshot.kills += 1;\n});`;
  await player.open("play/#workshop");
  await player.type("Script", script);
  await player.sees(".glance", "mean 1.89 → 2.89");
  assert.equal((await player.read(".cm-line")).map((line) => line.trim()).join("\n"), script);
  await player.tap("Use at the table");
  await player.sees(".own-rule", "smoke");
  await player.sees(".glance", "mean 1.89 → 2.89");
  await player.tap("Saved");
  await player.tap("Delete smoke");
  await player.tap("Undo");
  await player.sees("[aria-label=Drafts]", "smoke");
  await player.reload();
  await player.tap(/^smoke/);
  await player.sees(".cm-line", "shot.kills += 1;");
});

flow("the page opens and rolls with no server", async (player) => {
  await player.open();
  await player.sees(".glance", "mean 1.89");
  await player.goOffline();
  await player.reload();
  await player.tap("Roll");
  await player.type("Seed", "42");
  await player.sees(".command", "--seed 42");
  await player.sees(".result", "Kills");
});

flow("a roster is umpired to a result, through a reload and offline", async (player) => {
  await player.open("play/#battles");
  await player.tap(/^A brigade action/);
  await player.tap("Start");
  await player.tap(/^1st Line/);
  await player.tap(/^Guards/);
  await player.tap(/^Range 1/);
  await player.tap("My dice");
  await player.sees(".prompt", "first firing die");
  await player.tap("1", ".keys");
  await player.sees(".prompt", "second firing die");
  await player.tap("6", ".keys");
  await player.sees("[data-unit=Guards]", "5 of 6 bases");
  await player.goOffline();
  await player.reload();
  await player.sees("[data-unit=Guards]", "5 of 6 bases");
  await player.tap("Menu");
  await player.tap("Concede, or step in as umpire");
  await player.tap("Concede for British");
  await player.sees(".bar", "French");
  await player.tap("Report and survivors");
  await player.tap("Fight on with them");
  await player.tap("Start");
  await player.sees("[data-unit=Guards]", "5 of 5 bases");
});

flow("a counter is moved by taps, and a bot answers", async (player) => {
  await player.open("play/#battles/new/windmill");
  await player.tap("Start");
  await player.touch('[data-unit="1st Line"]');
  await player.touch(".reach[data-square=D6]");
  await player.sees("[role=log]", "1st Line is ordered to move to D6");
  await player.tap("End orders");
  await player.sees(".bar", /Turn 2.*French/);
  await player.tap("Undo");
  await player.sees(".bar", /Turn 1.*French/);
});

flow("a scenario is edited and forecast", async (player) => {
  await player.open("play/#battles/new/windmill");
  await player.tap("Edit a copy");
  await player.touch('[data-unit="1st Line"]');
  await player.type("Men", "none");
  await player.sees(".bar", "1 fault");
  await player.type("Men", "1500");
  await player.sees(".bar", "No faults");
  await player.tap("Forecast", ".tabs");
  await player.pick("Games", "50 games");
  await player.tap("Forecast", ".forecast");
  await player.sees(".forecast", "A game lasts");
});

flow("a sweep is charted, and a table is edited", async (player) => {
  await player.open();
  await player.tap("Vary an input");
  await player.sees(".chart svg", "kills");
  await player.tap("Workshop");
  await player.tap("Tables");
  await player.tap(/^Musketry kills/);
  await player.type("Performance fine, bases 4", "9");
  await player.sees(".glance", "1.89 →");
});
