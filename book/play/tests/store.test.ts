// Nothing that a user made is lost or replaced without a word and a way back.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";

import type { Page } from "playwright-core";

import { becomes, control, press, region, scene, scriptIn, shareLink, shows, unfold, workshop, write } from "./support";

async function backUp(page: Page): Promise<string> {
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, "Save a backup")]);
  return readFile(await file.path(), "utf8");
}

async function restore(page: Page, text: string, said: string | RegExp): Promise<void> {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(page, "Restore…")]);
  await chooser.setFiles({ name: "backup.json", mimeType: "application/json", buffer: Buffer.from(text) });
  await shows(region(page, "Backup"), said);
}

scene("two tabs keep each other's setups, and hear of each other's changes", async ({ visit, url }) => {
  const one = await visit();
  const other = await one.context().newPage();
  await other.goto(`${url}play/`);
  await control(other, "Ruleset").selectOption("regiment");
  await control(other, "Troops").fill("300");
  await control(one, "Bases").fill("9");
  await control(other, "Troops").fill("350");
  await shows(other.locator(".command"), "troops=350");

  await one.reload();
  await shows(one.locator(".command"), "musketry bases=9");
  await control(one, "Ruleset").selectOption("regiment");
  await shows(one.locator(".command"), "troops=350");
  await control(one, "Troops").fill("400");
  await shows(other.locator(".command"), "troops=400");
});

scene("two tabs on one draft both see each edit", async ({ visit, url }) => {
  const one = await visit(workshop(`total(input("dice", 2), 6)`));
  await shows(one.locator(".glance"), "mean 7.00");
  const other = await one.context().newPage();
  await other.goto(`${url}play/#workshop`);
  await write(other, `total(input("dice", 2), 4)`);
  await shows(one.locator(".glance"), "mean 5.00");
  await unfold(one, "Situation");
  await control(one, "Dice").fill("4");
  await shows(other.locator(".glance"), "mean 10.00");
});

scene("a friend's link leaves your own setup as it was", async ({ visit }) => {
  const friend = await visit();
  await control(friend, "Bases").fill("2");
  const link = await shareLink(friend);

  const page = await visit();
  await control(page, "Bases").fill("9");
  await unfold(page, "House rules");
  await control(page, "Wet powder").check();
  await unfold(page, "Rulings");
  await control(page, "One and four").selectOption("reasonable");
  const mine = "bases=9 --ruling one-and-four=reasonable --house wet-powder";
  await shows(page.locator(".command"), mine);

  await page.goto(link);
  await shows(page.locator(".command"), /bases=2$/);
  await control(page, "Bases").fill("3");
  await shows(page.locator(".command"), /bases=3$/);
  await page.reload();
  await shows(page.locator(".command"), /bases=3$/);
  await page.getByRole("link", { name: "Back to mine" }).click();
  await shows(page.locator(".command"), mine);

  await page.goBack();
  await press(page, "Make it mine");
  await page.locator(".guest").waitFor({ state: "detached" });
  await shows(page.locator(".command"), /bases=3$/);
  await press(page, "Undo");
  await shows(page.locator(".command"), mine);
});

/** Keeps the page from storing anything, until the function returned is called. */
async function holdStorage(page: Page): Promise<() => Promise<void>> {
  const hold = await page.evaluateHandle(
    () =>
      new Promise<{ isHeld: boolean }>((resolve) => {
        const [opening, hold] = [indexedDB.open("linstock"), { isHeld: true }];
        opening.onsuccess = () => {
          const entries = opening.result.transaction(["entries", "values"], "readwrite").objectStore("entries");
          const busy = () => {
            if (hold.isHeld) entries.count().onsuccess = busy;
          };
          busy();
          resolve(hold);
        };
      }),
  );
  return () => hold.evaluate((hold) => void (hold.isHeld = false));
}

scene("work that is slow to be kept does not call back a user who has gone elsewhere", async ({ visit, url }) => {
  const page = await visit();
  const leaveDuring = async (start: () => Promise<unknown>, kept: string) => {
    const release = await holdStorage(page);
    await start();
    await page.getByRole("link", { name: "Saved" }).click();
    await region(page, "Backup").waitFor();
    await release();
    await shows(page.locator(".saved"), kept);
    assert.ok((await backUp(page)).includes(kept));
    assert.equal(new URL(page.url()).hash, "#saved");
  };
  await shows(page.locator(".glance"), "mean");
  await leaveDuring(() => page.goto(url + workshop("d(8)", "eight")), "eight");

  await page.goto(`${url}play/#battles/new/edgehill`);
  await page.getByRole("button", { name: "Start", disabled: false }).waitFor();
  await leaveDuring(() => page.getByRole("button", { name: "Start" }).click(), "Edgehill");
});

