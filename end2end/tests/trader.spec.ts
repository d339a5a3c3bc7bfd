import { generous, pushover, rule, set, tuskers, unlocked } from "../support/codex";
import { press } from "../support/stage";
import { expect, test } from "../support/test";

test.use({
  codex: {
    edits: [
      ...pushover,
      ...unlocked,
      // Whatever the week, the player holds something that he takes, and enough for a pen.
      ...generous,
      set("pens.csv", "2", "Price", 1),
    ],
  },
});

test("the shop sells a pen, and the trader pays what his sliders showed", async ({ page, doors }) => {
  await doors.create();
  await doors.configure({ guidance: { tutorial_arrows: false } });
  await doors.open("drop_filter", { gear: "Void", stones: "Void", eggs: "Void" });
  await doors.fight(8);
  await page.goto("/");
  await press(page, "menu", "menu-shop", "shop-pen", "confirm-yes");
  await expect(page.getByTestId("shop-pen")).toContainText("Pen 3");

  const before = (await doors.account()).wallet;
  await page.getByTestId("shop-trader-tab").click();
  await expect(page.getByRole("slider")).toHaveCount(4);
  const payout = (await page.getByText(/This week he pays in/).textContent())?.split(" ").pop() ?? "";
  const given = payout === "Ichor" ? "Scrap" : "Ichor";
  await page.getByLabel(`${given} to offer`).press("End");
  const units = Number((await page.getByTestId("trade-total").innerText()).replace(/\D/g, ""));
  expect(units).toBeGreaterThan(0);

  await page.getByTestId("trade").click();
  await expect(page.getByRole("alertdialog")).toContainText(`${units} ${payout}`);
  await page.getByTestId("confirm-yes").click();
  await expect(page.getByTestId("trade")).toHaveAttribute("data-tip", /trade again in/);
  const after = (await doors.account()).wallet;
  expect(after[payout]).toBe((before[payout] ?? 0) + units);
  expect(after[given]).toBeLessThan(before[given] ?? 0);
});

test.describe("with a pen running", () => {
  const pen = [
    set("breeding.csv", "*", "Ichor_Per_Min", 600),
    rule("ichor_base", 5000),
    rule("pen_gap_seconds", 4),
  ];
  test.use({ codex: { edits: [...pushover, ...unlocked, ...generous, ...tuskers, ...pen] } });

  test("an offer of all that is held still trades once the pen has drained some", async ({ page, doors }) => {
    await doors.create();
    await doors.open("drop_filter", { gear: "Void", stones: "Void" });
    await doors.fight(8);
    await doors.open("hatch_all");
    await page.goto("/");
    await press(page, "menu", "menu-breed", "pen-best");
    await expect(page.getByTestId("pen-1")).toContainText("Breeding");
    await press(page, "window-close", "menu", "menu-shop", "shop-trader-tab");
    // In the week in which he pays in Ichor he takes none, so Scrap is offered as well.
    for (const slider of await page.getByRole("slider", { name: /^(Ichor|Scrap)/ }).all())
      await slider.press("End");

    const drained = async () => (await page.waitForResponse("**/api/tend")).finished();
    await drained();
    await page.getByTestId("trade").click();
    await drained();
    await page.getByTestId("confirm-yes").click();
    await expect(page.locator(".notice")).toHaveText(/^Traded .* for /);
  });
});
