import type { Page } from "@playwright/test";
import { generous, killXp, pushover, rule, set, unlocked } from "../../support/codex";
import type { Doors } from "../../support/doors";
import { expect, tap, tapOn, test } from "../../support/tour";

const COWL = "ITM-0472";
const HANDWRAPS = "ITM-0492";
const ONYX = "ITM-0321";
const RUNE = "ITM-0416";
const SCROLL = "ITM-0381";
const GRADES = ["Common", "Uncommon", "Rare", "Epic", "Legendary", "Abyssal", "Divine", "Primordial"];

/** What drops by chance is Primordial, so the Worn things are those that the first wins grant. */
const rich = [
  ...pushover,
  ...generous,
  ...unlocked,
  ...killXp(30_000),
  ...["Worn", "Common", "Uncommon"].map((grade) => set("drop_grade_weights.csv", "1", grade, 0)),
  set("drop_grade_weights.csv", "1", "Primordial", 100),
  ...[SCROLL, ONYX, RUNE, COWL, ONYX].map((item, index) =>
    set("first_win_drops.csv", String(index + 4), "Grant", item),
  ),
  set("first_win_drops.csv", "10", "Grant", "Mutagen"),
  set("dismantle.csv", "1", "Worn", 50_000),
  set("grading.csv", "*", "Chance", 1),
  rule("inventory_slots", 200),
  rule("soul_bag_slots", 120),
  rule("pool_cap", 40),
  rule("reroll_ink", 0),
];

async function granted(doors: Doors, base: string): Promise<number | undefined> {
  const things = Object.values((await doors.account()).things);
  return things.find(
    ({ place, kind }) => place === "bag" && kind.item?.base === base && kind.item.grade === "Worn",
  )?.uid;
}

async function open(page: Page, plate: string): Promise<void> {
  await page.goto("/");
  await tap(page, "menu", plate);
  await page.getByTestId("window-close").waitFor();
}

const choose = (page: Page, name: string) =>
  tapOn(page.getByRole("button", { name, exact: true }).and(page.locator(":not([inert] *)")).last());

test.beforeEach(async ({ doors }) => {
  await doors.create("warrior", "Wolfram Mordaunt");
  await doors.configure({ guidance: { tutorial_arrows: false } });
});

test.describe("in a first battle, with full bags", () => {
  test.use({
    codex: { edits: [...pushover, ...generous, rule("inventory_slots", 2), rule("held_grade", "Worn")] },
  });

  test("what is locked, empty or held", async ({ page, doors, stop }) => {
    await doors.fight(3);
    await doors.engage();
    await open(page, "menu-equip");
    await stop("equipment-early");
    await tap(page, "eq-weapon-slot", "eq-upgrade");
    await stop("bench-early");
    await open(page, "menu-inv");
    await stop("inventory-held");
    await tap(page, "inv-filter");
    await stop("inventory-filters");
  });
});

