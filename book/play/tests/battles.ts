// Battles as a player handles them in Chromium, by taps alone.

import type { Locator, Page } from "playwright-core";

import { control, press } from "./support";

export const unit = (page: Page, name: string) => page.locator(`[data-unit="${name}"]`);
export const orders = (page: Page) => page.getByRole("region", { name: "Orders", exact: true });
export const lastOrder = async (page: Page) => Number(await page.locator(".game").getAttribute("data-order"));

/** Starts the battle whose screen is open, with seed 7. The second side is played by `second`. */
export async function start(page: Page, second = "A person"): Promise<void> {
  await page.locator(".card > .fields select").last().selectOption({ label: second });
  await page.getByRole("heading", { name: "Forecast and seed" }).click();
  await control(page, "Seed").fill("7");
  await press(page, "Start");
  await orders(page).waitFor();
}

/** Taps a square of the board by its name. */
export async function tapSquare(page: Page, name: string, [east, south] = [0.5, 0.5]): Promise<void> {
  const point = await page.locator(".pane > svg").evaluate(
    (svg: SVGSVGElement, [column = 0, row = 0]) => {
      const side = Number(svg.querySelector(".cursor")?.getAttribute("width")) - 4;
      const at = () => new DOMPoint(column * side, row * side).matrixTransform(svg.getScreenCTM() ?? undefined);
      const pane = svg.parentElement ?? svg;
      const frame = pane.getBoundingClientRect();
      pane.scrollBy({
        left: at().x - frame.x - frame.width / 2,
        top: at().y - frame.y - frame.height / 2,
        behavior: "instant",
      });
      return { x: at().x, y: at().y };
    },
    [name.charCodeAt(0) - 65 + east, Number(name.slice(1)) - 1 + south],
  );
  await page.mouse.click(point.x, point.y);
}

/** The squares that have a mark, such as `ready`, `reach` or `target`. */
export function marked(page: Page, mark: string): Promise<string[]> {
  return page.locator(`rect.${mark}`).evaluateAll((all) => all.map((it) => it.getAttribute("data-square") ?? ""));
}

/** Does something, and waits until it has given an order. */
export async function ordering(page: Page, tap: () => Promise<unknown>): Promise<void> {
  const before = await lastOrder(page);
  await tap();
  await page.locator(`.game:not([data-order="${before}"])`).waitFor();
}

/** Once a target is tapped, makes the first attack on offer. Tells whether there was one. */
export async function attack(page: Page): Promise<boolean> {
  const [way, roll] = [page.locator(".ways button").first(), orders(page).locator(".scroller .primary")];
  await way.or(roll).or(orders(page).getByRole("alert")).first().waitFor();
  if (await way.isVisible()) await way.click();
  else if (!(await roll.isVisible())) return false;
  await ordering(page, () => roll.click());
  return true;
}

async function tapped(page: Page, button: Locator): Promise<boolean> {
  if (!(await button.first().isVisible())) return false;
  await ordering(page, () => button.first().click());
  return true;
}

/** Gives a side's orders on a roster: each of its units attacks the first enemy that is left. */
export async function playRoster(page: Page): Promise<void> {
  const done = orders(page).getByRole("button", { name: / done$/ });
  const side = page.getByRole("region", { name: (await done.innerText()).replace(/ done$/, ""), exact: true });
  const standing = "button.unit:not(.lost, .waiting)";
  const enemies = page.locator(`.army:not([aria-label="${await side.getAttribute("aria-label")}"]) ${standing}`);
  for (const name of await side.locator(standing).evaluateAll((all) => all.map((it) => it.dataset.unit ?? ""))) {
    if (await page.locator(".ending").isVisible()) return;
    await unit(page, name).click();
    if ((await unit(page, name).getAttribute("class"))?.includes("lost")) continue;
    await enemies.first().click();
    if (!(await attack(page))) await page.keyboard.press("Escape");
  }
  await tapped(page, done);
}

/** Gives one order on a board: to attack, to move towards the middle, or else to end the phase. */
export async function playBoard(page: Page, tried: Set<string>): Promise<void> {
  const footer = orders(page).locator("footer");
  if (await footer.getByRole("button", { name: "Skip" }).isVisible()) {
    await footer
      .getByRole("button", { name: "Skip" })
      .dispatchEvent("click", {}, { timeout: 1000 })
      .catch(() => undefined);
    return;
  }
  const phase = await page.locator(".bar [role=status]").innerText();
  const away = (name: string) => Math.hypot(name.charCodeAt(0) - 68, Number(name.slice(1)) - 4.2);
  const [[target], [reach]] = [
    await marked(page, "target"),
    (await marked(page, "reach")).sort((a, b) => away(a) - away(b)),
  ];
  const [chosen] = await marked(page, "chosen");
  const end = footer.getByRole("button", { name: /^End / });
  if (target) {
    await tapSquare(page, target);
    if (await attack(page)) return;
  } else if (reach && (!chosen || away(reach) < away(chosen))) {
    tried.add(phase + reach);
    await ordering(page, () => tapSquare(page, reach));
    return;
  }
  if (!(await end.isVisible())) {
    await tapped(page, orders(page).locator(".scroller > .chips button"));
    return;
  }
  if (chosen) await orders(page).getByRole("button", { name: "Close", exact: true }).click();
  const next = (await marked(page, "ready")).find((square) => !tried.has(phase + square));
  if (next) {
    tried.add(phase + next);
    await tapSquare(page, next);
    await page.locator("rect.chosen").waitFor();
  } else await tapped(page, end);
}
