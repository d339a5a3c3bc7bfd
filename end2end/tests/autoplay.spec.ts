import { hasty, pushover, rule, set, unlocked } from "../support/codex";
import { choice, doubleSpeed } from "../support/settings";
import { clickPastResult } from "../support/stage";
import { expect, SERVER_DOWN, test } from "../support/test";

const quick = [...pushover, ...hasty, ...unlocked];

test("autoplay stays locked until its floor", async ({ page, doors }) => {
  await doors.create();
  await page.goto("/");
  await expect(page.getByTestId("autoplay")).toContainText("OPENS AT FLOOR 6");
  await page.keyboard.press("a");
  await expect(page.locator(".notice")).toHaveText("OPENS AT FLOOR 6");
  await expect(page.getByTestId("autoplay")).toHaveAttribute("aria-pressed", "false");
});

test.describe("with a strong party", () => {
  test.use({ codex: { edits: quick }, expectedErrors: SERVER_DOWN });

  test.beforeEach(async ({ doors }) => {
    await doors.create();
    await doors.open("settings", doubleSpeed());
  });

  test("it climbs by itself, goes on under a window and keeps a tally", async ({ page, doors }) => {
    await page.goto("/");
    await page.getByTestId("autoplay").click();
    await expect(page.getByTestId("tally")).toContainText(/1Battles100%Won[\d,K]+XP \/ hour/);
    await page.keyboard.press("a");
    await expect(page.getByTestId("autoplay")).toHaveAttribute("aria-pressed", "false");
    await expect(page.getByTestId("tally")).toContainText("100%Won");

    // The run may have stopped on the floor, in a battle or on its result.
    await clickPastResult(page, page.getByTestId("autoplay-settings"));
    await expect(choice(page, "Auto-Advance", "On")).toBeVisible();
    const spot = async () => (await doors.account()).climb.spot;
    const stoppedOn = await spot();
    await page.keyboard.press("a");
    await expect.poll(spot).toBeGreaterThanOrEqual(stoppedOn + 2);
    await expect(choice(page, "Auto-Advance", "On")).toBeVisible();
  });

  test("it plays on in a hidden tab whose own timers have stopped, and draws nothing", async ({
    page,
    doors,
  }) => {
    await page.goto("/");
    await page.getByTestId("autoplay").waitFor();
    await page.evaluate(() => {
      const never = () => 0;
      Object.assign(window, { setTimeout: never, requestAnimationFrame: never });
      Object.defineProperty(document, "hidden", { value: true });
      document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
    });
    await page.keyboard.press("a");
    await expect.poll(async () => (await doors.account()).climb.spot).toBeGreaterThanOrEqual(3);
    expect(await page.evaluate(() => document.querySelector(".backdrop")?.checkVisibility())).toBe(false);
  });

  test("it goes on after a reload, and its tally stays until it is dismissed", async ({ page, doors }) => {
    await doors.open("settings", doubleSpeed({ auto_advance: false }));
    await page.goto("/");
    await page.getByTestId("autoplay").click();
    const battles = async () => Number.parseInt(await page.getByTestId("tally").innerText(), 10);
    await expect.poll(battles).toBeGreaterThan(0);
    const before = await battles();
    await page.reload();
    await expect.poll(battles).toBeGreaterThan(before + 1);

    await page.keyboard.press("a");
    await clickPastResult(page, page.getByLabel("Dismiss the tally"));
    await expect(page.getByTestId("tally")).toBeHidden();
  });

  test("with no key it leaves a den, even under a window", async ({ page, doors }) => {
    await doors.climbTo(10);
    await doors.open("challenge");
    await doors.open("forfeit");
    await page.goto("/");
    await page.getByTestId("autoplay-settings").click();
    await page.keyboard.press("a");
    await expect.poll(async () => (await doors.account()).climb.spot).toBe(9);
    await expect(choice(page, "Auto-Advance", "On")).toBeVisible();
  });

  test("it resumes after a lost connection", async ({ page, doors, server }) => {
    await page.goto("/");
    await page.getByTestId("autoplay").click();
    await page.getByTestId("bt-round").waitFor();
    await server.kill();
    await expect(page.getByText("Reconnecting")).toBeVisible();
    await server.start();
    await expect.poll(async () => (await doors.account()).climb.spot).toBeGreaterThanOrEqual(2);
    await expect(page.getByText("Reconnecting")).toBeHidden();
  });

  test("Autochallenge spends the key, and autoplay carries on where it is sent", async ({ page, doors }) => {
    await doors.open("settings", doubleSpeed({ out_of_keys: "go_up", auto_advance: false }));
    await doors.climbTo(10);
    await page.goto("/");
    await page.getByTestId("autoplay").click();
    await expect(page.getByTestId("tally")).toContainText("Only you or Autochallenge");
    await page.getByTestId("autochallenge").click();
    await expect.poll(async () => (await doors.account()).climb.open, { timeout: 90_000 }).toBe(12);
  });
});

