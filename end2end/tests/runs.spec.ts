import type { Page } from "@playwright/test";
import { hasty, pushover, set } from "../support/codex";
import { Doors } from "../support/doors";
import { fightByHand, giveOrders, paintedShare, press, roundShown } from "../support/stage";
import { expect, SERVER_DOWN, test } from "../support/test";

const FEEBLE = [
  set("run_fights.csv", "*", "HP_Factor", 0.001),
  set("run_fights.csv", "*", "Attack_Factor", 0.001),
];

async function arrive(doors: Doors, floor: number, name = "Aldric"): Promise<void> {
  await doors.create("warrior", name);
  await doors.configure({ play: { double_speed: true }, guidance: { tutorial_arrows: false } });
  await doors.climbTo(floor);
}

/** Double-clicks the first option of the offer that has this heading. */
async function pick(page: Page, prompt: string): Promise<void> {
  await expect(page.getByTestId("run-prompt")).toContainText(prompt);
  await page.getByTestId("run-pick").first().dblclick();
}

async function draft(page: Page): Promise<void> {
  for (const prompt of ["a hero", "a creature", "a second creature"]) await pick(page, `Draft ${prompt}`);
}

const won = (page: Page) => page.getByTestId("run-track").locator(".won");

test.describe("against feeble foes", () => {
  test.use({ codex: { edits: [...pushover, ...hasty, ...FEEBLE] }, expectedErrors: SERVER_DOWN });

  test("a whole Trial outlasts a reload and a restart, pays, and is on the board", async ({
    page,
    doors,
    server,
  }) => {
    test.slow();
    const fetched: string[] = [];
    page.on("request", (request) => fetched.push(request.url()));
    await arrive(doors, 3);
    await page.goto("/");
    await press(page, "menu");
    await expect(page.getByTestId("menu-gauntlets")).toContainText("OPENS AT FLOOR 11");
    expect(fetched.filter((url) => url.includes("split_runs"))).toEqual([]);
    await press(page, "menu-trial", "run-start");
    await expect(page.getByTestId("run-card")).toHaveCount(3);
    const changed = await paintedShare(page, page.locator(".run-cards"), async () => {
      await pick(page, "Draft a hero");
      await expect(page.getByTestId("run-combo").first()).toBeVisible();
    });
    expect(changed).toBeGreaterThan(0.05);
    await pick(page, "Draft a creature");
    await pick(page, "Draft a second creature");
    await expect(page.getByTestId("run-odds").first()).toContainText(">99% to win");
    await pick(page, "Choose a path");
    await fightByHand(page);
    await press(page, "result-continue");

    const offer = await page.locator(".run-cards").innerText();
    await page.reload();
    await press(page, "run-resume");
    await expect(page.locator(".run-cards")).toHaveText(offer, { useInnerText: true });
    await pick(page, "Take one");
    await pick(page, "Choose a path");
    await expect(page.getByTestId("bt-lock-in")).toBeVisible();
    await server.kill();
    await server.start();
    await press(page, "run-autoplay");

    for (let wins = 2; wins < 9; wins++) {
      await expect(won(page)).toHaveCount(wins);
      if (wins === 6) await pick(page, "Choose your prize");
      await pick(page, "Take one");
      await pick(page, "Choose a path");
    }
    await expect(page.getByTestId("run-ending")).toHaveText("Cleared");
    await expect(page.getByTestId("run-relics").locator("li")).toHaveCount(8);
    await expect(page.getByTestId("run-won").locator(".tile")).toHaveCount(2);
    await expect(page.getByTestId("run-line")).toContainText(
      /Daily Trial, \d{4}-\d\d-\d\d: 9\/9 in \d+ rounds.*\/\?trial$/,
    );
    await expect(page.getByTestId("purse-keys")).toContainText("1");

    await page.goto("/?trial");
    await expect(page.getByTestId("trial-own")).toContainText(/Aldric.*9 \/ 9/);
    await press(page, "trial-row");
    await expect(page.getByTestId("run-picks").locator("li")).toHaveCount(20);
    await page.getByTestId("trial-replay").last().click();
    await page.goto((await page.getByTestId("replay-link").getAttribute("href")) ?? "");
    await expect(page.locator("#stage")).toContainText("Aldric in fight 9 of Daily Trial");
  });

  test("a gauntlet shows its odds, waits while the player climbs, and pays its chest", async ({
    page,
    doors,
  }) => {
    await arrive(doors, 11);
    const before = await doors.account();
    await page.goto("/");
    await press(page, "menu", "menu-gauntlets");
    await expect(page.getByTestId("gauntlet-odds")).toHaveText(Array(5).fill(">99% to get past"));
    await press(page, "run-start");
    await pick(page, "The next fight");
    await press(page, "run-autoplay");
    await expect(won(page)).toHaveCount(1);
    await page.keyboard.press("Escape");
    await doors.fight();
    await page.reload();
    await press(page, "run-resume");
    await pick(page, "The next fight");
    await press(page, "run-autoplay");
    for (let wins = 2; wins < 5; wins++) {
      await expect(won(page)).toHaveCount(wins);
      await pick(page, "The next fight");
    }
    await expect(page.getByTestId("run-won")).toContainText("60 Scrap");
    await expect(page.getByTestId("run-won").locator(".tile")).toHaveCount(12);
    expect((await doors.account()).wallet.Scrap).toBeGreaterThanOrEqual((before.wallet.Scrap ?? 0) + 60);
    await press(page, "run-done");
    await expect(page.getByTestId("run-state")).toContainText("is used");
    await expect(page.getByTestId("run-start")).toBeDisabled();
  });
});

