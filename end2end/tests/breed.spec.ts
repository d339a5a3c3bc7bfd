import { generous, pushover, rule, set, tuskers, unlocked } from "../support/codex";
import { expect, test } from "../support/test";

const quickEggs = [
  ...generous,
  ...tuskers,
  rule("soul_bag_slots", 60),
  set("breeding.csv", "*", "Minutes_Per_Egg", 0.1),
  set("pens.csv", "2", "Price", 10),
];

test.describe("with two dozen hatchlings", () => {
  test.beforeEach(async ({ page, doors }) => {
    await doors.create();
    await doors.fight(8);
    await doors.open("hatch_all");
    await page.goto("/");
    await page.getByTestId("menu").click();
    await page.getByTestId("menu-breed").click();
  });

  test.describe("and quick eggs", () => {
    test.use({ codex: { edits: [...pushover, ...unlocked, ...quickEggs] } });

    test("a chosen pair lays an egg while another window is open", async ({ page, doors }) => {
      const pen = page.getByTestId("pen-1");
      await pen.getByTestId("pen-parents").click();
      await page.getByTestId("parents-best").click();
      await expect(page.getByTestId("breeding-odds").getByRole("row")).toHaveCount(11);
      await expect(page.locator(".suitor[aria-pressed=true]")).toHaveCount(2);
      const { wallet } = await doors.account();
      await page.getByTestId("parents-breed").click();
      await expect(pen.locator("header")).toContainText("Breeding");

      await page.getByTestId("window-close").click();
      await expect(page.getByRole("status")).toContainText(/Pen 1 has laid: \w+ \w+ Egg/);
      const after = await doors.account();
      expect(Object.values(after.things).some(({ kind }) => kind.egg)).toBe(true);
      expect(after.wallet.Ichor).toBeLessThan(wallet.Ichor ?? 0);
    });

    test("holding a parent opens its sheet before the button is let go", async ({ page }) => {
      await page.getByTestId("pen-1").getByTestId("pen-best").click();
      await page.getByTestId("pen-parent").first().hover();
      await page.mouse.down();
      const sheet = page.getByRole("dialog", { name: "Parent" });
      await expect(sheet.locator("h3")).toHaveText("Tusker");
      await page.mouse.up();
      await expect(sheet).toBeVisible();
      await page.keyboard.press("Escape");
      await expect(sheet).toBeHidden();
    });

    test("a pen is bought, filled in one click, paused and emptied", async ({ page }) => {
      const pen = page.getByTestId("pen-2");
      await expect(page.getByTestId("pen-3").getByTestId("pen-buy")).toHaveAttribute(
        "data-tip",
        "Open pen 2 first.",
      );
      await pen.getByTestId("pen-buy").click();
      await page.getByTestId("confirm-yes").click();
      await pen.getByTestId("pen-best").click();
      await expect(pen.locator("header")).toContainText("Breeding");
      await pen.getByTestId("pen-switch").click();
      await expect(pen.locator("header")).toContainText("Paused");
      await pen.getByTestId("pen-take-out").first().click();
      await expect(page.getByRole("alertdialog")).toContainText("The egg under way is lost");
      await page.getByTestId("confirm-yes").click();
      await expect(pen.locator("header")).toContainText("Needs a pair");
    });
  });

  test.describe("and a thirsty pen", () => {
    const thirst = set("breeding.csv", "*", "Ichor_Per_Min", 3000);
    test.use({ codex: { edits: [...pushover, ...unlocked, ...quickEggs, thirst] } });

    test("the pen pauses when the Ichor runs out", async ({ page }) => {
      await page.getByTestId("pen-best").click();
      await expect(page.getByTestId("pen-1")).toContainText("Paused: out of Ichor");
      await expect(page.locator(".breeding-stores .amount")).toHaveText("0 Ichor");
    });
  });
});
