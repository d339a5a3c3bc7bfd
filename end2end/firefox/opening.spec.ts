import { pushover } from "../support/codex";
import { expectArrow } from "../support/lessons";
import { clickCreature, fightByHand, paintedShare, press } from "../support/stage";
import { expect, test } from "../support/test";

test.use({ codex: { edits: pushover } });

test("a new player makes a character, wins a battle and follows the first lessons", async ({ page }) => {
  await page.goto("/");
  expect(await page.evaluate(() => navigator.userAgent)).toContain("Firefox");
  await press(page, "class-warrior");
  await page.getByTestId("name-input").fill("Aldric");
  await press(page, "name-claim", "enter");
  await expectArrow(page, "first_fight_start");
  await clickCreature(page);
  await expectArrow(page, "first_fight_move");

  const hero = page.locator(".unit-figure").first();
  await expect(hero.locator("img, .part").first()).toBeVisible();
  const hide = () => hero.evaluate((figure) => figure.style.setProperty("opacity", "0"));
  expect(await paintedShare(page, hero, hide)).toBeGreaterThan(0.05);

  await fightByHand(page);
  await expect(page.getByRole("dialog", { name: "Victory" })).toContainText("Floor 1 cleared");
  await press(page, "result-continue");
  await expectArrow(page, "ascend_portal");
  await press(page, "portal-up");
  await expectArrow(page, "weapon_drop");
  await press(page, "menu", "menu-inv");
  await expect(page.getByRole("dialog", { name: "Inventory" }).getByTestId("bag-piece")).toBeVisible();
});
