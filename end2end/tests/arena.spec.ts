import { randomUUID } from "node:crypto";
import type { Page } from "@playwright/test";
import { duelling, lockIn, mage, press, QUIET } from "../support/arena";
import { hasty, rule, set } from "../support/codex";
import { Doors } from "../support/doors";
import { test as base, expect } from "../support/test";

type Lobby = {
  code: { code: string } | null;
  duel: { id: number; mode: string; clock_held: boolean; clocks: { free_millis: number }[] } | null;
};
type Ask = <Answer = Lobby>(door: string, args?: object) => Promise<Answer>;

const asking =
  (request: Page["request"], url: string): Ask =>
  async (door, args = {}) => {
    const response = await request.post(`${url}/api/${door}`, {
      data: { request_id: randomUUID(), ...args },
    });
    expect(response.ok(), await response.text()).toBe(true);
    return response.json();
  };

/** Aldric has the page, and Brenna plays through the doors. Her defence never casts its ultimate. */
const test = base.extend<{ aldric: Ask; brenna: Ask }>({
  aldric: [
    async ({ page, doors, server }, use) => {
      await mage(doors, "Aldric");
      await use(asking(page.request, server.url));
    },
    { auto: true },
  ],
  brenna: async ({ playwright, server }, use) => {
    const request = await playwright.request.newContext();
    const [doors, ask] = [new Doors(request, server.url), asking(request, server.url)];
    await doors.create("mage", "Brenna");
    await doors.configure({ play: { orders: { ultimate: "never" } } });
    await ask("pvp");
    await use(ask);
    await request.dispose();
  },
});

test.use({ codex: { edits: duelling } });

async function openArena(page: Page): Promise<void> {
  await page.goto("/");
  await press(page, "menu", "menu-pvp");
}

test("an attack begun during a fight has its whole time when it comes on stage", async ({
  page,
  doors,
  aldric,
}) => {
  await doors.engage();
  await openArena(page);
  await press(page, "pvp-attack", "window-close");
  await expect(page.getByTestId("pvp-queue")).toContainText("follows this fight");
  await lockIn(page, true);
  await expect(page.getByRole("dialog", { name: "Victory" })).toContainText("Spoils");
  expect((await aldric("pvp")).duel?.clocks[0]?.free_millis).toBe(1_200_000);

  await press(page, "result-continue");
  await expect(page.locator(".battle-round")).toContainText(/19:\d\d left/);
  await expect.poll(async () => (await aldric("pvp")).duel?.clock_held).toBe(false);
});

test.describe("with a short clock", () => {
  test.use({ codex: { edits: [...duelling, rule("attack_seconds", 2)] } });

  test("an attack that is left alone shows its defeat unasked", async ({ page }) => {
    await openArena(page);
    await press(page, "pvp-attack");
    await expect(page.getByRole("dialog", { name: "Defeat" })).toContainText("You ran out of time");
  });
});

test("the question before a forfeit gives its true cost", async ({ page, brenna }) => {
  await openArena(page);
  await press(page, "pvp-attack", "bt-forfeit");
  await expect(page.getByRole("alertdialog")).toContainText("falls from 1,500 to 1,338");
  await press(page, "confirm-yes");
  await expect(page.getByRole("dialog", { name: "Defeat" })).toContainText("1,338−162");
  expect(await brenna<object[]>("pvp_history")).toHaveLength(1);
});

test("the question before conceding goes when the rival concedes first", async ({ page, aldric, brenna }) => {
  const { code } = await brenna("pvp_code", { wait: true });
  const { duel } = await aldric("pvp_challenge", { code: code?.code });
  await page.goto("/");
  await press(page, "bt-forfeit");
  await expect(page.getByRole("alertdialog")).toContainText("falls from 1,000 to 984");
  await brenna("pvp_concede", { id: duel?.id });
  await expect(page.getByRole("dialog", { name: "Victory" })).toContainText("Brenna has conceded");
  await expect(page.getByRole("alertdialog")).toBeHidden();
});

