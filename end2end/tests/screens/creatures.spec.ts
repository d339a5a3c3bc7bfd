import { generous, pushover, rule, set, tuskers, unlocked } from "../../support/codex";
import { press } from "../../support/stage";
import { expect, tap, tapOn, test } from "../../support/tour";

const plenty = [
  rule("soul_bag_slots", 80),
  rule("ichor_base", 50_000),
  set("pens.csv", "2", "Price", 10),
  set("first_win_drops.csv", "2", "Grant", "Blood Pellet"),
  set("first_win_drops.csv", "3", "Grant", "Mutagen"),
  set("first_win_drops.csv", "4", "Grant", "Void Essence of Power"),
];
test.use({ codex: { edits: [...pushover, ...unlocked, ...generous, ...tuskers, ...plenty] } });

test.beforeEach(async ({ page, doors }) => {
  await doors.create();
  await doors.configure({ guidance: { tutorial_arrows: false } });
  // Two dozen hatchlings are all but sure to hold both genders.
  await doors.fight(8);
  await doors.open("hatch_all");
  await doors.open("buy_pen", { pen: 2 });
  await page.goto("/");
});

test("breeding", async ({ page, stop }) => {
  await tap(page, "menu", "menu-breed", "pen-parents");
  await page.getByTestId("suitor").first().waitFor();
  await stop("parents-unchosen");
  await tap(page, "parents-best");
  await page.getByTestId("breeding-odds").waitFor();
  await stop("parents");
  await tap(page, "parents-breed");
  await expect(page.getByTestId("pen-1").locator("header")).toContainText("Breeding");
  await stop("pens");
  await tap(page, "pen-parent");
  await page.getByRole("dialog", { name: "Parent", exact: true }).waitFor();
  await stop("parent-sheet");
});

test("Devour", async ({ page, stop }) => {
  const fodder = (name: string) => page.getByTestId("fodder").filter({ hasText: name }).first();
  await press(page, "menu", "menu-souls", "bag-creature", "sheet-devour");
  await page.getByTestId("devour-slot").waitFor();
  await stop("devour-empty");
  await tap(page, "devour-slot");
  await expect(page.getByTestId("fodder")).toHaveCount(5);
  await stop("devour-fodder");
  await page.getByRole("dialog", { name: "Devour" }).getByRole("searchbox").fill("Consumable");
  await tapOn(fodder("Mutagen"));
  await stop("devour-one");
  await tap(page, "devour-slot", "fodder-several");
  await page.getByRole("dialog", { name: "Devour" }).getByRole("searchbox").fill("Consumable");
  for (const name of ["Blood Pellet", "Essence"]) await tapOn(fodder(name));
  await stop("devour-several");
  await tap(page, "fodder-done");
  await stop("devour-heap");
  await tap(page, "devour-go");
  await page.getByRole("alertdialog").waitFor();
  await stop("devour-question");
  await tap(page, "confirm-yes");
  await page.getByTestId("devour-continue").waitFor();
  await stop("devour-meal");
});
