import type { Page } from "@playwright/test";
import { pushover, set } from "../support/codex";
import type { Doors } from "../support/doors";
import { fightByHand, giveOrders, paintedShare, press, roundShown } from "../support/stage";
import { expect, test } from "../support/test";

/** The party reaches the first den with hardly a level gained. */
const UNTRAINED = [
  set("floors.csv", "*", "Wins_To_Clear", 1),
  set("wild_quality_weights.csv", "*", "HP_Factor", 0.001),
  ...["C", "UC", "R", "SR", "SSR"].map((rarity) => set("XPCurve.csv", "*", `XP_Kill_${rarity}`, 1)),
  set("level_offsets.csv", "0", "Offset", -20),
];

/** It is outmatched there whatever the dice, and has a sword in its bag that no boss can stand. */
const DEN = [
  ...UNTRAINED,
  set("bosses.csv", "10", "HP", 5000),
  // Without its recoil, by which the boss may wear itself down.
  ...["S1", "S2", "S3"].map((stage) =>
    set("moves.csv", "M-GRENDEL-1", `Effect_${stage}`, "foe Mauled: defense -30% for 3"),
  ),
  set("first_win_drops.csv", "2", "Grant", "ITM-0512"),
  set("items.csv", "ITM-0512", "Level_Req", 1),
  set("items.csv", "ITM-0512", "Coefficient", 500_000),
];

async function reachTheDen(page: Page, doors: Doors): Promise<void> {
  await doors.create();
  await doors.configure({ play: { double_speed: true }, guidance: { tutorial_arrows: false } });
  await doors.climbTo(10);
  await page.goto("/");
}

async function adviceIsFinal(page: Page): Promise<void> {
  await expect(page.getByTestId("advice-status")).not.toHaveClass(/searching/, { timeout: 120_000 });
}

test.describe("at the first den", () => {
  test.use({ codex: { edits: DEN } });

  test("a lost practice leads through its recap and Advice to a win with the key", async ({
    page,
    doors,
  }) => {
    const fetched: string[] = [];
    page.on("request", (request) => fetched.push(request.url()));
    await reachTheDen(page, doors);
    await expect(page.getByTestId("odds")).toContainText("<1%");
    expect(fetched.filter((url) => /split_(scouting|search)/.test(url))).toEqual([]);
    const before = await doors.account();

    await page.getByTestId("den-practice").dblclick();
    await expect(page.getByTestId("practice-mark")).toHaveText("No key · no reward");
    await fightByHand(page);
    await expect(page.getByRole("dialog", { name: "Defeat" })).toContainText("nothing is won or lost");
    expect(await doors.account()).toEqual({ ...before, lessons: expect.anything() });

    await press(page, "result-recap");
    await expect(page.getByTestId("recap-cause")).toContainText("You were outmatched");
    await expect(page.getByTestId("recap-unit")).toHaveCount(6);
    await expect(page.getByTestId("recap-unit").first()).toContainText(/Aldric.*Fell to .+ in round \d+/);

    await press(page, "recap-advice");
    await adviceIsFinal(page);
    await expect(page.getByTestId("advice-chance")).toContainText(/^<1% → (9\d|>99)%/);
    await expect(page.getByTestId("advice-step").first()).toContainText(
      /Main hand: Veteran's Arming Sword.*Attack.*% of the gain/,
    );
    const advised = (await page.getByTestId("advice-chance").locator("b").last().textContent()) ?? "";
    await page.getByTestId("advice-apply").dblclick();
    await expect(page.getByTestId("odds")).toHaveText(`${advised} to win`);
    expect(Object.keys((await doors.account()).things)).toEqual(Object.keys(before.things));
    await expect
      .poll(() => page.workers().filter((worker) => worker.url().includes("/worker-")).length)
      .toBe(0);

    await press(page, "autochallenge");
    await expect.poll(async () => (await doors.account()).climb.open, { timeout: 120_000 }).toBe(11);
  });

  test("a round of practice is taken back, and the same orders play it alike", async ({ page, doors }) => {
    await reachTheDen(page, doors);
    await press(page, "den-practice");
    const health = () => page.locator(".unit-plate .bar b").allTextContents();
    await expect(page.getByTestId("bt-lock-in")).toBeVisible();
    const opening = await health();
    await giveOrders(page);
    await press(page, "bt-lock-in");
    await roundShown(page, 1);
    const afterOne = await health();
    expect(afterOne).not.toEqual(opening);

    await press(page, "practice-undo");
    await expect(page.getByTestId("bt-round")).toHaveText("Round 1");
    expect(await health()).toEqual(opening);
    await page.keyboard.press("r");
    await roundShown(page, 1);
    expect(await health()).toEqual(afterOne);

    await press(page, "bt-log");
    const colour = (side: string) =>
      page
        .locator(`.battle-log .${side}`)
        .first()
        .evaluate((line) => getComputedStyle(line).color);
    expect(await colour("ally")).not.toBe(await colour("foe"));
    await expect(page.locator(".battle-log")).toContainText(/takes \d+ damage.* \(<?\d+%\)/);
    await press(page, "practice-leave");
    await expect(page.getByTestId("purse-keys")).toContainText("1");
  });

  test("a defeat with the key names its cause, and its recap survives a reload", async ({ page, doors }) => {
    await reachTheDen(page, doors);
    await press(page, "boss-challenge");
    await expect(page.getByTestId("bt-lock-in")).toBeVisible();
    // The last round's answer is lost, so that only the next page can show the result.
    let isLost = false;
    await page.route("**/api/round", async (route) => {
      const response = await route.fetch();
      if (isLost || !(await response.json()).report.round.conclusion) return route.fulfill({ response });
      isLost = true;
      await page.reload();
    });
    await fightByHand(page);
    expect(isLost).toBe(true);
    await expect(page.getByTestId("result-cause")).toContainText("You were outmatched");
    await press(page, "result-recap");
    await expect(page.getByTestId("recap-cause")).toContainText("You were outmatched");
    await expect(page.getByTestId("recap")).toContainText("0% of HP left");
    await press(page, "recap-practice");
    await expect(page.getByTestId("practice-mark")).toBeVisible();
  });
});