test.describe("with much of everything", () => {
  test.use({ codex: { edits: rich } });

  test.beforeEach(async ({ doors }) => {
    await doors.fight(12);
    await doors.open("dismantle", { uid: await granted(doors, HANDWRAPS) });
    const host = await granted(doors, COWL);
    await doors.open("equip", { slot: "head", piece: host });
    for (const into of GRADES) await doors.open("upgrade_all", { item: host, into });
    for (const base of [ONYX, RUNE]) await doors.open("socket", { host, stone: await granted(doors, base) });
    await doors.open("enchant", { host, scroll: await granted(doors, SCROLL) });
    await doors.open("lock", { uid: host, locked: true });
  });

  test("Equipment, and what lies over it", async ({ page, doors, stop }) => {
    const visit = async (screen: string, ...anchors: string[]) => {
      await tap(page, ...anchors);
      await stop(screen);
    };
    const oddsShown = () => expect(page.getByTestId("odds-shift")).toContainText(/%.*%/);
    await doors.open("hatch_all");
    const [first, second] = await doors.inBag("creature");
    await doors.open("attach_soul", { slot: "head", creature: first });
    await doors.open("attach_soul", { slot: "main_hand", creature: second });
    await doors.open("buy_class", { class: "mage" });
    await doors.open("save_build", { number: 1 });
    await open(page, "menu-equip");

    await visit("optimise", "eq-optimise");
    await tap(page, "opt-apply");
    await page.getByTestId("opt-apply").waitFor({ state: "detached" });
    await stop("equipment");
    await tap(page, "eq-builds", "build-save");
    await expect(page.getByTestId("build-2")).toContainText("Worn");
    await stop("builds");
    await visit("synergies", "window-close", "eq-synergies");
    await visit("classes", "window-close", "eq-classes");
    await visit("class-soul", "cls-upgrade");

    await tap(page, "window-close", "window-close", "eq-slot-head");
    await oddsShown();
    await stop("piece");
    await tap(page, "eq-soul");
    await oddsShown();
    await stop("piece-souls");
    await tap(page, "eq-socket");
    await oddsShown();
    await stop("piece-stones");
    await visit("piece-bench", "eq-upgrade");
    await visit("upgrade-all", "upg-all-in");

    await tap(page, "confirm-no", "window-close");
    await choose(page, "Party");
    await tap(page, "eq-party-first");
    await oddsShown();
    await stop("party-swap");
  });

  test("the inventory", async ({ page, doors, stop }) => {
    const [cowl, onyx] = [await granted(doors, COWL), await granted(doors, ONYX)];
    const read = async (shelf: string, uid?: number) => {
      await choose(page, shelf);
      await tapOn(page.locator(`[data-uid="${uid}"]`));
    };
    await doors.open("upgrade_all", { item: cowl, into: "Common" });
    await open(page, "menu-inv");
    await stop("inventory");
    await read("Armour", cowl);
    await stop("sheet-piece");
    await tap(page, "item-dismantle");
    await stop("dismantle-one");
    await tap(page, "confirm-no");
    await read("Gems", onyx);
    await stop("sheet-stone");
    await tap(page, "item-upgrade");
    await stop("stone-bench");
    await tap(page, "window-close", "inv-dismantle");
    await choose(page, "By grade");
    for (const grade of ["Common", "Primordial"]) await choose(page, grade);
    await tapOn(page.getByTestId("sweep-spared").first());
    await stop("sweep");
    await tap(page, "sweep-go");
    await stop("dismantle-many");
  });

  test("the soul bag, hatching and advancement", async ({ page, stop }) => {
    await open(page, "menu-souls");
    await tap(page, "inv-filter");
    await stop("soul-filters");
    await tap(page, "bag-class");
    await stop("sheet-class");
    await tap(page, "bag-other");
    await stop("sheet-stack");
    await tap(page, "bag-egg");
    await stop("sheet-egg");
    await tap(page, "hatch-yes");
    await page.getByTestId("hatch-continue").waitFor();
    await stop("hatched-one");
    await tap(page, "hatch-continue");
    await stop("sheet-creature");
    for (const name of ["Moves", "Soul", "Add to party"]) {
      await choose(page, name);
      await stop(`sheet-${name.toLowerCase().replaceAll(" ", "-")}`);
    }
    await tap(page, "sheet-nickname");
    await stop("nickname");
    await tap(page, "window-close", "inv-hatch-all");
    await page.getByTestId("hatch-continue").waitFor();
    await stop("hatched-many");

    await tap(page, "hatch-continue", "window-close", "ready-to-advance");
    await page.getByTestId("advance-continue").waitFor();
    await stop("advancement");
    // The other creature comes next, and then the class.
    await tap(page, "advance-continue", "ready-to-advance", "advance-continue", "menu", "menu-souls");
    await page.getByTestId("bag-class").locator(".advance-arrow").waitFor({ state: "attached" });
    await tap(page, "bag-class");
    await stop("class-ready");
    await tap(page, "window-close", "ready-to-advance");
    await page.getByTestId("advance-continue").waitFor();
    await stop("advancement-class");
  });
});
