import { execFileSync } from "node:child_process";
import { launch, type Page } from "puppeteer-core";
import { pushover } from "../support/codex";
import { changedShare } from "../support/stage";
import { test as base, expect } from "../support/test";

/** Playwright drives only its own build of Firefox, so Puppeteer drives the system's. */
const test = base.extend<{ firefox: Page }>({
  firefox: async ({ server }, use) => {
    const found = execFileSync("sh", ["-c", "command -v firefox-esr || command -v firefox"], {
      encoding: "utf8",
    });
    const defaultViewport = { width: 1280, height: 720 };
    const browser = await launch({ browser: "firefox", executablePath: found.trim(), defaultViewport });
    const [page, errors] = [await browser.newPage(), [] as string[]];
    page.on("pageerror", (error) => errors.push(String(error)));
    await page.goto(server.url);
    await use(page);
    await browser.close();
    expect(errors).toEqual([]);
  },
});

test.use({ codex: { edits: pushover } });

const anchor = (name: string) => `[data-anchor="${name}"]`;

/** It does not wait for the control to stand still, since creatures roam. */
async function click(page: Page, selector: string): Promise<void> {
  await page
    .locator(`${selector}:not([inert] *, [aria-disabled])`)
    .setWaitForStableBoundingBox(false)
    .click();
}

/** Clicks until something comes of it, since a control that has just appeared may ignore a click. */
async function clickUntil(page: Page, selector: string, outcome: string): Promise<void> {
  await expect(async () => {
    if (!(await page.$(outcome))) await click(page, selector);
    await page.waitForSelector(outcome, { timeout: 3000 });
  }).toPass({ timeout: 90_000 });
}

const lesson = (name: string) => `.lesson[data-lesson="${name}"]`;

test("a new player makes a character, wins a battle and follows the first lessons", async ({
  firefox: page,
}) => {
  expect(await page.evaluate(() => navigator.userAgent)).toContain("Firefox");
  await clickUntil(page, anchor("class-warrior"), anchor("name-input"));
  await page.type(anchor("name-input"), "Aldric");
  await clickUntil(page, anchor("name-claim"), anchor("enter"));
  await clickUntil(page, anchor("enter"), lesson("first_fight_start"));
  await clickUntil(page, "[data-pointed]", lesson("first_fight_move"));

  const hero = await page.locator(".unit-figure").waitHandle();
  const clip = (await hero.boundingBox()) ?? undefined;
  const hide = () => hero.evaluate((figure) => figure.setAttribute("style", "display: none"));
  // Its picture may still be on its way.
  await expect(async () => {
    await hero.evaluate((figure) => figure.removeAttribute("style"));
    expect(await changedShare(() => page.screenshot({ clip }), hide)).toBeGreaterThan(0.05);
  }).toPass({ timeout: 30_000 });

  const next = `.commands:not([inert]) [data-next], ${anchor("bt-target")}[data-next]`;
  await expect(async () => {
    await (await page.$(next))?.click();
    await page.waitForSelector(anchor("result-continue"), { timeout: 1000 });
  }).toPass({ timeout: 90_000 });
  expect(await page.$eval(".result", (result) => result.textContent)).toContain("Floor 1 cleared");
  await clickUntil(page, anchor("result-continue"), lesson("ascend_portal"));
  await clickUntil(page, anchor("portal-up"), lesson("weapon_drop"));
  await clickUntil(page, anchor("menu"), anchor("menu-inv"));
  await clickUntil(page, anchor("menu-inv"), anchor("bag-piece"));
});
