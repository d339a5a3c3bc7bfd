import { generous, hasty, killXp, pushover, rule, tuskers, unlocked } from "../support/codex";
import { doubleSpeed } from "../support/settings";
import { clickCreature, clickPastResult, paintedShare, press } from "../support/stage";
import { expect, test } from "../support/test";

const plenty = [...pushover, ...generous, ...unlocked, ...tuskers];

test.beforeEach(({ doors }) => doors.create());

test.describe("with no room in the soul bag", () => {
  test.use({ codex: { edits: [...plenty, ...hasty, rule("soul_bag_slots", 1)] } });

  test("autoplay keeps the egg of a new line, and the floor says what has gone", async ({ page, doors }) => {
    // The ladder's egg, which is kept in any case, is of floor 1's line.
    await doors.climbTo(2);
    await doors.open("settings", doubleSpeed({ auto_advance: false }));
    const dropped = new Set<unknown>();
    page.on("response", async (response) => {
      if (!response.url().endsWith("/api/round")) return;
      const spoils = (await response.json()).report.round.conclusion?.victory.spoils ?? [];
      for (const { loot } of spoils) if (loot.egg) dropped.add(loot.egg.hatches);
    });
    await page.goto("/");
    await page.getByTestId("autoplay").click();
    await expect.poll(async () => (await doors.account()).climb.floor_streak).toBeGreaterThan(3);
    await page.keyboard.press("a");
    await clickPastResult(page, page.getByLabel("Dismiss the tally"));

    const things = Object.values((await doors.account()).things);
    const owned = things.map(({ kind }) => kind.egg?.hatches ?? kind.creature?.form);
    expect(dropped.size).toBeGreaterThan(0);
    expect(owned).toEqual(expect.arrayContaining([...dropped]));
  });

  test("the mark lasts, leads to the held list, and a held egg hatches there", async ({ page, doors }) => {
    await doors.fight(2);
    await page.goto("/");
    const mark = page.getByTestId("bag-mark-souls");
    await expect(mark).toContainText(
      /Your soul bag is full\d held until there is room\d dismantled, for \d+ Ichor/,
    );
    const fade = () => mark.evaluate((element) => element.style.setProperty("opacity", "0"));
    expect(await paintedShare(page, mark, fade)).toBeGreaterThan(0.05);

    await page.reload();
    await mark.getByTestId("bag-mark-clear").click();
    await expect(mark).not.toContainText("dismantled");
    await mark.getByRole("button").click();
    await press(page, "bag-egg", "hatch-yes", "hatch-continue", "inv-room");
    await expect(page.locator(".bag-held").getByTestId("bag-creature")).toHaveCount(1);
  });
});

test.describe("with a short held list", () => {
  test.use({
    codex: { edits: [...pushover, ...unlocked, rule("inventory_slots", 0), rule("held_limit", 2)] },
    expectedErrors: /422.*api\/engage/,
  });

  test("autoplay stops and says why, until there is room", async ({ page, doors }) => {
    await doors.fight();
    await page.goto("/");
    await expect(page.getByRole("alert")).toContainText("while 2 protected things wait");
    await page.getByTestId("autoplay").click();
    await expect(page.getByTestId("tally")).toContainText("too many protected things wait");
    await expect(page.getByTestId("autoplay")).toHaveAttribute("aria-pressed", "false");

    await press(page, "menu", "menu-inv", "bag-piece", "item-dismantle", "confirm-yes");
    await expect(page.getByTestId("bag-piece")).toHaveCount(1);
    await page.getByTestId("window-close").click();
    await clickCreature(page);
  });
});

test.describe("with one slot in the inventory", () => {
  test.use({ codex: { edits: [...pushover, rule("inventory_slots", 1)] } });

  test("the slot that dismantling frees lets a piece be taken off", async ({ page, doors }) => {
    await doors.fight(2);
    await page.goto("/");
    await press(page, "menu", "menu-inv", "bag-piece", "item-dismantle", "confirm-yes");
    await expect(page.getByTestId("inv-room")).toHaveText("1 / 1 +1");
    await press(page, "window-close", "menu", "menu-equip", "eq-weapon-slot", "eq-unequip");
    await expect(page.getByText("Nothing is worn here.")).toBeVisible();
    expect(await doors.inBag("item")).toHaveLength(1);
  });
});

test.describe("with a veteran in the soul bag", () => {
  test.use({ codex: { edits: [...plenty, ...killXp(30_000)] } });

  test("a sweep names it with its level, and spares it unless it is ticked", async ({ page, doors }) => {
    await doors.fight(2);
    await doors.open("hatch_all");
    await doors.open("join_party", { slot: "first", creature: (await doors.inBag("creature"))[0] });
    await page.goto("/");
    await press(page, "menu", "menu-souls", "inv-dismantle");
    await page.getByRole("button", { name: "By stage" }).click();
    await page.locator(".bag-side").getByRole("button", { name: "1", exact: true }).click();
    const spared = page.getByTestId("sweep-spared");
    await expect(spared).toHaveText(/^BristleLevel \d\d$/);
    await press(page, "sweep-go", "confirm-yes");
    await expect(page.getByTestId("bag-creature")).toHaveCount(1);
    await expect(page.getByTestId("bag-creature")).toHaveAccessibleName("Worn Bristle");

    await spared.click();
    await page.getByTestId("sweep-go").click();
    await expect(page.getByRole("alertdialog").getByRole("listitem")).toHaveText(/^BristleLevel \d\d$/);
    await page.getByTestId("confirm-yes").click();
    await expect(page.getByTestId("bag-creature")).toHaveCount(0);
  });
});
