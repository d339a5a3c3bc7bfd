import { pushover, set } from "../support/codex";
import { expect, test } from "../support/test";

const READY = { timeout: 20_000 };

test.describe("below a boss that cannot be beaten", () => {
  const fearsome = [
    set("bosses.csv", "10", "HP", 900_000_000),
    set("bosses.csv", "10", "Attack_Factor", 100_000),
  ];
  test.use({ codex: { edits: [...pushover, ...fearsome, set("floors.csv", "9", "Wins_To_Clear", 3)] } });

  test("the floor tells the battles left, and the den its odds before a key is spent", async ({
    page,
    doors,
  }) => {
    await doors.create();
    await doors.climbTo(9);
    await doors.fight();
    await page.goto("/");
    const odds = page.locator(".hud-odds");
    await expect(odds).toHaveText(/>99% to win.*about 2 battles to clear/, READY);

    await doors.climbTo(10);
    await page.reload();
    await expect(odds).toHaveText("<1% to win", READY);
    await expect(page.getByTestId("boss-challenge")).toBeVisible();
    const { things, fight } = await doors.account();
    expect(Object.values(things).some(({ kind }) => kind.keys)).toBe(true);
    expect(fight).toBeNull();
  });
});

test.describe("with a piece that decides the fight", () => {
  const SIGNET = "ITM-0181";
  test.use({
    codex: {
      edits: [
        set("wild_quality_weights.csv", "*", "HP_Factor", 0.001),
        set("first_win_drops.csv", "2", "Grant", SIGNET),
        set("items.csv", SIGNET, "Coefficient", 5_000_000),
      ],
    },
  });

  test("its picker shows how far it would move the chance against the boss", async ({ page, doors }) => {
    await doors.create();
    await doors.fight(2);
    await page.goto("/");
    await page.getByTestId("menu").click();
    await page.getByTestId("menu-equip").click();
    await page.getByTestId("eq-slot-accessory_1").click();
    await page.getByTestId("eq-pick-piece").filter({ hasText: "Signet" }).first().hover();
    await expect(page.getByTestId("odds-shift")).toContainText(/Hrodgar <1% → >?\d+%/, READY);
  });
});