test.describe("a draft duel", () => {
  const brief = [set("battle_rules.csv", "duel_round_limit", "Value", 2)];
  test.use({ codex: { edits: [...pushover, ...brief] } });

  test("is joined by its link, drafted in two browsers and fought", async ({
    page,
    doors,
    browser,
    server,
  }) => {
    const device = await browser.newContext({ baseURL: server.url });
    const friend = await device.newPage();
    await arrive(doors, 3);
    await arrive(new Doors(friend.request, server.url), 3, "Brenna");
    await page.goto("/");
    await press(page, "menu", "menu-duel", "duel-code");
    await friend.goto(await page.getByTestId("duel-link").innerText());
    await press(friend, "duel-join");

    await expect(page.getByTestId("draft-clock")).toHaveText(/0:[12]\d|0:30/);
    await expect(friend.locator(".fighter-card h3")).toHaveText(
      await page.locator(".fighter-card h3").allTextContents(),
    );
    await draft(page);
    await expect(friend.getByTestId("draft-rival")).toHaveText("Aldric has made 3 of 3 picks");
    await draft(friend);
    for (const round of [1, 2]) {
      for (const player of [page, friend]) {
        await expect(player.getByTestId("bt-round")).toHaveText(`Round ${round} of 2`);
        await expect(player.getByTestId("duel-own")).toContainText("Choosing");
        await giveOrders(player);
        await press(player, "bt-lock-in");
      }
      await roundShown(page, round);
    }
    const verdicts = await Promise.all(
      [page, friend].map((player) => player.locator(".result > h2").textContent()),
    );
    expect(verdicts.sort()).toEqual(["Defeat", "Victory"]);
    await device.close();
  });

  test("against the planner needs no second player", async ({ page, doors }) => {
    await arrive(doors, 3);
    await page.goto("/");
    await press(page, "menu", "menu-duel", "duel-planner");
    await pick(page, "Draft a hero");
    await expect(page.getByTestId("run-prompt")).toContainText("Draft a creature");
    await page.reload();
    await pick(page, "Draft a creature");
    await pick(page, "Draft a second creature");
    await fightByHand(page);
    await expect(page.locator(".result")).toContainText("PLANNER");
  });
});

test.describe("the lesson", () => {
  test.use({
    codex: {
      edits: [
        ...pushover,
        set("opening.csv", "*", "Lapses", 2),
        ...["Lapses", "After", "Wait_Seconds"].map((column) => set("opening.csv", "18", column, "")),
      ],
    },
  });

  test("leads to the Trial's plate once floor 3 is cleared", async ({ page, doors }) => {
    await doors.create();
    await doors.climbTo(4);
    await page.goto("/");
    await expect(page.locator(".lesson-caption")).toContainText("New every day");
    await press(page, "menu");
    await expect(page.locator("[data-pointed]")).toHaveAttribute("data-anchor", "menu-trial");
  });
});