test.describe("with a game of one round", () => {
  const short = [set("battle_rules.csv", "duel_round_limit", "Value", 1), rule("duel_hp_factor", 100_000)];
  test.use({ codex: { edits: [...duelling, ...short] } });

  test("the counter shows the limit, and the verdict and the replay name the tie-break", async ({
    page,
    brenna,
  }) => {
    await brenna("pvp");
    await openArena(page);
    await press(page, "pvp-attack");
    await expect(page.getByTestId("bt-round")).toHaveText("Round 1 of 1");
    await lockIn(page, true);
    const words = "Round 1 was the last, and Aldric had the greater share of HP left.";
    await expect(page.getByRole("dialog", { name: "Victory" })).toContainText(words);
    await press(page, "result-share");
    await page.goto((await page.getByTestId("replay-link").textContent()) ?? "");
    await page.getByRole("button", { name: "×4" }).click();
    await expect(page.getByTestId("replay-ending")).toContainText(words);
  });
});

test.describe("with a hasty autoplay", () => {
  test.use({ codex: { edits: [...duelling, ...hasty] } });

  test("autoplay leaves the verdict and climbs on", async ({ page, doors, aldric, brenna }) => {
    await brenna("pvp");
    await doors.configure({ ...QUIET, play: { double_speed: true, auto_advance: false } });
    await aldric("pvp_attack");
    await page.goto("/");
    await page.getByText("Against Brenna").waitFor();
    await press(page, "autoplay");
    await expect.poll(async () => (await doors.account()).climb.floor_streak).toBeGreaterThan(0);
    expect((await aldric("pvp")).duel).toBeNull();
  });
});

test("a defence that is fought while the arena is open is listed", async ({ page, aldric, brenna }) => {
  await aldric("pvp");
  await openArena(page);
  await expect(page.locator(".arena-empty")).toBeVisible();
  await brenna("pvp_concede", { id: (await brenna("pvp_attack")).duel?.id });
  await expect(page.locator(".arena-row.fresh")).toContainText(/Held.*Brenna/);
  await expect(page.getByTestId("pvp-defences")).toContainText("1 defence and held 1");
});

test("a challenger is told which kind of match it will be", async ({ page, brenna }) => {
  const { code } = await brenna("pvp_code", { wait: false });
  await openArena(page);
  await page.getByTestId("pvp-code-input").fill(code?.code ?? "");
  await press(page, "pvp-challenge");
  await expect(page.getByRole("alertdialog")).toContainText(/Brenna is not waiting.*rated Auto PvP attack/);
  await press(page, "confirm-no");
  await expect(page.getByTestId("pvp-attack-terms")).toContainText("10 attacks left");

  await brenna("pvp_code", { wait: true });
  await press(page, "pvp-challenge");
  await expect(page.getByRole("alertdialog")).toContainText("live Competitive match");
  await brenna("pvp");
  await press(page, "confirm-yes");
  await expect(page.locator(".battle-place").first()).toContainText("CompetitiveAgainst Brenna");
});

test("the queue says that a rival declined, and holds a ticket during an attack", async ({
  page,
  brenna,
}) => {
  const plate = page.getByTestId("pvp-queue");
  await brenna("pvp_queue");
  await openArena(page);
  await press(page, "pvp-find-match", "window-close");
  await page.getByTestId("pvp-join").waitFor();
  await brenna("pvp_leave");
  await expect(plate).toContainText("Your rival declined");

  await press(page, "menu", "menu-pvp", "pvp-attack");
  await expect(plate).toContainText("held until this attack ends");
  await brenna("pvp_queue");
  await lockIn(page, true);
  await expect(page.getByRole("alertdialog", { name: "Match found" })).toBeVisible();
});

test.describe("with a short ready check", () => {
  test.use({ codex: { edits: [...duelling, rule("ready_seconds", 1)] } });

  test("a player who misses it is told so until they have read it", async ({ page, brenna }) => {
    await brenna("pvp_queue");
    await openArena(page);
    await press(page, "pvp-find-match", "window-close");
    await expect(page.getByTestId("pvp-queue")).toContainText("You missed the ready check");
    await page.reload();
    await expect(page.getByTestId("pvp-queue")).toContainText("You missed the ready check");
    await press(page, "pvp-leave");
    await expect(page.getByTestId("pvp-queue")).toBeHidden();
  });
});
