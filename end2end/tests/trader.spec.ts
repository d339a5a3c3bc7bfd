import { pushover, set, unlocked } from "../support/codex";
import { expect, test } from "../support/test";

test.use({
  codex: {
    edits: [
      ...pushover,
      ...unlocked,
      // Whatever the week, the player holds something that he takes, and enough for a pen.
      set("rules.csv", "drop_scale", "Value", 10),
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
  for (const anchor of ["menu", "menu-shop", "shop-pen", "confirm-yes"])
    await page.getByTestId(anchor).click();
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
