import { pushover, tuskers } from "../support/codex";
import { expect, test } from "../support/test";

test.use({ codex: { edits: [...pushover, ...tuskers] } });

test.beforeEach(async ({ page, doors }) => {
  await doors.create();
  await doors.fight(4);
  await page.goto("/");
  await page.getByTestId("menu").click();
});

test("the Codex opens on under 1 MB, and tells only what is known", async ({ page }) => {
  // The windows' code comes after the first screen, and is not the Codex's to count.
  await page.getByTestId("menu-codex").waitFor();
  await page.waitForLoadState("networkidle");
  await page.evaluate(() => performance.clearResourceTimings());
  await page.getByTestId("menu-codex").click();
  const tiles = page.locator(".codex-grid").getByTestId("codex-tile");
  await expect(tiles).toHaveCount(36);
  for (const image of await tiles.locator("img").all())
    await expect(image).toHaveJSProperty("naturalWidth", 192);
  const bytes = await page.evaluate(() =>
    (performance.getEntriesByType("resource") as PerformanceResourceTiming[]).reduce(
      (sum, { transferSize }) => sum + transferSize,
      0,
    ),
  );
  expect(bytes).toBeGreaterThan(50_000);
  expect(bytes).toBeLessThan(1_000_000);
  await expect(page.getByTestId("codex-bonus")).toContainText("+0%");

  await page.getByTestId("codex-search").fill("bramblehog");
  await expect(tiles).toHaveCount(0);
  await page.getByTestId("codex-search").fill("bristle");
  await tiles.click();
  const entry = page.getByTestId("codex-entry");
  await expect(entry.locator(".move-card")).toHaveCount(12);
  await expect(entry).toContainText("Level 24");
  await entry.getByTestId("codex-tile").nth(1).click();
  await expect(entry.getByRole("heading")).toHaveText(["???"]);

  await page.getByTestId("codex-search").fill("");
  await page.getByLabel("Any state").selectOption("Seen");
  await tiles.first().click();
  await expect(entry.getByRole("heading", { level: 4 })).toHaveText(["Hunt", "Found", "Stats", "Moves"]);
});

test("the floor map shows a creature as the Codex does, and opens its entry", async ({ page }) => {
  await page.getByTestId("menu-map").click();
  const tile = page.getByRole("button", { name: /: Seen$/ }).first();
  const label = (await tile.getAttribute("aria-label")) ?? "";
  await expect(tile.locator("img")).toHaveCSS("filter", "grayscale(1) brightness(0.75)");
  await expect(tile.locator(".medal-seen")).toBeVisible();
  await tile.click();
  await expect(page.locator(".codex-tile[aria-pressed=true]")).toHaveAttribute("aria-label", label);
  await expect(page.getByTestId("codex-entry")).toHaveAttribute("data-knowledge", "Seen");
});