scene("what was on show when the page closed is kept, however slow the storage", async ({ visit, url }) => {
  const page = await visit(workshop("d(8)", "eight"));
  await shows(page.locator(".glance"), "mean 4.50");
  await holdStorage(page);
  await write(page, "d(10)");
  await shows(page.locator(".glance"), "mean 5.50");
  await page.reload();
  await becomes(() => scriptIn(page), "d(10)");

  // A tab that was open all along has changed it since.
  const other = await page.context().newPage();
  await other.goto(`${url}play/#workshop`);
  await shows(other.locator(".glance"), "mean 5.50");
  await holdStorage(page);
  await write(page, "d(12)");
  await shows(page.locator(".glance"), "mean 6.50");
  await page.goto("about:blank");
  await write(other, "d(20)");
  await other.getByRole("link", { name: "Saved" }).click();
  assert.match(await backUp(other), /d\(20\)/);
  await page.goto(`${url}play/#saved`);
  await shows(region(page, "Drafts"), "eight (copy)");
  assert.match(await backUp(page), /d\(20\).*d\(12\)/);
});

scene("a deleted draft can be brought back", async ({ visit }) => {
  const page = await visit(workshop("d(8)", "eight"));
  await press(page, "Delete");
  await shows(control(page, "Notices"), "Deleted the draft “eight”");
  await shows(control(page, "Draft"), "smoke");
  await press(page, "Undo");
  await becomes(() => scriptIn(page), "d(8)");

  await press(page, "Delete");
  await shows(control(page, "Draft"), "smoke");
  await page.reload();
  await page.getByRole("link", { name: "Saved" }).click();
  await unfold(page, "Deleted or replaced");
  await press(page, "Bring back eight");
  await page.getByRole("link", { name: "eight" }).click();
  await becomes(() => scriptIn(page), "d(8)");
});

scene("a browser that is full, or stores nothing, says so, and work goes on", async ({ visit, url }) => {
  const refusals = {
    "run out of room": () => {
      IDBObjectStore.prototype.put = () => {
        throw new DOMException("full", "QuotaExceededError");
      };
    },
    "switched off": () => {
      IDBFactory.prototype.open = () => {
        throw new DOMException("forbidden", "SecurityError");
      };
    },
  };
  for (const [words, refuse] of Object.entries(refusals)) {
    const page = await visit("play/licences.txt");
    await page.addInitScript(refuse);
    await page.goto(`${url}play/#workshop`);
    await write(page, "d(8)");
    await shows(page.getByRole("alert"), new RegExp(`not saved.*${words}`));
    await page.getByRole("link", { name: "At the table" }).click();
    await control(page, "Bases").fill("9");
    await page.getByRole("link", { name: "Workshop" }).click();
    await shows(page.locator(".glance"), "mean 4.50");
    assert.match(await backUp(page), /"bases","9".*d\(8\)|d\(8\).*"bases","9"/);
  }
});

scene("one file backs up everything, and restoring it destroys nothing", async ({ visit, url }) => {
  const old = await visit();
  await control(old, "Bases").fill("9");
  await old.goto(url + workshop("d(8) // Würfel 🎲", "eight"));
  await old.getByRole("link", { name: "Saved" }).click();
  const backup = await backUp(old);

  const page = await visit("play/#saved");
  await restore(page, backup, "Restored 2 things.");
  await restore(page, backup, "Restored 0 things. You had 2 already.");
  await page.getByRole("link", { name: "At the table" }).click();
  await shows(page.locator(".command"), "bases=9");
  await page.getByRole("link", { name: "Workshop" }).click();
  await becomes(() => scriptIn(page), "d(8) // Würfel 🎲");
  await write(page, "d(10)");

  await page.getByRole("link", { name: "Saved" }).click();
  await restore(page, backup, /Restored 1 thing. 1 differed.*You had 1 already/);
  await restore(page, backup, "You had 2 already");
  await page.getByRole("link", { name: "eight (copy)" }).click();
  await becomes(() => scriptIn(page), "d(8) // Würfel 🎲");
  await control(page, "Draft").selectOption({ label: "eight" });
  await becomes(() => scriptIn(page), "d(10)");
});

scene("a wrong or damaged backup says what is wrong with it", async ({ visit }) => {
  const page = await visit(workshop("d(8)", "eight"));
  await page.getByRole("link", { name: "Saved" }).click();
  const backup = await backUp(page);
  await restore(page, "d(8)", "is not a linstock backup");
  await restore(page, backup.slice(0, -20), "is a damaged backup");
  await restore(page, "null", "is not a linstock backup");
  await restore(page, backup.replace('"version":1', '"version":2'), "is from a later linstock");
  await restore(page, backup.replace('"things"', '"thongs"'), "is a damaged backup");
  await restore(page, backup.replace('"setup"', '"upset"'), "1 could not be read");
  assert.equal(await region(page, "Drafts").getByRole("link").count(), 1);
});

scene("the browser is asked for lasting storage once there is something to lose", async ({ visit, url }) => {
  const page = await visit("play/licences.txt");
  await page.addInitScript(() => {
    let isAsked = false;
    navigator.storage.persist = () => Promise.resolve((isAsked = true));
    navigator.storage.persisted = () => Promise.resolve(isAsked);
  });
  await page.goto(`${url}play/#saved`);
  await shows(region(page, "When it may be cleared"), /may clear your work.*seven days/);
  await page.getByRole("link", { name: "At the table" }).click();
  await control(page, "Bases").fill("9");
  await shows(page.locator(".glance"), /mean (?!1.89)/);
  await page.getByRole("link", { name: "Saved" }).click();
  await shows(region(page, "When it may be cleared"), "has agreed to keep your work");
});
