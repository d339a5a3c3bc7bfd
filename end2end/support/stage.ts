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
  return changedShare(() => page.screenshot({ clip, animations: "disabled" }), change);
}

/** The same, of any picture that can be taken. */
export async function changedShare(
  take: () => Promise<Uint8Array>,
  change: () => Promise<unknown>,
): Promise<number> {
  const pixels = async () => PNG.sync.read(Buffer.from(await take())).data;
  const before = await pixels();
  await change();
  const after = await pixels();
  const changed = before.filter(
    (value, index) => index % 4 === 1 && Math.abs(value - (after[index] ?? 0)) > 12,
  );
  return changed.length / (before.length / 4);
}

/** Clicks the controls with these anchors, one after another. */
export async function press(page: Page, ...anchors: string[]): Promise<void> {
  for (const anchor of anchors) await page.getByTestId(anchor).first().click();
}

/** Whether two things are drawn over one another. */
export async function overlap(one: Locator, other: Locator): Promise<boolean> {
  const [a, b] = [await one.boundingBox(), await other.boundingBox()];
  if (!a || !b) throw new Error("one of them is not drawn");
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

/** Clicks a control of the scene, leaving first any result that lies over it. */
export async function clickPastResult(page: Page, control: Locator): Promise<void> {
  const result = page.getByTestId("result-continue");
  await page.addLocatorHandler(result, () => result.click());
  await control.click();
  await page.removeLocatorHandler(result);
}
