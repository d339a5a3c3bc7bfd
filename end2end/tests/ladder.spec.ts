import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { pushover, rule, SHIPPED_CODEX, set } from "../support/codex";
import { closeWindows, expectArrow, follow } from "../support/lessons";
import { expect, test } from "../support/test";

type Rung = { System: string; Floor: string; Label: string };
const RUNGS: Rung[] = parse(readFileSync(join(SHIPPED_CODEX, "unlocks.csv")), { columns: true });

/** The clicks that lead to each system's locked control, which comes last. */
const LOCKS: Record<string, string[]> = {
  autoplay: ["autoplay"],
  hatch_all: ["menu", "menu-souls", "inv-hatch-all"],
  dismantle_all: ["menu", "menu-inv", "inv-dismantle"],
  souls: ["menu", "menu-equip", "eq-weapon-slot", "eq-soul"],
  devour: ["menu", "menu-souls", "bag-creature", "sheet-devour"],
  auto_pvp: ["menu", "menu-pvp"],
  competitive_pvp: ["menu", "menu-pvp", "pvp-find-match"],
  auto_optimise: ["menu", "menu-equip", "eq-optimise"],
  breeding: ["menu", "menu-breed"],
  scrolls: ["menu", "menu-equip", "eq-weapon-slot", "eq-scroll"],
  grading: ["menu", "menu-inv", "inv-dismantle", "inv-grading"],
  upgrade_all: ["menu", "menu-equip", "eq-weapon-slot", "eq-upgrade", "upg-all-in"],
  trader: ["menu", "menu-shop", "shop-trader-tab"],
  classes: ["menu", "menu-equip", "eq-classes", "cls-buy"],
};

test.use({
  viewport: { width: 1280, height: 720 },
  codex: {
    edits: [
      ...pushover,
      // The first wins give all that the lessons need, and nothing drops by chance.
      rule("drop_scale", 0),
      ...["2", "3", "4"].map((win) => set("first_win_drops.csv", win, "Grant", "egg")),
      set("grades.csv", "Worn", "Scroll_Slots", 1),
      set("first_win_drops.csv", "7", "Grant", "ITM-0381"),
      // The opening's own lessons are out of the way.
      set("opening.csv", "*", "Lapses", 2),
    ],
  },
});

for (const floor of new Set(RUNGS.map((rung) => Number(rung.Floor)))) {
  const rungs = RUNGS.filter((rung) => Number(rung.Floor) === floor);

  test(`floor ${floor} opens and teaches ${rungs.map((rung) => rung.System).join(" and ")}`, async ({
    page,
    doors,
  }) => {
    await doors.create();
    await doors.climbTo(floor - 1);
    await doors.fight();
    const eggs = Object.values((await doors.account()).things).filter((thing) => thing.kind.egg);
    for (const { uid } of eggs.slice(2, 4)) await doors.open("hatch", { uid });
    for (const { System, Floor } of RUNGS) {
      if (Number(Floor) < floor) await doors.open("learn", { lesson: System });
    }
    await page.goto("/");

    for (const { System } of rungs) {
      const steps = (LOCKS[System] ?? []).map((anchor) => page.getByTestId(anchor).first());
      const locked = steps.pop() ?? page.locator("#none");
      for (const step of steps) await step.click();
      await expect(locked).toHaveAttribute("aria-disabled", "true");
      await expect(locked.getByText(`OPENS AT FLOOR ${floor}`)).toBeVisible();
      await expect(page.locator(".lesson, .unlock")).toHaveCount(0);
      await closeWindows(page);
    }

    await page.getByTestId("portal-up").click();
    for (const { System, Label } of rungs) {
      await expect(page.getByRole("region", { name: `${Label} is open` })).toBeVisible();
      await follow(page, doors, System);
      await closeWindows(page);
    }
    await expect(page.locator(".lesson, .unlock")).toHaveCount(0);
  });
}

test("SHOW ME opens the window and takes the arrow, and a card is never shown on load", async ({
  page,
  doors,
}) => {
  await doors.create();
  await doors.climbTo(7);
  await doors.fight();
  await page.goto("/");
  await expectArrow(page, "autoplay");
  await expect(page.locator(".unlock")).toHaveCount(0);

  await page.getByTestId("portal-up").click();
  await page.getByTestId("unlock-close").click();
  await expect(page.locator(".unlock")).toContainText("Dismantle all");
  await page.getByTestId("unlock-show").click();
  await expect(page.getByRole("dialog", { name: "Inventory" })).toBeVisible();
  await closeWindows(page);
  await expectArrow(page, "dismantle_all");
});

test("Settings turns the arrows off, and a replay brings one back", async ({ page, doors }) => {
  await doors.create();
  await doors.climbTo(6);
  await page.goto("/");
  await expectArrow(page, "autoplay");
  const openTutorials = async () => {
    for (const anchor of ["menu", "menu-settings"]) await page.getByTestId(anchor).click();
    await page.getByRole("dialog").getByText("Tutorials").first().click();
  };
  await openTutorials();
  await page.getByRole("group", { name: "Tutorial Arrows" }).getByText("Off").click();
  await closeWindows(page);
  await page.getByTestId("menu").hover();
  await expect(page.locator(".lesson")).toHaveCount(0);

  await openTutorials();
  await expect(page.getByTestId("replay-hatch_all")).toHaveCount(0);
  await page.getByTestId("replay-class_soul").click();
  await expect(page.getByText("Shown when it next applies")).toBeVisible();
  await closeWindows(page);
  await follow(page, doors, "class_soul");
});
