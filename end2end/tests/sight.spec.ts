import type { Locator } from "@playwright/test";
import { pushover, rule, set } from "../support/codex";
import { choice, openSettings } from "../support/settings";
import { paintedShare } from "../support/stage";
import { expect, test } from "../support/test";

test.beforeEach(async ({ doors }) => {
  await doors.create();
  await doors.configure({ guidance: { tutorial_arrows: false }, play: { double_speed: true } });
});

test.describe("with a screen reader", () => {
  test.use({ codex: { edits: pushover } });

  test("Enter alone wins a battle, and each step is announced", async ({ page }) => {
    const [heard, focused] = [page.getByRole("log").locator("div"), page.locator(":focus")];
    await page.goto("/");
    await expect(heard).toHaveText([/^Floor 1, /]);
    await expect(focused).toHaveAccessibleName(/^Fight .+, level \d+, rarity/);
    await page.keyboard.press("Enter");
    await expect(heard).toContainText([
      /bars the way/,
      "Round 1. You: 3 standing, 100% HP. Foes: 3 standing, 100% HP.",
      "Aldric's order.",
    ]);
    await expect(focused).toHaveAccessibleDescription(/^Strike/);
    await page.keyboard.press("Enter");
    await expect(focused).toHaveAccessibleName(/, foe, \d+ of \d+ HP$/);

    const result = page.getByTestId("result-continue");
    await expect(async () => {
      if (await page.locator("[data-next]:focus:not(.result *, [inert] *)").count())
        await page.keyboard.press("Enter");
      expect(await result.isVisible()).toBe(true);
    }).toPass({ intervals: [100] });
    await expect(heard).toContainText([
      / uses .+ takes \d+.*, falls\./,
      /^Victory\. Streak 1, \d+ XP and \d+ drops?\./,
    ]);
    await expect(result).toBeFocused();
  });
});

test.describe("under forced colours", () => {
  test.use({
    contextOptions: { forcedColors: "active", reducedMotion: "reduce" },
    codex: { edits: [rule("hero_hp_factor", 100), set("unlocks.csv", "*", "Floor", 1)] },
  });

  test("bars, icons, marks and chosen options are painted", async ({ page, doors }) => {
    const shareOf = (part: Locator, change: (element: HTMLElement) => void) =>
      paintedShare(page, part, () => part.evaluate(change));
    await page.goto("/");
    const cog = page.getByTestId("autoplay-settings").locator(".icon");
    await page.waitForLoadState("networkidle");
    expect(await shareOf(cog, (icon) => icon.style.setProperty("opacity", "0"))).toBeGreaterThan(0.2);
    const tile = page.locator(".hud-party .tile").first();
    expect(await shareOf(tile, (graded) => graded.classList.add("grade-void"))).toBeGreaterThan(0.005);

    await openSettings(page, "Audio");
    const on = choice(page, "Mute All", "On");
    expect(await shareOf(on, (option) => option.setAttribute("aria-pressed", "true"))).toBeGreaterThan(0.1);
    await page.keyboard.press("Escape");

    await doors.engage();
    const bar = page.locator(".unit-plate .bar").first();
    await expect(page.getByTestId("bt-lock-in")).toBeVisible();
    expect(await shareOf(bar, (full) => full.style.setProperty("--share", "0"))).toBeGreaterThan(0.2);
  });
});

test("every grade has a shape of its own", async ({ page }) => {
  await page.goto("/");
  const shapes = await page
    .locator(".hud-party .tile")
    .first()
    .evaluate((tile) =>
      "worn common uncommon rare epic legendary abyssal divine primordial void".split(" ").map((grade) => {
        tile.setAttribute("class", `tile grade-${grade}`);
        return getComputedStyle(tile, "::after").clipPath;
      }),
    );
  expect(new Set(shapes.filter((shape) => shape !== "none")).size).toBe(10);
});
