import { setTimeout } from "node:timers/promises";
import { AxeBuilder } from "@axe-core/playwright";
import type { Locator, Page } from "@playwright/test";
import { type Least, layoutFaults } from "./layout";
import { test as base, expect } from "./test";

export const PHONE = { width: 844, height: 390 };
const LEAST: Least = { text: 11, control: 24, mainAction: 40, apart: 12 };
/** A mouse is finer than a finger. */
const LEAST_BY_MOUSE: Least = { ...LEAST, mainAction: 24, apart: 0 };
const DESKTOPS = [
  { width: 1280, height: 800 },
  { width: 1920, height: 1080 },
];
/** A folder for a picture of each stop on the phone. */
const PICTURES = process.env.HERUMON_PICTURES;

/** What axe-core counts as serious or critical, in words. */
export async function seriousFaults(page: Page): Promise<string[]> {
  const { violations } = await new AxeBuilder({ page })
    .setLegacyMode()
    .options({ resultTypes: ["violations"] })
    .analyze();
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 140)}`));
}

async function resize(page: Page, size: typeof PHONE): Promise<void> {
  await page.setViewportSize(size);
  await page.waitForFunction(({ width, height }) => {
    const stage = document.getElementById("stage")?.getBoundingClientRect();
    return Math.abs((stage?.width ?? 0) - Math.min(width, (height * 16) / 9)) < 1;
  }, size);
}

async function inspect(page: Page, screen: string): Promise<void> {
  await page.evaluate(() => document.fonts.ready);
  const tabs = await page.locator(".pane-tabs:not([inert] *) button").all();
  for (const [index, tab] of (tabs.length ? tabs : [undefined]).entries()) {
    if (tab) await tapOn(tab);
    if (PICTURES) await page.screenshot({ path: `${PICTURES}/${screen}${tab ? `-${index}` : ""}.png` });
    expect.soft(await page.evaluate(layoutFaults, LEAST), `${screen} on a phone, pane ${index}`).toEqual([]);
    expect.soft(await seriousFaults(page), `${screen} on a phone, by axe`).toEqual([]);
  }
  if (tabs[0]) await tapOn(tabs[0]);
  for (const size of DESKTOPS) {
    await resize(page, size);
    expect.soft(await page.evaluate(layoutFaults, LEAST_BY_MOUSE), `${screen} at ${size.width}`).toEqual([]);
  }
  await resize(page, PHONE);
}

/** A test that is played on a phone. At each `stop` it measures what is on stage, there and on two desktops. */
export const test = base.extend<{ stop: (screen: string) => Promise<void> }>({
  viewport: PHONE,
  hasTouch: true,
  deviceScaleFactor: PICTURES ? 1.5 : 1,
  stop: ({ page }, use) => use((screen) => inspect(page, screen)),
});

/** Two taps nearer than this in time and place are a double tap, which counts as one. */
const DOUBLE_TAP = { millis: 600, pixels: 60 };
let lastTap = { at: 0, x: 0, y: 0 };

export async function tapOn(control: Locator): Promise<void> {
  const box = (await control.boundingBox()) ?? { x: 0, y: 0, width: 0, height: 0 };
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  if (Math.hypot(x - lastTap.x, y - lastTap.y) < DOUBLE_TAP.pixels) {
    await setTimeout(Math.max(0, lastTap.at + DOUBLE_TAP.millis - Date.now()));
  }
  await control.tap();
  lastTap = { at: Date.now(), x, y };
}

/** Taps the controls with these anchors, one after another. */
export async function tap(page: Page, ...anchors: string[]): Promise<void> {
  for (const anchor of anchors) await tapOn(page.locator(`[data-anchor="${anchor}"]:not([inert] *)`).first());
}

export { expect };
