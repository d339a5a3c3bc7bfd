import type { Locator, Page } from "@playwright/test";
import { pushover, rule, set, unlocked } from "../support/codex";
import type { Doors } from "../support/doors";
import { expect, test } from "../support/test";

const COWL = "ITM-0472";
const HANDWRAPS = "ITM-0492";
const ONYX = "ITM-0321";
const SCROLL = "ITM-0381";

/** Five wins pay an egg, a Cowl, Handwraps worth 500 Scrap, a scroll and an Onyx. Nothing else drops. */
const provided = [
  ...pushover,
  rule("drop_scale", 0),
  set("first_win_drops.csv", "4", "Grant", SCROLL),
  set("first_win_drops.csv", "5", "Grant", ONYX),
  set("dismantle.csv", "1", "Worn", 500),
];

async function uidOf(doors: Doors, base: string): Promise<number | undefined> {
  return Object.values((await doors.account()).things).find(({ kind }) => kind.item?.base === base)?.uid;
}

async function wearCowl(doors: Doors, grades: string[] = []): Promise<void> {
  const piece = await uidOf(doors, COWL);
  await doors.open("equip", { slot: "head", piece });
  for (const into of grades) await doors.open("upgrade_all", { item: piece, into });
}

async function openEquipment(page: Page): Promise<void> {
  await page.goto("/");
  await page.getByTestId("menu").click();
  await page.getByTestId("menu-equip").click();
}

const number = async (holder: Locator) => Number((await holder.innerText()).replace(/\D/g, ""));

test.beforeEach(async ({ doors }) => {
  await doors.create();
  await doors.fight(5);
  await doors.open("dismantle", { uid: await uidOf(doors, HANDWRAPS) });
});

test.describe("on the first floor", () => {
  test.use({ codex: { edits: provided } });

  test("a piece gives what its picker promised, and the battle under way keeps its team", async ({
    page,
    doors,
  }) => {
    await doors.engage();
    const { fight } = await doors.account();
    await openEquipment(page);
    await expect(page.getByText("Changes count from the next battle.")).toBeVisible();
    const before = await number(page.getByTestId("eq-power"));

    await page.getByTestId("eq-slot-head").click();
    const promised = await number(page.getByTestId("eq-pick-piece").getByText("POWER"));
    await page.getByTestId("eq-pick-piece").click();
    await expect(page.getByTestId("eq-unequip")).toBeVisible();
    await page.keyboard.press("Escape");
    expect(promised).toBeGreaterThan(0);
    expect(await number(page.getByTestId("eq-power"))).toBe(before + promised);
    expect((await doors.account()).fight).toEqual(fight);

    await page.getByRole("region", { name: "Hero" }).getByTestId("eq-defense").hover();
    await expect(page.getByRole("tooltip")).toContainText(/Warrior: \+.*Kite Shield: \+.*Cowl: \+/s);
    await expect(page.getByTestId("eq-optimise")).toContainText("OPENS AT FLOOR 20");
  });

  test("an upgrade opens a socket, and taking its gem out asks first", async ({ page, doors }) => {
    await wearCowl(doors);
    const { wallet } = await doors.account();
    await openEquipment(page);
    await page.getByTestId("eq-slot-head").click();
    await page.getByTestId("eq-upgrade").click();
    await expect(page.getByTestId("upg-chance")).toHaveText("100%");
    await expect(page.getByTestId("upg-all-in")).toContainText("OPENS AT FLOOR 40");
    await page.getByTestId("upg-once").dblclick({ delay: 150 });
    await expect(page.getByText("Success!")).toBeVisible();
    await expect(page.getByTestId("upg-chance")).toHaveText("90%");

    await page.getByTestId("eq-socket").click();
    await page.getByTestId("eq-pick-stone").filter({ hasText: "Rough Onyx" }).first().click();
    await expect(page.getByTestId("eq-stone")).toContainText("Defense");
    expect((await doors.account()).wallet.Scrap).toBe((wallet.Scrap ?? 0) - 1);

    await page.getByTestId("eq-unsocket").click();
    await expect(page.getByRole("alertdialog")).toContainText("Destroy Rough Onyx?");
    await page.getByTestId("confirm-no").click();
    await page.getByTestId("eq-unsocket").click();
    await page.getByTestId("confirm-yes").click();
    await expect(page.getByTestId("eq-socket")).toBeVisible();
  });
});

