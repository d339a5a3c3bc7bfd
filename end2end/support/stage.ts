import { expect, type Locator, type Page } from "@playwright/test";
import { PNG } from "pngjs";

/** Waits until the pointer rests on a wild creature, which stops it, and answers that creature. */
export async function hoverCreature(page: Page): Promise<Locator> {
  const hovered = page.locator(".roamer:hover");
  await expect(async () => {
    const box = await page.getByTestId("field-mob").first().boundingBox();
    if (box) await page.mouse.move(box.x + box.width / 2, box.y + box.height / 2);
    expect(await hovered.count()).toBe(1);
  }).toPass();
  return hovered;
}

export async function clickCreature(page: Page): Promise<void> {
  await (await hoverCreature(page)).getByTestId("field-mob").click();
  await expect(page.getByTestId("bt-lock-in")).toBeVisible();
}

/** Clicks the first ready move and the first target for every unit. */
export async function giveOrders(page: Page): Promise<void> {
  while (await page.getByTestId("bt-lock-in").getAttribute("aria-disabled")) {
    const targets = page.getByTestId("bt-target");
    const next = (await targets.count()) ? targets : page.locator(".move[data-anchor]:not([aria-disabled])");
    await next.first().click();
  }
}

/** Waits for the round to be shown, and answers whether it ended the battle. */
export async function roundShown(page: Page, round: number): Promise<boolean> {
  const result = page.getByTestId("result-continue");
  const nextRound = page.getByTestId("bt-round").filter({ hasText: `Round ${round + 1}` });
  await expect(result.or(nextRound)).toBeVisible();
  return result.isVisible();
}

/** Plays the battle on stage by clicks, up to its result screen. */
export async function fightByHand(page: Page, firstRound = 1): Promise<void> {
  for (let round = firstRound; ; round++) {
    await giveOrders(page);
    await page.getByTestId("bt-lock-in").click();
    if (await roundShown(page, round)) return;
  }
}

/** The share of an element's pixels that differ visibly once `change` has run. */
export async function paintedShare(
  page: Page,
  element: Locator,
  change: () => Promise<unknown>,
): Promise<number> {
  const clip = (await element.boundingBox()) ?? undefined;
  const pixels = async () => PNG.sync.read(await page.screenshot({ clip, animations: "disabled" })).data;
  const before = await pixels();
  await change();
  const after = await pixels();
  const changed = before.filter(
    (value, index) => index % 4 === 1 && Math.abs(value - (after[index] ?? 0)) > 12,
  );
  return changed.length / (before.length / 4);
}
