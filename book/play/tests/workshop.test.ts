import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";

import {
  bars,
  becomes,
  control,
  editor,
  press,
  region,
  scene,
  scriptIn,
  shows,
  unfold,
  workshop,
  write,
} from "./support";

const ONE_MORE = `//! expect mean kills: 2.889
let musketry = amend("grand-empire/musketry");
musketry.after("table", |shot| {
    shot.kills += 1;
});`;

scene("a house rule is checked, charted before and after, and taken to the table", async ({ visit }) => {
  const page = await visit("play/#workshop");
  await write(page, ONE_MORE);
  await becomes(async () => (await bars(page, "kills"))[1], ["1", "33.3%", "2.8%", "100%"]);
  await shows(region(page, "Check"), "1 expect line held");
  await press(page, "Use at the table");
  await page.locator(".own-rule").waitFor();
  await shows(page.locator(".glance"), "mean 1.89 → 2.89");
});

scene("both new drafts are sound", async ({ visit }) => {
  const page = await visit("play/#workshop");
  await shows(region(page, "Check"), "No faults found in this house rule");
  await control(page, "New draft").selectOption({ label: "A new dice script" });
  await shows(region(page, "Check"), "No faults found in this dice script");
});

scene("a fault is marked on its line until it is mended", async ({ visit }) => {
  const page = await visit("play/#workshop");
  const marked = () => page.locator(".cm-line:has(.cm-lintRange-error)").allTextContents();
  const slips = [
    ["shot.kills += 1;", "shot.kils += 1;", /Line 4: .*kils.*kills/s],
    ["shot.kills += 1;", "shot.kills += ;", /Line 4: /],
    [`musketry.after("table", |shot| {`, `musketry.after("tabel", |shot| {`, /Line 3: .*tabel/],
    ["//! expect mean kills: 2.889", "//! expect mean kills: 7", /Line 1: /],
  ] as const;
  for (const [sound, broken, message] of slips) {
    await write(page, ONE_MORE.replace(sound, broken));
    await becomes(async () => (await marked()).map((line) => line.trim()), [broken]);
    await shows(region(page, "Check"), message);
  }
  await write(page, ONE_MORE);
  await shows(region(page, "Check"), "No faults");
  await becomes(marked, []);
});

scene("a slip gets a warning on its line, and the odds still show", async ({ visit }) => {
  const page = await visit("play/#workshop");
  await write(page, "let hits = d(6);\nhits ^ 2");
  await becomes(() => page.locator(".cm-line:has(.cm-lintRange-warning)").allTextContents(), ["hits ^ 2"]);
  await shows(region(page, "Check"), /Line 2: .*not a power.*1 warning found/s);
  await becomes(async () => (await bars(page, "result")).length > 0, true);
});

scene("a runaway script is stopped, and the page carries on", async ({ visit }) => {
  const page = await visit("play/#workshop");
  const runaways = [
    ["loop {}", /stopped/],
    ["fn deeper(n) { deeper(n + 1) } deeper(0)", /too deep/],
    [
      `let text = ""; text.pad(9000, "x"); let kept = || 0; loop { let a = kept; let b = text + "y"; kept = || [a, b]; }`,
      /stopped/,
    ],
  ] as const;
  for (const [script, message] of runaways) {
    await write(page, script);
    await shows(region(page, "Odds").getByRole("alert"), message);
    await write(page, "d(4)");
    await shows(page.locator(".glance"), "mean 2.50");
  }
});

scene("calls may nest a hundred deep", async ({ visit }) => {
  const page = await visit(workshop("fn depth(n) { if n == 0 { d(2) } else { 1 + depth(n - 1) } } depth(100)"));
  await shows(page.locator(".glance"), "mean 101.5");
});

scene("a worker that is busy with an old script is replaced", async ({ visit }) => {
  const page = await visit(workshop("d(4)"));
  await shows(page.locator(".glance"), "mean 2.50");
  await shows(region(page, "Check"), "No faults");
  const ended = Promise.any(page.workers().map((worker) => worker.waitForEvent("close")));
  // The inner loop needs a body, or it is optimised away and the worker is soon free.
  await write(page, `let n = input("start", 0); for die in 0..9 { n += d(6); for i in 0..5000 { n += i % 1; } } n`);
  // The form shows the new input at once. The odds set to work after a pause in typing.
  await control(page, "Start").waitFor({ state: "attached" });
  await page.waitForTimeout(1000);
  await write(page, "d(6)");
  await ended;
  await shows(page.locator(".glance"), "mean 3.50");
});

scene("drafts survive a reload, a link and another tab", async ({ visit, url }) => {
  const page = await visit("play/#workshop");
  await write(page, "d(6) + 1 // mine");
  await shows(page.locator(".glance"), "mean 4.50");
  await page.reload();
  await becomes(() => scriptIn(page), "d(6) + 1 // mine");

  const other = await page.context().newPage();
  await other.goto(url + workshop("d(8)", "smoke"));
  await becomes(() => scriptIn(other), "d(8)");
  await page.bringToFront();
  await editor(page).press("ControlOrMeta+End");
  await page.keyboard.insertText(" still");
  await page.goto(url + workshop("d(10)", "ten"));
  await becomes(() => scriptIn(page), "d(10)");

  await page.reload();
  for (const [label, script] of Object.entries({ smoke: "d(6) + 1 // mine still", "smoke-2": "d(8)", ten: "d(10)" })) {
    await control(page, "Draft").selectOption({ label });
    await becomes(() => scriptIn(page), script);
  }
});