test.describe("with every rung open", () => {
  test.use({ codex: { edits: [...provided, ...unlocked, rule("reroll_ink", 0)] } });

  test("Upgrade All reaches a scroll socket, and the scroll can be rerolled", async ({ page, doors }) => {
    await wearCowl(doors, ["Common", "Uncommon"]);
    await openEquipment(page);
    await page.getByTestId("eq-slot-head").click();
    await page.getByTestId("eq-upgrade").click();
    await page.getByTestId("upg-all-in").click();
    await expect(page.getByRole("alertdialog")).toContainText("stopping at the first success");
    await page.getByTestId("confirm-yes").click();

    await page.getByTestId("eq-scroll").click();
    await expect(page.getByTestId("eq-pick-stone")).toContainText("45%: +4 to +7 of any stat");
    await page.getByTestId("eq-pick-stone").click();
    await page.getByTestId("confirm-yes").click();
    const first = await page.getByTestId("eq-stone").innerText();
    // A reroll may draw the same again.
    await expect(async () => {
      await page.getByTestId("eq-reroll").click();
      await page.getByTestId("confirm-yes").click();
      await expect(page.getByTestId("eq-stone")).not.toHaveText(first, { timeout: 2000, useInnerText: true });
    }).toPass();
  });

  test("a soul on the weapon replaces Strike", async ({ page, doors }) => {
    await doors.open("hatch_all");
    await openEquipment(page);
    await expect(page.getByTestId("eq-moves")).toContainText("Strike");
    await page.getByTestId("eq-soul-main_hand").click();
    const offered = await page.getByTestId("eq-pick-soul").first().locator(".pick-about > span").innerText();
    await page.getByTestId("eq-pick-soul").first().click();
    await page.getByTestId("eq-devour").click();
    await expect(page.getByRole("dialog", { name: "Devour" })).toBeVisible();
    await page.keyboard.press("Escape");
    await expect(page.getByTestId("eq-detach")).toBeVisible();
    await page.keyboard.press("Escape");
    await expect(page.getByTestId("eq-moves")).toHaveText(offered.split(" · ")[0] ?? "");
  });

  test("a class is bought, switched to and dressed by auto-optimise, and a build dresses the old one", async ({
    page,
  }) => {
    await openEquipment(page);
    const power = await page.getByTestId("eq-power").innerText();
    await page.getByTestId("eq-builds").click();
    await page.getByTestId("build-1").getByTestId("build-save").click();
    await expect(page.getByTestId("build-1")).toContainText("Worn");
    await page.keyboard.press("Escape");

    const takeUp = async (name: string) => {
      await page.getByTestId(`cls-${name}`).getByTestId("cls-switch").click();
      await expect(page.getByRole("alertdialog")).toContainText("will return to the inventory");
      await page.getByTestId("confirm-yes").click();
      await expect(page.getByTestId(`cls-${name}`)).toContainText("Current class");
      await page.keyboard.press("Escape");
      await expect(page.getByTestId("eq-weapon-slot")).toContainText("Empty");
    };
    await page.getByTestId("eq-classes").click();
    await page.getByTestId("cls-mage").getByTestId("cls-buy").click();
    await page.getByTestId("confirm-yes").click();
    await takeUp("mage");

    await page.getByTestId("eq-optimise").click();
    await expect(page.getByRole("dialog", { name: "Auto-optimise" })).toContainText("Crystal Staff");
    await page.getByTestId("opt-apply").click();
    await expect(page.getByTestId("eq-weapon-slot")).toContainText("+17 Attack");

    await page.getByTestId("eq-classes").click();
    await takeUp("warrior");
    await page.getByTestId("eq-builds").click();
    await page.getByTestId("build-wear").click();
    await expect(page.getByTestId("eq-power")).toHaveText(power);
  });
});
