import type { Page } from "@playwright/test";
import { generous, hasty, killXp, pushover, rule, set, unlocked } from "../../support/codex";
import type { Doors } from "../../support/doors";
import { giveOrders, roundShown } from "../../support/stage";
import { expect, tap, tapOn, test } from "../../support/tour";

const NAME = "Wilhelmina Marsh";
const QUIET = { play: { double_speed: true, auto_advance: false }, guidance: { tutorial_arrows: false } };

async function arrive(doors: Doors, floor: number): Promise<void> {
  await doors.create("warrior", NAME);
  await doors.configure(QUIET);
  await doors.climbTo(floor);
}

/** Lets whatever passes by itself stay to be measured: a wait of this length never ends. */
async function linger(page: Page, millis: number): Promise<void> {
  await page.addInitScript((millis) => {
    const { setTimeout } = window;
    const patient = (run: () => void, wait: number) => setTimeout(run, wait === millis ? 3_600_000 : wait);
    // A worker would keep the time as well.
    Object.assign(window, { setTimeout: patient, Worker: undefined });
  }, millis);
}

const CEREMONY_MILLIS = 4200;
const VEIL_MILLIS = 1100;
const odds = (page: Page) => expect(page.getByTestId("odds")).toContainText("to win");

test.describe("a hosted game", () => {
  test.use({ flags: "--steam --public-url https://tower.test" });

  test("creation", async ({ page, stop }) => {
    await page.goto("/");
    await page.getByTestId("play-as-guest").waitFor();
    await stop("gate");
    await tap(page, "play-as-guest");
    await page.getByLabel("Age in years").fill("30");
    await stop("age");
    await tap(page, "age");
    await page.getByTestId("class-mage").waitFor();
    await stop("class-cards");
    await tap(page, "class-warrior");
    await page.getByTestId("name-input").fill(NAME);
    await stop("naming");
    await tap(page, "name-claim");
    await page.getByTestId("enter").waitFor();
    await stop("starters");
    await tap(page, "enter");
    await odds(page);
    await page.locator(".lesson-caption").waitFor();
    await stop("first-floor");
    await tapOn(page.locator("[data-pointed]"));
    await page.locator(".battle:has(.move[data-pointed])").waitFor();
    await stop("first-battle");
  });
});

test.describe("with full bags", () => {
  const cramped = [rule("soul_bag_slots", 1), rule("inventory_slots", 1)];
  const rich = [...pushover, ...generous, ...unlocked, ...hasty, ...killXp(30_000), ...cramped];
  test.use({ codex: { edits: [...rich, set("floors.csv", "9", "Wins_To_Clear", 8)] } });

  test("the crowded floor, and the tally in battle", async ({ page, doors, stop }) => {
    await page.addInitScript(() => Object.assign(window, { herumonShell: { setStrip() {} } }));
    await arrive(doors, 9);
    await doors.engage();
    await page.goto("/");
    await tap(page, "autoplay");
    await expect(page.getByTestId("tally")).toContainText("100%");
    await page.keyboard.press("a");
    // It may have stopped anywhere, so its battle is finished while the page is away.
    await page.goto("about:blank");
    if ((await doors.account()).fight) await doors.finishBattle();
    await page.goto("/");
    const result = page.getByTestId("result-continue");
    await page.addLocatorHandler(result, () => result.tap());
    await odds(page);
    await tap(page, "menu", "menu-trial", "run-start");
    await page.getByTestId("run-pick").first().waitFor();
    await page.keyboard.press("Escape");
    await page.keyboard.press("Escape");
    await page.getByTestId("run-resume").waitFor();
    await page.removeLocatorHandler(result);
    await page.getByTestId("field-mob").first().focus();
    await stop("floor");
    await page.keyboard.press("Enter");
    await page.getByTestId("bt-lock-in").waitFor();
    await stop("battle-tally");
  });
});

