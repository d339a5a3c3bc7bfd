import type { Page } from "@playwright/test";
import { pushover, set } from "../support/codex";
import { closeWindows, expectArrow, follow } from "../support/lessons";
import { clickCreature, fightByHand, roundShown } from "../support/stage";
import { expect, test } from "../support/test";

const VIEWPORTS = [
  { width: 2560, height: 1080 },
  { width: 1920, height: 1080 },
  { width: 1600, height: 900 },
  { width: 1366, height: 768 },
  { width: 1280, height: 800 },
  { width: 1024, height: 768 },
  { width: 844, height: 390 },
  { width: 667, height: 375 },
];

/** The lesson that clearing each floor brings, and whether a gift comes with it. */
const BEATS = [
  ["materials_drop", true],
  ["gem_drop", true],
  ["single_hatch", true],
  ["single_dismantle", false],
] as const;

async function leaveVictory(page: Page, gifted: boolean): Promise<void> {
  await expect(page.getByText(/Floor \d cleared/)).toBeVisible();
  await expect(page.getByText("Gift of the tower")).toHaveCount(gifted ? 1 : 0);
  await expect(page.locator(".lesson")).toHaveCount(0);
  await page.getByTestId("result-continue").click();
}

async function arrive(page: Page, floor: number): Promise<void> {
  await expect(page.locator(".hud-floor")).toContainText(`Floor ${floor}`);
  await expect(page.locator(".veil")).toBeHidden();
}

for (const [heroClass, viewport] of [
  ["warrior", { width: 1280, height: 720 }],
  ["mage", { width: 1024, height: 768 }],
  ["archer", { width: 844, height: 390 }],
] as const) {
  test.describe(`a new ${heroClass}`, () => {
    // A fight is over in a round, so floor 1 takes two for the whole of its chain to be seen.
    test.use({ viewport, codex: { edits: [...pushover, set("floors.csv", "1", "Wins_To_Clear", 2)] } });

    test("follows the arrows from creation to autoplay", async ({ page, doors }) => {
      await page.goto("/");
      await page.getByTestId(`class-${heroClass}`).click();
      await page.getByTestId("name-input").fill("Aldric");
      await page.getByTestId("name-claim").click();
      await page.getByTestId("enter").click();

      for (const beat of ["start", "move", "target", "lock"])
        await follow(page, doors, `first_fight_${beat}`);
      if (!(await roundShown(page, 1))) await fightByHand(page, 2);
      await page.getByTestId("result-continue").click();
      await clickCreature(page);
      await follow(page, doors, "first_fight_order");
      await fightByHand(page);
      await leaveVictory(page, true);
      await follow(page, doors, "ascend_portal");
      await arrive(page, 2);
      for (const lesson of ["weapon_drop", "class_soul"]) {
        await follow(page, doors, lesson);
        await closeWindows(page);
      }

      for (const [index, [lesson, gifted]] of BEATS.entries()) {
        await expect(page.locator(".lesson")).toHaveCount(0);
        await clickCreature(page);
        await fightByHand(page);
        await leaveVictory(page, gifted);
        await follow(page, doors, lesson);
        await closeWindows(page);
        await page.getByTestId("portal-up").click();
        await arrive(page, index + 3);
      }

      await expect(page.getByRole("region", { name: "Autoplay is open" })).toBeVisible();
      await follow(page, doors, "autoplay");
      await expect.poll(async () => (await doors.account()).climb.open).toBeGreaterThan(6);
    });
  });
}

test.describe("the arrow", () => {
  test.use({ codex: { edits: pushover } });

  for (const viewport of VIEWPORTS) {
    test(`covers no control at ${viewport.width}x${viewport.height}`, async ({ page, doors }) => {
      await page.setViewportSize(viewport);
      await doors.create();
      await page.goto("/");
      for (const beat of ["start", "move", "target"]) await follow(page, doors, `first_fight_${beat}`);
      await doors.finishBattle();
      await doors.climbTo(2);
      await page.reload();
      await follow(page, doors, "weapon_drop");
    });
  }

  test("stays off a covered control, and runs no script between glances", async ({ page, doors }) => {
    await doors.create();
    await doors.climbTo(2);
    await page.goto("/");
    await expectArrow(page, "weapon_drop");
    await expect(page.getByTestId("odds")).toContainText("to win");
    await page.waitForLoadState("networkidle");
    const counts = await page.evaluate(async () => {
      const [request, counts] = [window.requestAnimationFrame.bind(window), { frames: 0, asked: 0 }];
      window.requestAnimationFrame = (callback) => {
        counts.asked++;
        return request(callback);
      };
      const start = performance.now();
      for (; counts.frames < 60; counts.frames++) await new Promise(request);
      return { ...counts, seconds: (performance.now() - start) / 1000 };
    });
    expect(counts.asked).toBeLessThanOrEqual(2 * counts.seconds + 4);

    await page.getByTestId("menu").click();
    await expect(page.getByTestId("menu-inv")).toHaveAttribute("data-pointed");
    await page.getByTestId("menu-map").click();
    await expect(page.locator(".lesson")).toHaveCount(0);
    await closeWindows(page);
    await expect(page.getByTestId("menu")).toHaveAttribute("data-pointed");
  });
});
