import type { Page } from "@playwright/test";
import { pushover, unlocked } from "../support/codex";
import { download } from "../support/logs";
import { choice, choose, openSettings } from "../support/settings";
import { fightByHand } from "../support/stage";
import { expect, test } from "../support/test";

test.use({ codex: { edits: [...pushover, ...unlocked] } });

test.beforeEach(({ doors }) => doors.create());

const section = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).click();

test("settings apply at once, follow the account, and are restored by section", async ({
  page,
  browser,
  server,
}) => {
  await page.goto("/");
  await openSettings(page, "Audio");
  await page.getByRole("slider", { name: "Music volume" }).fill("25");
  await section(page, "Accessibility");
  await choice(page, "Reduce Motion", "On").click();
  await expect(page.locator("#stage")).toHaveClass(/reduce-motion/);
  await section(page, "Battle & Autoplay");
  await choose(page, "Battle Speed", "×2");
  await expect(page.locator("#stage")).toHaveCSS("--pace", "0.5");

  const device = await browser.newContext({ baseURL: server.url });
  await device.addCookies(await page.context().cookies());
  const other = await device.newPage();
  await other.goto("/");
  await openSettings(other, "Audio");
  await expect(other.getByRole("slider", { name: "Music volume" })).toHaveValue("25");
  await expect(other.locator("#stage")).toHaveCSS("--pace", "0.5");
  await section(other, "Battle & Autoplay");
  await other.getByTestId("settings-restore").click();
  await other.getByTestId("confirm-yes").click();
  await expect(other.locator("#stage")).toHaveCSS("--pace", "1");
  await expect(other.locator("#stage")).toHaveClass(/reduce-motion/);
  await device.close();
});

test("a hotkey is rebound, takes a used key, and is unbound", async ({ page }) => {
  const binding = (name: string) => page.getByRole("group", { name }).getByRole("button");
  await page.goto("/");
  await openSettings(page, "Controls");
  await binding("Autoplay").click();
  await page.keyboard.press("Space");
  await expect(page.locator(".notice")).toContainText("one letter, digit or sign");
  await page.keyboard.press("e");
  await expect(binding("Autoplay")).toHaveText("E");
  await expect(binding("Equipment")).toHaveText("Unbound");
  await binding("Lock").click();
  await page.keyboard.press("Backspace");
  await expect(binding("Lock")).toHaveText("Unbound");
  await binding("Inventory").click();
  await page.keyboard.press("Escape");
  await expect(binding("Inventory")).toHaveText("I");

  await page.keyboard.press("Escape");
  await page.keyboard.press("a");
  await page.keyboard.press("Control+e");
  await expect(page.getByTestId("autoplay")).toHaveAttribute("aria-pressed", "false");
  await page.keyboard.press("e");
  await expect(page.getByTestId("autoplay")).toHaveAttribute("aria-pressed", "true");
});

test("a hotkey is rebound during a battle", async ({ page, doors }) => {
  await doors.engage();
  await page.goto("/");
  await openSettings(page, "Controls");
  const binding = page.getByRole("group", { name: "Equipment" }).getByRole("button");
  await binding.click();
  await page.keyboard.press("g");
  await expect(binding).toHaveText("G");
});

test("the event log and a battle's log download as text, after a reload too", async ({ page, doors }) => {
  await doors.engage();
  await page.goto("/");
  await page.getByTestId("bt-lock-in").waitFor();
  await fightByHand(page);
  await page.getByTestId("result-continue").click();
  await page.getByTestId("portal-up").click();
  await expect(page.locator(".hud-floor")).toContainText("Floor 2");
  await page.reload();

  await openSettings(page, "Logs");
  expect(await download(page, page.getByTestId("log-events"))).toMatch(
    /UTC {2}Won battle 1: \d+ account XP.*Acquired .*Cleared floor 1\..*Climbed to floor 2\.\n$/s,
  );
  expect(await download(page, page.getByTestId("log-battle"))).toMatch(
    /^Battle 1: Victory over .*Round 1\n.*Aldric uses Strike.*Aldric's side wins/s,
  );
});

test("a unit's sheet opens on a hold or three taps", async ({ page, doors }) => {
  await doors.engage();
  await page.goto("/");
  const [hero, sheet] = [page.getByTestId("bt-unit").first(), page.getByRole("dialog", { name: "Aldric" })];
  await hero.dblclick();
  await page.getByTestId("bt-unit").last().click();
  await expect(sheet).toBeHidden();
  await hero.hover();
  await page.mouse.down();
  await expect(sheet).toContainText("Strike");
  await page.mouse.up();
  await page.keyboard.press("Escape");
  await expect(sheet).toBeHidden();
  await hero.click({ clickCount: 3 });
  await expect(sheet).toContainText("Defense");
});

test("every control has a name, and the keyboard keeps its place", async ({ page, doors }) => {
  const expectNames = async () =>
    expect(await page.locator("#stage").ariaSnapshot()).not.toMatch(
      /- (button|slider|link|dialog)( \[.*\])?(:.*)?$/m,
    );
  // A lesson's arrow would take the focus once the window has closed.
  await doors.configure({ guidance: { tutorial_arrows: false } });
  await page.goto("/");
  const cog = page.getByTestId("autoplay-settings");
  await cog.waitFor();
  await expectNames();
  await cog.press("Enter");
  await page.getByRole("dialog", { name: "Settings" }).waitFor();
  for (const tab of await page.getByRole("navigation").getByRole("button").all()) {
    await tab.press("Enter");
    await expect(tab).toHaveCSS("outline-style", "solid");
    await expectNames();
  }
  await page.keyboard.press("Escape");
  await expect(cog).toBeFocused();

  await doors.engage();
  await page.reload();
  await page.getByTestId("bt-lock-in").waitFor();
  await expectNames();
});

test("the fullscreen button goes in and out", async ({ page }) => {
  await page.goto("/");
  for (const expected of [true, false]) {
    await page.getByTestId("fullscreen").click();
    await expect.poll(() => page.evaluate(() => document.fullscreenElement !== null)).toBe(expected);
  }
});

test.describe("on a phone", () => {
  test.use({ isMobile: true, hasTouch: true, viewport: { width: 390, height: 844 } });

  test("a veil asks for it to be turned sideways", async ({ page }) => {
    await page.goto("/");
    await expect(page.getByText("Turn your device sideways")).toBeVisible();
    await page.setViewportSize({ width: 844, height: 390 });
    await page.getByTestId("menu").tap();
    await expect(page.getByTestId("menu-settings")).toBeVisible();
  });
});