test.describe("on a floor of one creature", () => {
  const scarce = [rule("pool_cap", 1), rule("respawn_seconds", 3600)];
  const opened = set("unlocks.csv", "autoplay", "Floor", 2);
  test.use({ codex: { edits: [...pushover, ...generous, ...killXp(30_000), ...scarce, opened] } });

  test("a victory, the empty floor and the way up", async ({ page, doors, stop }) => {
    await linger(page, VEIL_MILLIS);
    await arrive(doors, 1);
    await doors.engage();
    await page.goto("/");
    await giveOrders(page);
    await tap(page, "bt-lock-in");
    await page.getByTestId("move-gains").waitFor();
    await stop("victory");
    await tap(page, "result-continue");
    await page.getByTestId("drought-offer").waitFor();
    await odds(page);
    await stop("floor-empty");
    await tap(page, "portal-up");
    await expect(page.locator(".hud-floor")).toContainText("Floor 2");
    await page.locator(".veil").waitFor();
    await stop("veil");
  });

  test("a system opens", async ({ page, doors, stop }) => {
    await doors.create();
    await doors.fight();
    await page.goto("/");
    await tap(page, "portal-up");
    await page.getByTestId("unlock-show").waitFor();
    await odds(page);
    await stop("unlock");
  });
});

test.describe("in a den", () => {
  const feeble = set("bosses.csv", "*", "Active_HP_Factor", 0.001);
  test.use({ codex: { edits: [...pushover, feeble, ...killXp(150_000)] } });

  test("a boss arrives and falls", async ({ page, doors, stop }) => {
    await linger(page, CEREMONY_MILLIS);
    await arrive(doors, 10);
    await page.goto("/");
    await page.waitForLoadState("networkidle");
    await odds(page);
    await stop("den");
    await tap(page, "boss-challenge");
    await page.getByTestId("ceremony-entrance").waitFor();
    await stop("boss-entrance");
    await tap(page, "ceremony-skip");
    await giveOrders(page);
    await tap(page, "bt-lock-in");
    await page.getByTestId("ceremony-fall").waitFor();
    await stop("boss-fall");
    await tap(page, "ceremony-skip");
    await page.locator(".result.hoard").waitFor();
    await stop("hoard");
    await tap(page, "result-continue");
    await page.getByTestId("ceremony-zone").waitFor();
    await stop("next-zone");
  });

  test("a long battle, its defeat and its practice", async ({ page, doors, server, stop }) => {
    await arrive(doors, 10);
    const curses =
      "foe Mothervenomous: poison 1% for 3; foe Brittle: defense -19% for 2; self: thorns 4% for 3";
    await server.upgrade([
      set("bosses.csv", "10", "HP", 900_000),
      set("bosses.csv", "10", "Attack_Factor", 0.01),
      set("bosses.csv", "10", "Active_HP_Factor", 1000),
      set("moves.csv", "M-CLASS-STRIKE", "Effect_S1", curses),
      set("moves.csv", "M-THORNBACK-1", "Name_S1", "Charge of a Thousand Spears"),
    ]);
    await doors.open("challenge");
    await page.goto("/");
    await giveOrders(page);
    await tap(page, "bt-lock-in");
    await roundShown(page, 1);
    await stop("battle");
    await tapOn(page.getByTestId("bt-order-row").nth(1));
    await tapOn(page.locator(".move:not([aria-disabled]):has(.move-damage:not(:empty))").first());
    await page.locator(".unit-forecast").first().waitFor();
    await stop("battle-aiming");
    await giveOrders(page);
    await tap(page, "bt-log");
    await stop("battle-log");
    await tap(page, "bt-log");
    await page.locator(".unit.away .unit-press").first().click({ button: "right" });
    await page.locator(".unit-sheet").waitFor();
    await stop("unit-sheet");
    await tap(page, "window-close", "bt-forfeit");
    await page.getByTestId("confirm-yes").waitFor();
    await stop("forfeit");
    await tap(page, "confirm-yes");
    await page.getByTestId("result-cause").waitFor();
    await stop("defeat");
    await tap(page, "result-recap");
    await page.getByTestId("recap").waitFor();
    await stop("recap");
    await tap(page, "recap-practice");
    await page.getByTestId("practice-mark").waitFor();
    await stop("practice");
  });
});
