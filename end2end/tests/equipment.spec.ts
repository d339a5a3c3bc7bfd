import type { Locator, Page, Route } from "@playwright/test";
import { pushover, rule, set, unlocked } from "../support/codex";
import type { Doors } from "../support/doors";
import { giveOrders, press } from "../support/stage";
import { expect, test } from "../support/test";

const COWL = "ITM-0472";
const HANDWRAPS = "ITM-0492";
const ONYX = "ITM-0321";
const SCROLL = "ITM-0381";

/** Five wins pay an egg, a Cowl, Handwraps worth 500 Scrap, a scroll and an Onyx. */
const provided = [
  ...pushover,
  set("first_win_drops.csv", "4", "Grant", SCROLL),
  set("first_win_drops.csv", "5", "Grant", ONYX),
  set("dismantle.csv", "1", "Worn", 500),
];

async function wearCowl(doors: Doors, grades: string[] = []): Promise<void> {
  const piece = await doors.uidOf(COWL);
  await doors.open("equip", { slot: "head", piece });
  for (const into of grades) await doors.open("upgrade_all", { item: piece, into });
}

async function openEquipment(page: Page): Promise<void> {
  await page.goto("/");
  await page.getByTestId("menu").click();
  await page.getByTestId("menu-equip").click();
}

const digits = (text = "") => Number.parseInt(text.replace(/\D/g, ""), 10);
const number = async (holder: Locator) => digits(await holder.innerText());

test.beforeEach(async ({ doors }) => {
  await doors.create();
  await doors.fight(5);
  await doors.open("dismantle", { uid: await doors.uidOf(HANDWRAPS) });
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
    const [, by, from, to] =
      /(\d+) Defense party ([\d,]+) › ([\d,]+)/.exec(await page.getByTestId("eq-pick-piece").innerText()) ??
      [];
    expect(digits(to) - digits(from)).toBe(digits(by));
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

  test("the class soul shows its level and moves before it can be upgraded", async ({ page }) => {
    await openEquipment(page);
    await page.getByTestId("eq-soul-slot").click();
    const soul = page.getByRole("dialog", { name: "Class soul" });
    for (const words of [
      /Stage 1 · Level \d+/,
      /Moves\s*Strike/,
      "Ultimate, from level",
      "OPENS AT FLOOR 12",
    ])
      await expect(soul).toContainText(words);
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
    await expect(page.getByRole("alertdialog")).toContainText("Taking it out again destroys it.");
    await page.getByTestId("confirm-yes").click();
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
  test.use({
    codex: { edits: [...provided, ...unlocked, rule("reroll_ink", 0), set("grading.csv", "*", "Chance", 1)] },
  });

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
    const rerolled = page.waitForResponse("**/api/reroll");
    await press(page, "eq-reroll", "confirm-yes");
    const { stat, band, amount } = (await (await rerolled).json()).report.enchanted;
    const figure = band === "Flat" ? amount : (amount / 10).toFixed(1);
    await expect(page.getByTestId("eq-stone")).toContainText(new RegExp(`${figure}\\D* ${stat}`));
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

  test("after a change of class, auto-optimise puts back a locked helmet and the moves, and says so", async ({
    page,
    doors,
  }) => {
    await wearCowl(doors);
    await doors.open("lock", { uid: await doors.uidOf(COWL), locked: true });
    await doors.open("hatch_all");
    await doors.open("attach_soul", { slot: "off_hand", creature: (await doors.inBag("creature"))[0] });
    await openEquipment(page);
    const move = await page.getByTestId("eq-moves").locator(".chip").first().innerText();
    await doors.open("buy_class", { class: "mage" });
    await doors.open("switch_class", { class: "mage" });

    await openEquipment(page);
    await page.getByTestId("eq-optimise").click();
    await expect(page.getByTestId("opt-notes")).toContainText(
      `Your moves will be ${move}, in place of Strike.`,
    );
    await page.getByTestId("opt-apply").click();
    await expect(page.getByTestId("eq-moves")).toHaveText(move);
    await expect(page.getByTestId("eq-slot-head")).toContainText("Defense");
  });

  test("a build puts on all that it can, and names the rest", async ({ page, doors }) => {
    await wearCowl(doors);
    await doors.open("save_build", { number: 1 });
    const cowl = await doors.uidOf(COWL);
    await doors.open("unequip", { piece: cowl });
    await doors.open("dismantle", { uid: cowl });
    await openEquipment(page);
    await press(page, "eq-weapon-slot", "eq-unequip");
    await page.keyboard.press("Escape");
    await page.getByTestId("eq-builds").click();

    const rest = "Head: skipped. You no longer have that.";
    await expect(page.getByTestId("build-1")).toContainText(rest);
    await page.getByTestId("build-wear").click();
    await expect(page.locator(".notice")).toHaveText(rest);
    await expect(page.getByTestId("eq-weapon-slot")).toContainText("Attack");
  });

  test("the Party window keeps its tab when a battle ends behind it", async ({ page, doors }) => {
    await doors.engage();
    await page.goto("/");
    await giveOrders(page);
    const round = new Promise<Route>((hold) => page.route("**/api/round", hold, { times: 1 }));
    await press(page, "bt-lock-in", "menu", "menu-equip", "eq-party-first");
    const tab = page
      .getByRole("dialog", { name: "Party" })
      .getByRole("button", { name: "Moves", exact: true });
    await tab.click();
    await (await round).continue();
    await page.getByTestId("result-continue").waitFor();
    await expect(tab).toHaveAttribute("aria-pressed", "true");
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
