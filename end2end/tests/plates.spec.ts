import { hasty, set, tuskers, unlocked } from "../support/codex";
import { clickCreature, paintedShare, press } from "../support/stage";
import { expect, test } from "../support/test";

const crowded = "hits 2; pierce 10%; lifesteal 10%";
test.use({
  codex: {
    edits: [
      ...tuskers,
      ...unlocked,
      set("moves.csv", "M-THORNBACK-2", "Effect_S1", crowded),
      set("moves.csv", "M-THORNBACK-1", "Effect_S1", "pierce 10%"),
      set("moves.csv", "M-THORNBACK-1", "Level_Learned", 1),
      ...hasty,
    ],
  },
});

test.beforeEach(async ({ page, doors }) => {
  await doors.create();
  await page.goto("/");
});

test("a unit's plate shows its line and a medal for each type", async ({ page }) => {
  await clickCreature(page);
  const ember = page.locator(".unit-plate", { hasText: "Ember" });
  await expect(ember).toContainText("Cindershard line · Stage 1");
  await expect(ember.locator(".type-medal")).toHaveCount(2);
  const medal = ember.getByLabel("Construct");
  const hide = () => medal.locator(".icon").evaluate((icon) => icon.remove());
  expect(await paintedShare(page, medal, hide)).toBeGreaterThan(0.1);
});

test("a crowded move folds its icons to a count, and a ready move shows its cooldown", async ({ page }) => {
  await clickCreature(page);
  await page.getByRole("button", { name: "Bristle, level 1" }).click();
  const [signature, filler] = await page.getByTestId("bt-move-slot").all();
  if (!signature || !filler) throw new Error("Bristle should know two moves");
  await expect(filler.locator(".move-icons")).toHaveText("3");
  await expect(filler.locator(".move-cooldown")).toBeHidden();
  await filler.hover();
  await expect(page.getByRole("tooltip").locator(".icon")).toHaveCount(3);

  await expect(signature.locator(".move-icons .icon")).toHaveCount(2);
  await expect(signature.getByLabel(/^Cooldown [34]$/)).toBeVisible();
});

test("a party card shows the name plate while it is pointed at", async ({ page }) => {
  await press(page, "menu", "menu-equip");
  const plate = page.getByTestId("eq-party-first").locator(".name-plate");
  await expect(plate).toBeHidden();
  await page.getByTestId("eq-party-first").hover();
  await expect(plate).toBeVisible();
  await expect(plate).toContainText("Thornback line · Stage 1 · Rarity CBeast");
});

test("on autoplay, no blow is shown until the intro is over", async ({ page }) => {
  const waited = page.evaluate(
    () =>
      new Promise<{ gap: number; intro: string | undefined }>((resolve) => {
        new MutationObserver(() => {
          if (!document.querySelector(".battle-caption")) return;
          const resources = performance.getEntriesByType("resource") as PerformanceResourceTiming[];
          const engaged = resources.find(({ name }) => name.endsWith("/engage"))?.responseStart ?? Number.NaN;
          const intro = document
            .querySelector<HTMLElement>(".battle-intro")
            ?.style.getPropertyValue("--time");
          resolve({ gap: performance.now() - engaged, intro });
        }).observe(document.body, { childList: true, subtree: true });
      }),
  );
  await press(page, "autoplay");
  const { gap, intro } = await waited;
  expect(Number.parseInt(intro ?? "", 10)).toBeGreaterThanOrEqual(850);
  expect(gap).toBeGreaterThan(Number.parseInt(intro ?? "", 10) - 5);
});