test.describe("on a floor of one creature, with a small bag", () => {
  const scarce = [rule("pool_cap", 1), rule("respawn_seconds", 4), rule("inventory_slots", 1)];
  test.use({ codex: { edits: [...quick, ...scarce] } });

  test("it farms on at a boss gate, and a full bag stops it only when asked to", async ({ page, doors }) => {
    await doors.create();
    await doors.open("settings", doubleSpeed());
    await doors.climbTo(9);
    await page.goto("/");
    await page.getByTestId("autoplay").click();
    await expect.poll(async () => (await doors.account()).climb).toMatchObject({ spot: 9, floor_streak: 2 });

    await page.getByTestId("autoplay-settings").click();
    await choice(page, "Stop When a Bag Is Full", "On").click();
    await page.keyboard.press("Escape");
    await expect(page.getByTestId("tally")).toContainText("your inventory is full");
    await expect(page.getByTestId("autoplay")).toHaveAttribute("aria-pressed", "false");
  });
});

test.describe("with a doomed party", () => {
  const doomed = [set("wild_quality_weights.csv", "*", "HP_Factor", 1000), rule("hp_scale", 0.01)];
  test.use({ codex: { edits: quick } });

  test("a defeat leads down a floor and switches Auto-Advance off", async ({ page, doors, server }) => {
    await doors.create();
    await doors.open("settings", doubleSpeed());
    await doors.climbTo(3);
    await server.upgrade([...hasty, ...unlocked, ...doomed]);
    await page.goto("/");
    // The window opens first, since the party loses on floor 2 as well and does not stay there.
    await page.getByTestId("autoplay-settings").click();
    await expect(choice(page, "Auto-Advance", "On")).toHaveAttribute("aria-pressed", "true");
    await page.keyboard.press("a");
    await expect(choice(page, "Auto-Advance", "Off")).toHaveAttribute("aria-pressed", "true");
    await expect.poll(async () => (await doors.account()).climb.spot).toBe(2);
  });
});

test.describe("held to a slow pace", () => {
  test.use({
    codex: { edits: [...quick, rule("pace_battle_millis", 9000), rule("pace_grace_millis", 0)] },
    expectedErrors: /429/,
  });

  test("it waits and goes on, without a word", async ({ page, doors }) => {
    await doors.create();
    await doors.open("settings", doubleSpeed({ auto_advance: false }));
    await page.goto("/");
    await page.getByTestId("autoplay").waitFor();
    await doors.engage();
    await doors.open("forfeit");
    const held = page.waitForResponse((response) => response.status() === 429);
    await page.getByTestId("autoplay").click();
    await held;
    await expect(page.locator(".notice, .offline")).toHaveCount(0);
    await expect(page.getByTestId("tally")).toContainText("1Battles");
  });
});
