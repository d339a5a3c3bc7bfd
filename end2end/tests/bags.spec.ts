import type { Page } from "@playwright/test";
import { generous, pushover, rule, unlocked } from "../support/codex";
import { expect, test } from "../support/test";

async function openBag(page: Page, plate: "menu-inv" | "menu-souls"): Promise<void> {
  await page.goto("/");
  await page.getByTestId("menu").click();
  await page.getByTestId(plate).click();
}

const tiles = (page: Page) => page.locator(".bag-grid .bag-slot");
const toggle = (page: Page, name: string) => page.getByRole("button", { name, exact: true });

test.describe("with every system open", () => {
  test.use({ codex: { edits: [...pushover, ...generous, ...unlocked] } });
  test.beforeEach(async ({ doors }) => {
    await doors.create();
    await doors.fight(3);
  });

  test("a sweep pays what it showed, and leaves a locked piece and the other bag", async ({
    page,
    doors,
  }) => {
    const [items, eggs] = [await doors.inBag("item"), await doors.inBag("egg")];
    await openBag(page, "menu-inv");
    const kept = page.getByTestId("bag-piece").first();
    await kept.click();
    await page.keyboard.press("l");
    await expect(page.getByTestId("item-lock")).toHaveText("Unlock");

    await page.getByTestId("inv-dismantle").click();
    await toggle(page, "All filtered").click();
    await expect(page.locator('[data-state="doomed"]')).toHaveCount(items.length - 1);
    await page.getByTestId("sweep-go").click();
    const question = page.getByRole("alertdialog", { name: `Dismantle ${items.length - 1} things?` });
    const scrap = Number(/(\d+) Scrap/.exec(await question.innerText())?.[1]);
    const before = (await doors.account()).wallet.Scrap ?? 0;
    await page.getByTestId("confirm-yes").click();

    await expect(page.getByTestId("bag-stone")).toHaveCount(0);
    expect(await doors.inBag("item")).toEqual([Number(await kept.getAttribute("data-uid"))]);
    expect(await doors.inBag("egg")).toEqual(eggs);
    expect((await doors.account()).wallet.Scrap).toBe(before + scrap);
  });

  test("a double click dismantles once, and picks nothing that lay beneath", async ({ page, doors }) => {
    const items = await doors.inBag("item");
    await openBag(page, "menu-inv");
    await page.getByTestId("inv-dismantle").click();
    await tiles(page).first().dblclick();
    await expect(page.locator('[data-state="doomed"]')).toHaveCount(1);
    await page.getByTestId("sweep-go").click();
    await page.getByTestId("confirm-yes").dblclick();

    await expect(tiles(page)).toHaveCount(items.length - 1);
    await expect(page.locator("[data-state]")).toHaveCount(0);
    expect(await doors.inBag("item")).toHaveLength(items.length - 1);
  });

  test("crossing keeps each bag's filters, and drops its marks and New marks", async ({ page }) => {
    await openBag(page, "menu-inv");
    await toggle(page, "Armour").click();
    await page.getByLabel("Search").fill("cowl");
    await expect(tiles(page).first()).toHaveAccessibleName(/Cowl/);
    await expect(tiles(page).first()).toContainText("New");
    await page.getByTestId("inv-dismantle").click();
    await tiles(page).first().click();

    await page.getByTestId("inv-cross").click();
    await expect(page.getByRole("dialog", { name: "Soul bag" }).getByLabel("Search")).toHaveValue("");
    await expect(page.getByTestId("sweep-go")).toBeHidden();
    await page.getByTestId("inv-cross").click();
    await expect(page.getByLabel("Search")).toHaveValue("cowl");
    await expect(toggle(page, "Armour")).toHaveAttribute("aria-pressed", "true");
    await expect(tiles(page).first()).not.toContainText("New");
    await page.getByTestId("inv-dismantle").click();
    await expect(page.getByTestId("sweep-go")).toHaveAttribute("aria-disabled", "true");
  });

  test("a piece's sheet shows what it would change, and equips it", async ({ page, doors }) => {
    await openBag(page, "menu-inv");
    await page.getByLabel("Search").fill("cowl");
    const uid = await tiles(page).first().getAttribute("data-uid");
    await tiles(page).first().click();
    await expect(page.locator(".offer")).toContainText(/Head: empty\s*\+\d+ Defense/);
    await page.getByTestId("item-equip").click();
    await expect(page.locator(`[data-uid="${uid}"]`)).toBeHidden();
    expect((await doors.account()).things[uid ?? ""]?.place).toEqual({ worn: "head" });
  });

  test("one egg hatches with a reveal, and the rest with one summary", async ({ page, doors }) => {
    const eggs = await doors.inBag("egg");
    await openBag(page, "menu-souls");
    await page.getByTestId("bag-egg").first().click();
    await page.getByTestId("hatch-yes").dblclick();
    const hatched = page.getByRole("dialog", { name: "Hatched" });
    const name = await hatched.getByRole("heading").innerText();
    await expect(page.locator(".sheet")).toHaveCount(0);
    await page.getByTestId("hatch-continue").click();

    await expect(page.locator(".sheet h3")).toHaveText(name);
    await expect(page.locator(".sheet .radar")).toBeVisible();
    await toggle(page, "Moves").click();
    await expect(page.locator(".sheet-row em")).toHaveText(Array(4).fill(/level \d+/i));
    await toggle(page, "Soul").click();
    await expect(page.locator(".sheet-row")).toHaveCount(8);
    expect(await doors.inBag("creature")).toHaveLength(1);

    await page.getByTestId("inv-hatch-all").click();
    await expect(hatched.getByRole("heading")).toHaveText(`${eggs.length - 1} eggs hatched`);
    await expect(hatched.getByRole("listitem")).toHaveCount(eggs.length - 1);
    await page.keyboard.press("Escape");
    await expect(page.getByTestId("bag-creature")).toHaveCount(eggs.length);
  });

  test("the drop filter asks first, and then dismantles eggs as they fall", async ({ page, doors }) => {
    await openBag(page, "menu-souls");
    for (const grade of ["Worn", "Common", "Uncommon"]) {
      await page.getByLabel("Dismantle more").click();
      await expect(page.getByRole("group", { name: "Eggs" })).toContainText(grade);
    }
    await page.getByTestId("drop-apply").click();
    await page.getByTestId("confirm-yes").click();
    await expect(page.getByTestId("drop-apply")).toHaveAttribute("aria-disabled", "true");
    const eggs = await doors.inBag("egg");
    await doors.fight();
    expect(await doors.inBag("egg")).toEqual(eggs);
  });
});

