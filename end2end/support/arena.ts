import { type Browser, expect, type Page } from "@playwright/test";
import { type Edit, rule, set, unlocked } from "./codex";
import { Doors } from "./doors";
import { giveOrders } from "./stage";

/** The arena is open, nobody runs out of time, and no game is left to chance. */
export const duelling: Edit[] = [
  ...unlocked,
  // A Mage's ultimate fells a whole team, so whoever casts it takes the game.
  rule("hero_stat_floor", 500_000),
  set("ultimates.csv", "*", "Learn_Level", 1),
  // Any blow fells a wild creature.
  set("wild_quality_weights.csv", "*", "HP_Factor", 0.001),
  rule("duel_round_seconds", 600),
  rule("ready_seconds", 120),
  rule("duel_interlude_millis", 500),
];

export const QUIET = { guidance: { tutorial_arrows: false }, play: { double_speed: true } };

export async function press(page: Page, ...anchors: string[]): Promise<void> {
  for (const anchor of anchors) await page.getByTestId(anchor).first().click();
}

export async function mage(doors: Doors, name: string): Promise<void> {
  await doors.create("mage", name);
  await doors.configure(QUIET);
}

/** A player in a browser of their own, which has yet to open the game. */
export async function anotherMage(browser: Browser, url: string, name: string): Promise<Page> {
  const page = await (await browser.newContext()).newPage();
  await mage(new Doors(page.request, url), name);
  return page;
}

export async function lockIn(page: Page, ultimate: boolean): Promise<void> {
  await expect(page.locator(".commands:not([inert])")).toBeAttached();
  if (ultimate) await press(page, "bt-ultimate");
  await giveOrders(page);
  await press(page, "bt-lock-in");
}
