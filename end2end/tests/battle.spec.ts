import { pushover, rule, set, tuskers } from "../support/codex";
import { clickCreature, fightByHand, giveOrders, paintedShare, roundShown } from "../support/stage";
import { expect, SERVER_DOWN, test } from "../support/test";

test.describe("in a long fight", () => {
  test.use({
    codex: { edits: [...tuskers, set("wild_quality_weights.csv", "*", "HP_Factor", 3)] },
    expectedErrors: SERVER_DOWN,
  });

  test.beforeEach(async ({ page, doors }) => {
    await doors.create();
    await doors.engage();
    await page.goto("/");
  });

  test("a reload and a restart resume the same round", async ({ page, server }) => {
    const foeBars = page.locator(".unit.away .bar");
    await giveOrders(page);
    const drained = await paintedShare(page, foeBars.first(), async () => {
      await page.getByTestId("bt-lock-in").click();
      await roundShown(page, 1);
    });
    expect(drained).toBeGreaterThan(0.05);
    await page.getByTestId("bt-log").click();
    const [health, log] = [
      await page.locator(".unit .bar").allInnerTexts(),
      await page.locator(".battle-log").innerText(),
    ];
    expect(log).toContain("Strike");

    await page.reload();
    await expect(page.getByTestId("bt-round")).toHaveText("Round 2");
    await expect(page.locator(".unit .bar")).toHaveText(health);
    await page.getByTestId("bt-log").click();
    await expect(page.locator(".battle-log")).toHaveText(log, { useInnerText: true });

    await server.kill();
    await giveOrders(page);
    await page.getByTestId("bt-lock-in").click();
    await expect(page.getByText("Reconnecting")).toBeVisible();
    await server.start();
    await roundShown(page, 2);
    await expect(page.getByText("Reconnecting")).toBeHidden();
  });

  test("the keyboard gives, takes back and locks in orders", async ({ page }) => {
    const rows = page.getByTestId("bt-order-row");
    await expect(rows).toHaveCount(3);
    const foes = await page.locator(".unit.away .unit-name b").allTextContents();
    const press = async (...keys: string[]) => {
      for (const key of keys) await page.keyboard.press(key);
    };
    await press("1", "Escape");
    await expect(rows.first()).toContainText("Choose a move");
    await press("1", "2");
    await expect(rows.first()).toContainText(`Strike on ${foes[1]}`);
    await press("Backspace", "1", "ArrowRight", "ArrowLeft", "Enter");
    await expect(rows.first()).toContainText(`Strike on ${foes[2]}`);
    await press("1", "1", "1", "1", "Enter");
    await roundShown(page, 1);
  });

  test("Enter locks in the orders that the mouse gave", async ({ page }) => {
    await giveOrders(page);
    await page.keyboard.press("Enter");
    expect(await roundShown(page, 1)).toBe(false);
  });

  test("a card shows the damage that the hovered target then takes", async ({ page }) => {
    const target = page.locator(".unit.away").last();
    await page.getByTestId("bt-move-slot").click();
    await target.getByTestId("bt-target").hover();
    const forecast = Number(await page.locator(".move-damage").innerText());
    await target.getByTestId("bt-target").click();
    await giveOrders(page);
    const health = async () =>
      Number.parseInt((await target.locator(".bar").innerText()).replace(",", ""), 10);
    const before = await health();
    await page.getByTestId("bt-lock-in").click();
    await roundShown(page, 1);
    expect(Math.abs(before - (await health()) - forecast)).toBeLessThanOrEqual(forecast * 0.1 + 1);
  });
});

test.describe("with a strong party", () => {
  test.use({ codex: { edits: [...pushover, rule("pool_cap", 1), rule("respawn_seconds", 5)] } });

  test("forfeiting asks first and cracks the streak; an empty floor refills", async ({ page, doors }) => {
    await doors.create();
    await page.goto("/");
    await clickCreature(page);
    await fightByHand(page);
    await page.keyboard.press("Enter");
    await expect(page.getByTestId("streak")).toContainText("1 / 1");
    await clickCreature(page);
    await page.getByTestId("bt-forfeit").click();
    await page.keyboard.press("Escape");
    await page.getByTestId("bt-forfeit").click();
    await page.getByTestId("confirm-yes").click();
    await expect(page.getByRole("dialog", { name: "Defeat" })).toContainText("Your streak is broken");
    await page.getByTestId("result-continue").click();
    await expect(page.getByTestId("streak")).toContainText("0 / 1");
  });

  test("the floor-9 key opens the first boss, and the map travels back", async ({ page, doors }) => {
    await doors.create();
    await doors.climbTo(9);
    await doors.fight();
    await page.goto("/");
    await expect(page.getByTestId("portal-up")).toContainText("Boss den");
    await page.getByTestId("portal-up").click();
    await page.getByTestId("boss-challenge").click();
    await expect(page.getByTestId("bt-lock-in")).toBeVisible();
    await fightByHand(page);
    await expect(page.getByText("Floor 10 cleared")).toBeVisible();
    await expect(page.getByText("Boss hoard")).toHaveCount(2);
    await page.getByTestId("result-continue").click();
    await expect(page.getByTestId("portal-up")).toContainText("Floor 11");

    await page.getByTestId("menu").click();
    await page.getByTestId("menu-map").click();
    await page.getByTestId("map-floor-3").click();
    await expect(page.locator(".hud-floor")).toContainText("Floor 3");
  });
});
