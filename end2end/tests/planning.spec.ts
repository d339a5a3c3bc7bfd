import { generous, hasty, killXp, pushover, rule, set, tuskers, unlocked } from "../support/codex";
import type { Doors } from "../support/doors";
import { clickCreature, clickPastResult, fightByHand, paintedShare, press } from "../support/stage";
import { expect, test } from "../support/test";

async function hatchSome(doors: Doors, battles: number): Promise<void> {
  await doors.create();
  await doors.configure({
    play: { double_speed: true, auto_advance: false },
    guidance: { tutorial_arrows: false },
  });
  await doors.fight(battles);
  await doors.open("hatch_all");
}

/** The starter's plain attack pays against a status that it learns to inflict only at level 15. */
const inked = [
  set("moves.csv", "M-THORNBACK-1", "Effect_S1", "foe Inked: attack -19% for 2"),
  set("moves.csv", "M-THORNBACK-2", "Effect_S1", "bonus 30% if foe has Inked"),
];

test.describe("with hatchlings", () => {
  test.use({
    codex: { edits: [...pushover, ...unlocked, ...generous, ...inked, rule("soul_bag_slots", 60)] },
  });

  test("the Codex finds a creature by what its known moves do", async ({ page, doors }) => {
    await hatchSome(doors, 1);
    await page.goto("/");
    await press(page, "menu", "menu-codex");
    await page.getByTestId("codex-search").fill("inflicts INKED");
    await expect(page.locator(".codex-grid").getByTestId("codex-tile")).toHaveText([
      /Bristle\s*Bramble Rush/,
    ]);
  });

  test("Equipment names an idle condition, and the swap list shows moves at equal level", async ({
    page,
    doors,
  }) => {
    await hatchSome(doors, 3);
    await page.goto("/");
    await press(page, "menu", "menu-equip");
    await expect(page.getByTestId("eq-synergies")).toContainText("idle");
    await press(page, "eq-synergies");
    await expect(page.getByTestId("combos-idle")).toContainText(/Tusk.*Needs a move that inflicts Inked/);
    await page.keyboard.press("Escape");

    await press(page, "eq-party-second");
    const hatchling = page.getByTestId("eq-pick-creature").filter({ hasNotText: "In the party" }).first();
    await expect(hatchling).toContainText("Level 1");
    await expect(hatchling.locator(".chip").first()).toBeVisible();
    await page.getByRole("button", { name: "Compare at equal level" }).click();
    await expect(hatchling).toContainText(/at level \d+ \(now 1\)/);
    await page.getByRole("searchbox").fill("inked");
    await expect(page.getByTestId("eq-pick-creature").filter({ hasNotText: "Bristle" })).toHaveCount(0);
    await expect(page.getByTestId("eq-pick-creature").first()).toBeVisible();
  });

  test("a nickname is refused with its cause, and then follows its creature into battle", async ({
    page,
    doors,
  }) => {
    await hatchSome(doors, 1);
    await page.goto("/");
    await press(page, "menu", "menu-equip", "eq-party-first", "sheet-nickname");
    await page.getByTestId("nickname-input").fill("<b>Tom");
    await expect(page.getByRole("dialog", { name: "Nickname" })).toContainText("may use the letters");
    await page.getByTestId("nickname-input").fill("Old Tom");
    await page.keyboard.press("Enter");
    await expect(page.locator(".sheet-heading")).toContainText(/Old Tom.*Bristle/);
    await page.reload();
    await clickCreature(page);
    await expect(page.getByTestId("bt-order-row").nth(1)).toContainText("Old Tom");
  });

  test("a pair's window says what a chosen grade will take", async ({ page, doors }) => {
    await hatchSome(doors, 6);
    await page.goto("/");
    await press(page, "menu", "menu-breed", "pen-parents", "parents-best");
    const eggs = async () =>
      Number(
        (await page.locator(".breeding-goal tbody tr:last-child td").first().textContent())?.replace(",", ""),
      );
    await page.getByTestId("breeding-grade").selectOption("Epic");
    const epic = await eggs();
    await page.getByTestId("breeding-grade").selectOption("Void");
    await expect.poll(eggs).toBeGreaterThan(epic);
    const [table, footer] = [page.getByTestId("breeding-goal"), page.getByTestId("parents-breed")];
    // On a scaled stage, the whole of a box comes to 1 only within rounding.
    for (const part of [table, footer]) await expect(part).toBeInViewport({ ratio: 0.9999 });
  });
});

