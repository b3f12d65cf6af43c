import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";

import { bars, becomes, control, editor, press, region, scene, scriptIn, shows, workshop, write } from "./support";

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