test.describe("with shipped gear", () => {
  test.use({ codex: { edits: UNTRAINED }, expectedErrors: /split_scouting|Failed to fetch/ });

  test("Advice says how many levels are missing, after a download that failed once", async ({
    page,
    doors,
  }) => {
    await reachTheDen(page, doors);
    await page.route("**/split_scouting*", (route) => route.abort(), { times: 1 });
    await press(page, "den-advice");
    await expect(page.locator(".notice")).toContainText("did not arrive");
    await press(page, "den-advice");
    await adviceIsFinal(page);
    await expect(page.getByTestId("advice-status")).toContainText(
      /Nothing you own is enough: \d+ more levels/,
    );
  });
});

test.describe("the dossier", () => {
  test.use({ codex: { edits: [...pushover, set("key_drop_rates.csv", "*", "Chance_C", 0.000_001)] } });

  test("shows every move before a key is spent, and leads to where keys drop", async ({ page, doors }) => {
    await reachTheDen(page, doors);
    const opened = await paintedShare(page, page.locator("#stage"), async () => {
      await press(page, "den-dossier");
      await expect(page.getByTestId("dossier-team").locator("article")).toHaveCount(3);
    });
    expect(opened).toBeGreaterThan(0.15);
    await expect(page.locator(".fighter-card.boss .move-card")).toHaveCount(4);
    await expect(page.getByTestId("dossier-loot")).toContainText(
      "an egg from floors 1–9, and a tier 1 piece",
    );
    await expect(page.getByTestId("dossier-keys")).toContainText(/Floors 1–9 drop it.*about [\d,]+ battles/);
    const [floor] = (await page.getByTestId("dossier-travel").textContent())?.match(/\d+/) ?? [];
    await press(page, "dossier-travel");
    await expect(page.locator(".hud-floor")).toContainText(`Floor ${floor}`);

    await press(page, "floor-dossier", "dossier-practice");
    await expect(page.getByTestId("practice-mark")).toBeVisible();
  });

  test("the first den teaches Practice and then Advice", async ({ page, doors }) => {
    await doors.create();
    await doors.climbTo(10);
    await page.goto("/");
    await expect(page.locator("[data-pointed]")).toHaveAttribute("data-anchor", "den-practice");
    await expect(page.locator(".lesson-caption")).toContainText("costs no key");
    await press(page, "den-practice", "practice-leave");
    await expect(page.locator("[data-pointed]")).toHaveAttribute("data-anchor", "den-advice");
    await press(page, "den-advice");
    await expect.poll(async () => (await doors.account()).lessons.den_advice).toHaveProperty("learnt");
  });
});
