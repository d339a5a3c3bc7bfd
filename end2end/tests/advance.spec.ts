import { generous, killXp, pushover, unlocked } from "../support/codex";
import type { Doors } from "../support/doors";
import { clickCreature, fightByHand, overlap, paintedShare, press } from "../support/stage";
import { expect, test } from "../support/test";

/** One win takes the class and both creatures past their first advancement, and short of their second. */
const richKills = killXp(30_000);
test.use({ codex: { edits: [...pushover, ...richKills] } });

test("a victory shows its moves, and the marker plays the party and then the class", async ({
  page,
  doors,
}) => {
  await doors.create();
  await page.goto("/");
  await clickCreature(page);
  await fightByHand(page);
  await expect(page.getByRole("status")).toHaveText(/^▲ LEVEL UP · CLASS LV \d+$/);
  await expect(page.getByTestId("move-gains")).toContainText("Move learned");
  await expect(page.getByTestId("move-gains")).not.toContainText("Move upgraded");
  await page.getByTestId("result-continue").click();

  const marker = page.getByTestId("ready-to-advance");
  const scene = page.getByRole("dialog", { name: "Advancement" });
  await expect(marker).toHaveText("READY TO ADVANCE ×3");
  await page.keyboard.press("e");
  await expect(page.getByRole("dialog", { name: "Equipment" }).getByTestId("advance")).toHaveCount(1);
  await press(page, "eq-party-first");
  await expect(page.getByTestId("sheet-waiting")).toContainText("Rooting TuskPower 50 → 65");
  await page.keyboard.press("Escape");
  await page.keyboard.press("e");
  await marker.click();
  await expect(scene.getByRole("heading")).toHaveText("Bramblehog");
  await expect(scene.getByRole("listitem").first()).toHaveText("NowRooting TuskPower 50 → 65.");
  const figure = scene.locator(".advance-new");
  await expect(figure).toHaveAttribute("src", /DFMC-002\.webp/);
  await expect(figure).toHaveJSProperty("naturalWidth", 512);
  const hide = () => figure.evaluate((image) => image.remove());
  expect(await paintedShare(page, figure, hide)).toBeGreaterThan(0.1);
  await page.getByTestId("advance-continue").click();

  for (const name of [/./, "Knight"]) {
    await marker.click();
    await scene.click({ position: { x: 20, y: 20 } });
    await expect(scene.getByRole("heading")).toHaveText(name);
    await page.getByTestId("advance-continue").click();
  }
  await expect(marker).toBeHidden();
  await page.reload();
  await expect(page.locator(".hud-hero")).toContainText("Knight");
  await expect(marker).toBeHidden();
});

/** Takes the party as far as it has earned, which leaves a soul or the class next in turn. */
async function advanceParty(doors: Doors): Promise<void> {
  for (const { uid, place } of Object.values((await doors.account()).things)) {
    if (typeof place === "object" && "party" in place)
      await doors.open("advance", { creature: uid, stage: 2 });
  }
}

test("an arrow clicked in battle goes at once, and plays when the battle is over", async ({
  page,
  doors,
}) => {
  await doors.create();
  await doors.fight();
  await advanceParty(doors);
  await doors.engage();
  await page.goto("/");
  await page.getByTestId("menu").click();
  await page.getByTestId("menu-souls").click();
  const arrow = page.getByTestId("bag-class").getByTestId("advance");
  await arrow.click();
  await expect(page.getByRole("status")).toContainText("ADVANCEMENT WILL PLAY AFTER THE BATTLE");
  await expect(arrow).toBeHidden();
  await page.getByTestId("window-close").click();

  const scene = page.getByRole("dialog", { name: "Advancement" });
  await fightByHand(page);
  await expect(scene).toBeHidden();
  await page.getByTestId("result-continue").click();
  await expect(scene.getByRole("heading")).toHaveText("Knight");
  await expect(scene.locator(".move-card")).toHaveCount(2);
});

test("the middle of a ready tile opens it, and no arrow or marker lies over anything else", async ({
  page,
  doors,
}) => {
  await doors.create();
  await doors.fight();
  await page.goto("/");
  const marker = page.getByTestId("ready-to-advance");
  for (const boon of ["boon-incense", "boon-bait"])
    expect(await overlap(marker, page.getByTestId(boon))).toBe(false);

  await press(page, "menu", "menu-equip", "eq-party-first");
  await page.getByRole("dialog", { name: "Party" }).waitFor();
  const arrow = page.locator(".eq-card").getByTestId("advance").first();
  const hide = () => arrow.evaluate((element) => element.style.setProperty("visibility", "hidden"));
  expect(await paintedShare(page, arrow, hide)).toBe(0);

  await advanceParty(doors);
  await page.reload();
  await press(page, "menu", "menu-souls");
  await expect(page.getByTestId("bag-class").getByTestId("advance")).toBeEnabled();
  await page.getByTestId("bag-class").click();
  await expect(page.locator(".sheet h3")).toHaveText("Warrior");
  expect((await doors.account()).hero).toMatchObject({ classes: { warrior: { stage: 1 } } });
});

test.describe("a soul on the weapon", () => {
  test.use({ codex: { edits: [...pushover, ...richKills, ...unlocked, ...generous] } });

  test("shows the hero's move, old beside new, when it advances", async ({ page, doors }) => {
    await doors.create();
    await doors.fight();
    await doors.open("hatch_all");
    const spare = Object.values((await doors.account()).things).find(
      ({ place, kind }) => place === "bag" && kind.creature,
    );
    await doors.open("attach_soul", { slot: "main_hand", creature: spare?.uid });
    await page.goto("/");
    // Two wins take any line past its first advancement.
    for (let wins = 0; wins < 2; wins++) {
      await clickCreature(page);
      await fightByHand(page);
      await page.getByTestId("result-continue").click();
    }
    await advanceParty(doors);
    await page.reload();
    await page.getByTestId("menu").click();
    await page.getByTestId("menu-equip").click();
    await page.locator(".eq-soul").getByTestId("advance").dblclick();
    const names = page.getByRole("dialog", { name: "Advancement" }).locator(".move-card b");
    await expect(names).toHaveCount(2);
    expect(new Set(await names.allTextContents()).size).toBe(2);
    await expect(page.getByRole("dialog", { name: "Main hand" })).toBeHidden();
  });
});
