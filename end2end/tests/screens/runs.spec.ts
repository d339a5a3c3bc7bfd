import type { Page } from "@playwright/test";
import { QUIET } from "../../support/arena";
import { hasty, pushover, set, unlocked } from "../../support/codex";
import type { Doors } from "../../support/doors";
import { expect, tap, tapOn, test } from "../../support/tour";

const EASY = [
  ...pushover,
  ...hasty,
  ...unlocked,
  set("run_modes.csv", "*", "Best_Floor", 1),
  set("run_modes.csv", "8", "Pick_Seconds", 240),
  set("run_fights.csv", "*", "HP_Factor", 0.001),
  set("run_fights.csv", "*", "Attack_Factor", 0.001),
];

test.use({ codex: { edits: EASY } });

async function arrive(doors: Doors): Promise<void> {
  await doors.create("warrior", "Maximilian Wolfe");
  await doors.configure(QUIET);
}

const offered = (page: Page, prompt: string) => expect(page.getByTestId("run-prompt")).toContainText(prompt);

const won = (page: Page) => page.getByTestId("run-track").locator(".won");

async function pick(page: Page, prompt: string): Promise<void> {
  await offered(page, prompt);
  await tap(page, "run-pick");
}

async function oddsAreIn(page: Page): Promise<void> {
  await page.getByTestId("run-odds").first().waitFor();
  await expect(page.getByTestId("run-odds").filter({ hasNotText: "to win" })).toHaveCount(0);
}

test("the Daily Trial", async ({ page, doors, stop }) => {
  test.slow();
  await arrive(doors);
  await page.goto("/?trial");
  await page.getByTestId("trial-own").waitFor({ state: "attached" });
  await stop("trial");
  await tap(page, "run-start");
  await offered(page, "Draft a hero");
  await stop("draft-hero");
  await pick(page, "Draft a hero");
  await pick(page, "Draft a creature");
  await offered(page, "Draft a second creature");
  await stop("draft-creature");
  await pick(page, "Draft a second creature");
  await oddsAreIn(page);
  await stop("paths");
  await tap(page, "run-pick", "run-autoplay");

  // The day decides the rewards, so each offer is measured if it holds a kind that is new.
  const seen = new Set<string>();
  for (let wins = 1; wins < 9; wins++) {
    await expect(won(page)).toHaveCount(wins);
    if (wins === 6) {
      await offered(page, "Choose your prize");
      await stop("prizes");
      await tap(page, "run-pick");
    }
    await offered(page, "Take one");
    const known = seen.size;
    for (const card of await page.getByTestId("run-card").allTextContents()) {
      seen.add(card.match(/^(Relic|A move|For one unit|For the party\w+)/)?.[0] ?? "Recruit");
    }
    if (seen.size > known || wins === 8) await stop(`rewards-${wins}`);
    await tap(page, "run-pick");
    await pick(page, "Choose a path");
  }
  await page.getByTestId("run-ending").waitFor();
  await stop("trial-summary");
  await tap(page, "run-done");
  await page.getByTestId("trial-row").first().waitFor({ state: "attached" });
  await stop("trial-played");
  await tapOn(page.getByRole("button", { name: "The board" }));
  await tap(page, "trial-row");
  await page.getByTestId("run-picks").waitFor();
  await stop("trial-details");
});

test("a gauntlet", async ({ page, doors, stop }) => {
  await arrive(doors);
  await page.goto("/");
  await tap(page, "menu", "menu-gauntlets");
  for (const [name, screen] of [
    ["Mutant Den", "mutant-den"],
    ["Gauntlet I", "gauntlets"],
  ] as const) {
    await tapOn(page.getByRole("button", { name, exact: true }));
    await expect(page.getByTestId("gauntlet-odds").last()).toContainText("to get past");
    await stop(screen);
  }
  await tap(page, "run-start");
  await oddsAreIn(page);
  await stop("gauntlet-path");
  for (let wins = 0; wins < 5; wins++) {
    await expect(won(page)).toHaveCount(wins);
    await pick(page, "The next fight");
    if (wins === 0) await tap(page, "run-autoplay");
  }
  await page.getByTestId("run-ending").waitFor();
  await stop("gauntlet-summary");
});

test("a draft duel", async ({ page, doors, stop }) => {
  await arrive(doors);
  await page.goto("/");
  await tap(page, "menu", "menu-duel");
  await page.getByTestId("duel-code").waitFor();
  await stop("duel");
  await tap(page, "duel-code");
  await page.getByTestId("duel-link").waitFor();
  await stop("duel-code");
  await tap(page, "duel-leave");
  await page.getByTestId("duel-code").waitFor();
  await tap(page, "duel-planner");
  await pick(page, "Draft a hero");
  await offered(page, "Draft a creature");
  await stop("duel-draft");
});

test.describe("at the first den", () => {
  // The party is at level 1, with a sword in its bag that no boss can stand.
  const edits = [
    set("floors.csv", "*", "Wins_To_Clear", 1),
    set("wild_quality_weights.csv", "*", "HP_Factor", 0.001),
    ...["C", "UC", "R", "SR", "SSR"].map((rarity) => set("XPCurve.csv", "*", `XP_Kill_${rarity}`, 1)),
    set("level_offsets.csv", "0", "Offset", -20),
    set("first_win_drops.csv", "2", "Grant", "ITM-0512"),
    set("items.csv", "ITM-0512", "Level_Req", 1),
    set("items.csv", "ITM-0512", "Coefficient", 500_000),
  ];
  test.use({ codex: { edits } });

  test("the dossier and Advice", async ({ page, doors, stop }) => {
    await arrive(doors);
    await doors.climbTo(10);
    await page.goto("/");
    await tap(page, "den-dossier");
    await expect(page.locator(".dossier-odds")).toContainText("to win");
    await stop("dossier");
    await tap(page, "dossier-advice");
    await expect(page.getByTestId("advice-status")).not.toHaveClass(/searching/, { timeout: 120_000 });
    await stop("advice");
  });
});
