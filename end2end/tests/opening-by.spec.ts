import type { Page } from "@playwright/test";
import { pushover, set } from "../support/codex";
import type { Doors } from "../support/doors";
import { pick, plugInGamepad, push, wake } from "../support/gamepad";
import { enter, FRENCH, strike, useLayout } from "../support/keyboards";
import { follow, type Press } from "../support/lessons";
import { paintedShare } from "../support/stage";
import { expect, test } from "../support/test";
import { tapOn } from "../support/tour";

/** How a player with one device does each thing. */
type Hands = { press: Press; close: () => Promise<void>; giveOrder?: () => Promise<void> };

// A fight is over in a round, so floor 1 takes two for the whole of its chain to be seen.
test.use({ codex: { edits: [...pushover, set("floors.csv", "1", "Wins_To_Clear", 2)] } });

async function fight(page: Page, { press, giveOrder }: Hands): Promise<void> {
  const result = page.getByTestId("result-continue");
  const next = page.locator(".commands:not([inert]) [data-next], [data-anchor=bt-target][data-next]").first();
  for (await expect(result.or(next)).toBeVisible(); !(await result.isVisible()); ) {
    const isLast = (await next.getAttribute("data-anchor")) === "bt-lock-in";
    await (giveOrder && !isLast ? giveOrder() : press(next));
    if (isLast) await expect(page.locator(".commands[inert], .result").first()).toBeAttached();
    await expect(result.or(next)).toBeVisible();
  }
  await press(result);
}

/** From the first floor to autoplay, through every lesson on the way. */
async function playOpening(page: Page, doors: Doors, hands: Hands): Promise<void> {
  const { press, close } = hands;
  const learn = async (lesson: string) => {
    await follow(page, doors, lesson, press);
    for (let open = await page.getByRole("dialog").count(); open > 0; open--) {
      await close();
      await expect(page.getByRole("dialog")).toHaveCount(open - 1);
    }
  };
  for (const beat of ["start", "move", "target", "lock"])
    await follow(page, doors, `first_fight_${beat}`, press);
  await fight(page, hands);
  await press(page.getByTestId("field-mob").first());
  await follow(page, doors, "first_fight_order", press);
  await fight(page, hands);
  for (const lesson of ["ascend_portal", "weapon_drop", "class_soul"]) await learn(lesson);

  for (const [index, lesson] of [
    "materials_drop",
    "gem_drop",
    "single_hatch",
    "single_dismantle",
  ].entries()) {
    await doors.climbTo(index + 3);
    await page.reload();
    if (await page.evaluate(() => "pad" in window)) await wake(page);
    await learn(lesson);
  }
  await follow(page, doors, "autoplay", press);
  await expect.poll(async () => (await doors.account()).climb.open).toBeGreaterThan(6);
}

test.describe("on a phone", () => {
  test.use({ viewport: { width: 844, height: 390 }, hasTouch: true, isMobile: true });

  test("the opening is played by touch", async ({ page, doors }) => {
    const press: Press = tapOn;
    await page.goto("/");
    await press(page.getByTestId("class-archer"));
    await page.keyboard.insertText("Aldric");
    for (const anchor of ["name-claim", "enter"]) await press(page.getByTestId(anchor));
    const ways = page.locator(":is([data-anchor=window-close], [data-anchor=hatch-continue]):not([inert] *)");
    await playOpening(page, doors, { press, close: () => press(ways.last()) });
  });
});

test("the opening is played by the keys of a French keyboard", async ({ page, doors }) => {
  const press: Press = (control) => enter(page, control);
  await useLayout(page, FRENCH);
  await page.goto("/");
  await press(page.getByTestId("class-mage"));
  await expect(page.getByTestId("name-input")).toBeFocused();
  await page.keyboard.insertText("Aldric");
  await page.keyboard.press("Enter");
  await press(page.getByTestId("enter"));

  const giveOrder = async () => {
    const isAiming = await page.getByTestId("bt-target").first().isVisible();
    const legend = isAiming ? "&" : await page.locator(".move[data-next] kbd").first().innerText();
    const code = Object.keys(FRENCH).find((place) => FRENCH[place] === legend.toLowerCase());
    await strike(page, FRENCH, code ?? `no key has ${legend}`);
  };
  await playOpening(page, doors, { press, giveOrder, close: () => page.keyboard.press("Escape") });
});

test.describe("on a Steam Deck's screen", () => {
  test.use({ viewport: { width: 1280, height: 800 } });

  test("the opening is played by gamepad", async ({ page, doors }) => {
    const press: Press = (control) => pick(page, control);
    await plugInGamepad(page);
    await page.goto("/");
    await wake(page);
    const card = page.getByTestId("class-mage");
    expect(await paintedShare(page, card, () => push(page, "Right"))).toBeGreaterThan(0.01);
    await press(card);
    await expect(page.locator("#pad-hints")).toContainText("AType");
    await push(page, "A");
    for (const letter of "asha") await press(page.getByTestId(`letter-${letter}`));
    await push(page, "X", "B");
    await expect(page.getByTestId("name-input")).toHaveValue("Ash");
    for (const anchor of ["name-claim", "enter"]) await press(page.getByTestId(anchor));
    await playOpening(page, doors, { press, close: () => push(page, "B") });
  });
});