scene("a draft and its chart can be saved as files", async ({ visit }) => {
  const page = await visit(workshop(ONE_MORE, "One more"));
  const save = async (button: string) => {
    const [file] = await Promise.all([page.waitForEvent("download"), press(page, button)]);
    return [file.suggestedFilename(), await readFile(await file.path(), "utf8")] as const;
  };
  assert.deepEqual(await save("Download"), ["One-more.house.rhai", ONE_MORE]);
  assert.match((await save("Save chart"))[1], /^<svg.*house rule one-more/s);
});

scene("a script typed key by key comes out as it was typed", async ({ visit }) => {
  const page = await visit("play/#workshop");
  const chapter = await readFile("../src/hobbyists/first-house-rule.md", "utf8");
  const bare = (text: string) => text.replace(/^ +/gm, "");
  const tutorial = /```rhai\n(.*?)\n```/s.exec(chapter)?.[1] ?? assert.fail();
  await editor(page).press("ControlOrMeta+a");
  await page.keyboard.type(tutorial);
  await becomes(async () => bare(await scriptIn(page)), bare(tutorial));
  await shows(page.locator(".glance"), "mean 1.89 → 1.57");

  const suggestions = page.locator(".cm-tooltip-autocomplete");
  await write(page, "let roll = d(6);\n");
  await page.keyboard.type("roll");
  await shows(suggestions, "subroll");
  await page.keyboard.type("\n+ tot");
  await shows(suggestions, "total");
  await page.keyboard.press("Tab");
  await becomes(() => scriptIn(page), "let roll = d(6);\nroll\n+ total");
});

scene("typing can be undone after a visit to another screen or draft", async ({ visit }) => {
  const page = await visit(workshop("d(4)", "four"));
  await write(page, "d(8)");
  await control(page, "New draft").selectOption({ label: "A new dice script" });
  await shows(editor(page), "to hit");
  await control(page, "Draft").selectOption({ label: "four" });
  await page.getByRole("link", { name: "At the table" }).click();
  await control(page, "Bases").waitFor();
  await page.getByRole("link", { name: "Workshop" }).click();
  await press(page, "Undo typing");
  await shows(page.locator(".glance"), "mean 2.50");
  await press(page, "Redo");
  await shows(page.locator(".glance"), "mean 4.50");
});

scene("a sound script stays sound when a bundled house rule is ticked", async ({ visit }) => {
  const page = await visit(workshop(ONE_MORE));
  await unfold(page, "House rules");
  await control(page, "Wet powder").check();
  await shows(page.locator(".command"), "--house wet-powder");
  await shows(region(page, "Check"), /No faults.*1 expect line held/);
});

scene("the odds follow an edit to another procedure", async ({ visit }) => {
  const page = await visit(workshop(ONE_MORE));
  await unfold(page, "Situation");
  await control(page, "Try it on").selectOption("grand-empire/firefight");
  await control(page, "Try it on").selectOption("grand-empire/musketry");
  await shows(page.locator(".glance"), "→ 2.89");
  await write(page, `amend("grand-empire/artillery").after("table", |shot| { shot.kills += 1; });`);
  await shows(page.locator(".command"), "odds grand-empire artillery");

  const added = `let p = amend("grand-empire").procedure("rout", ""); p.output("far", 0, ""); p.step("run", "", |s| { s.far = d(4); });`;
  await write(page, added);
  await shows(page.locator(".glance"), "mean 2.50");
  await write(page, ONE_MORE);
  await shows(page.locator(".glance"), "→ 2.89");
});

scene("a rule cannot go to the table on an old verdict", async ({ visit }) => {
  const page = await visit(workshop(ONE_MORE));
  await shows(region(page, "Check"), "No faults");
  // With the clock stopped, the pause in typing never ends and the check never starts.
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 3_600_000);
  await write(page, ONE_MORE.replace("kills +=", "kils +="));
  await shows(region(page, "Check"), "Checking…");
  assert.equal(await page.getByRole("button", { name: "Use at the table" }).isDisabled(), true);
});

scene("an endless loop is marked on its own line", async ({ visit }) => {
  const endless = "while shot.kills < 9 { shot.kills *= 1; }";
  const page = await visit(workshop(ONE_MORE.replace("    shot.kills += 1;", endless)));
  await becomes(() => page.locator(".cm-line:has(.cm-lintRange-error)").allTextContents(), [endless]);
});

scene("the table keeps its setup when a draft comes, and follows the draft's edits", async ({ visit, url }) => {
  const page = await visit();
  await control(page, "Bases").fill("6");
  await unfold(page, "Rulings");
  await control(page, "One and four").selectOption("reasonable");
  await page.goto(url + workshop(ONE_MORE, "more"));
  await press(page, "Use at the table");
  await page.locator(".own-rule").waitFor();
  await shows(page.locator(".command"), "bases=6 --ruling one-and-four=reasonable --house more.house.rhai");

  const editTo = async (text: string) => {
    await press(page, "Edit");
    await write(page, text);
    assert.equal(await control(page, "Draft").locator("option").count(), 1);
    await page.getByRole("link", { name: "At the table" }).click();
  };
  await editTo(ONE_MORE.replace("+= 1", "= 7").replace("2.889", "7"));
  await page.locator(".own-rule").waitFor();
  await shows(page.locator(".glance"), "→ 7");
  await editTo(ONE_MORE.replace("+= 1", "= 8"));
  await shows(page.getByRole("alert"), "“more” fails its check");
});

scene("opening an example again leaves its draft's situation alone", async ({ visit, url }) => {
  const example = workshop(`total(input("dice", 2), 6)`);
  const page = await visit(example);
  await unfold(page, "Situation");
  await control(page, "Dice").fill("4");
  await shows(page.locator(".glance"), "mean 14.00");
  await page.goto("about:blank");
  await page.goto(url + example);
  await shows(page.locator(".glance"), "mean 14.00");
  assert.equal(await control(page, "Draft").locator("option").count(), 1);
});