test.describe("loot", () => {
  test.use({ codex: { edits: pushover } });

  test("a drop that beats what is worn is marked until it is put on", async ({ page, doors }) => {
    await doors.create();
    await doors.configure({ play: { double_speed: true }, guidance: { tutorial_arrows: false } });
    await page.goto("/");
    await clickCreature(page);
    await fightByHand(page);
    await expect(
      page.locator(".spoils li", { hasText: "Gift of the tower" }).getByTestId("upgrade-mark"),
    ).toBeVisible();
    await press(page, "result-continue", "menu", "menu-inv");
    const tile = page
      .getByTestId("bag-piece")
      .filter({ has: page.getByTestId("bag-weapon") })
      .first();
    const mark = tile.getByTestId("upgrade-mark");
    expect(
      await paintedShare(page, mark, () =>
        mark.evaluate((element) => element.style.setProperty("opacity", "0")),
      ),
    ).toBeGreaterThan(0.3);
    await doors.open("equip", { slot: "main_hand", piece: Number(await tile.getAttribute("data-uid")) });
    await expect(tile.getByTestId("upgrade-mark")).toHaveCount(0);
  });
});

test.describe("hunting", () => {
  test.use({
    codex: { edits: [...pushover, ...unlocked, ...generous, ...tuskers, ...hasty, ...killXp(400)] },
  });

  test("a wanted line's entry leads to its floor, and autoplay reports and announces its eggs", async ({
    page,
    doors,
    context,
  }) => {
    await context.grantPermissions(["notifications"]);
    // The player is in another window, and the desktop is out of a test's sight.
    await page.addInitScript(() => {
      document.hasFocus = () => false;
      const shown: string[] = [];
      Object.assign(window, {
        shown,
        Notification: class {
          static permission = "granted";
          static async requestPermission(): Promise<string> {
            return "granted";
          }
          constructor(_: string, { body }: { body: string }) {
            shown.push(body);
          }
        },
      });
    });
    await doors.create();
    await doors.configure({
      play: { double_speed: true, auto_advance: false },
      guidance: { tutorial_arrows: false },
    });
    await doors.climbTo(2);
    await page.goto("/");
    await press(page, "menu", "menu-settings");
    await page.getByRole("button", { name: "Notifications" }).click();
    await page
      .getByRole("group", { name: "Desktop Notifications" })
      .getByRole("button", { name: "On" })
      .click();
    await press(page, "window-close", "menu", "menu-codex");
    await page.getByTestId("codex-search").fill("tusker");
    await press(page, "codex-tile", "codex-want");
    await expect(page.getByTestId("hunt-floors").locator("tbody tr").first()).toHaveText(
      /^1\s*100%\s*100%\s*0\.3/,
    );
    await press(page, "hunt-travel");
    await expect(page.locator(".roamer").first().getByTestId("wanted-mark")).toBeVisible();

    await press(page, "autoplay");
    await expect
      .poll(() => page.evaluate("window.shown"))
      .toContainEqual(expect.stringMatching(/wanted egg: Tusker Egg/));
    await page.keyboard.press("a");
    await expect(page.getByTestId("autoplay")).toHaveAttribute("aria-pressed", "false");
    // If a winning round is being shown, its result comes after the reload.
    await page.reload();
    await clickPastResult(page, page.getByTestId("autoplay-report"));
    await expect(page.getByTestId("findings")).toContainText(
      /Tusker Egg\s*Wanted.*Better than what you wore.*Level \d+ → \d+/,
    );
    await press(page, "findings-done");
    await page.reload();
    await expect(page.getByTestId("autoplay")).toBeVisible();
    await expect(page.getByTestId("autoplay-report")).toHaveCount(0);
  });
});