test.describe("with a small inventory, on floor 1", () => {
  test.use({
    codex: { edits: [...pushover, ...generous, rule("inventory_slots", 2), rule("held_grade", "Worn")] },
  });

  test("a held drop moves in when a piece is dismantled, and sweeps are locked", async ({ page, doors }) => {
    await doors.create();
    await doors.fight();
    await openBag(page, "menu-inv");
    const held = page.locator(".bag-held .bag-slot");
    await expect(page.getByTestId("inv-room")).toContainText("2 / 2 +");
    const waiting = await held.count();
    await expect(page.getByTestId("inv-dismantle")).toHaveAttribute("data-tip", "OPENS AT FLOOR 8");
    await expect(page.getByTestId("inv-expand")).toHaveAttribute("data-tip", /too little Wraithgold/);

    await tiles(page).first().click();
    await page.getByTestId("item-dismantle").click();
    await page.getByTestId("confirm-yes").click();
    await expect(held).toHaveCount(waiting - 1);
    await expect(tiles(page)).toHaveCount(2);
  });
});

test.describe("with a long soul bag", () => {
  test.use({
    codex: {
      edits: [...pushover, ...generous, ...unlocked, rule("soul_bag_slots", 600), rule("pool_cap", 40)],
    },
  });

  test("tiles are made as it scrolls, and a sweep reaches the ones not yet made", async ({ page, doors }) => {
    await doors.create();
    await doors.fight(40);
    await doors.open("hatch_all");
    const creatures = await doors.inBag("creature");
    await openBag(page, "menu-souls");
    await expect(tiles(page)).toHaveCount(84);
    await page.getByTestId("inv-dismantle").click();
    await toggle(page, "Keep best pairs").click();
    const doomed = Number.parseInt(await page.getByTestId("sweep-total").innerText(), 10);

    await tiles(page).first().hover();
    await page.mouse.wheel(0, 5000);
    await expect(page.getByTestId("bag-creature")).toHaveCount(creatures.length);
    await expect(page.locator('[data-state="doomed"]')).toHaveCount(doomed);
    await page.getByTestId("sweep-go").click();
    await page.getByTestId("confirm-yes").click();
    await expect(page.getByTestId("bag-creature")).toHaveCount(creatures.length - doomed);
  });
});
