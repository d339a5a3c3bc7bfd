import { tap, test } from "../../support/tour";

test("the menu", async ({ page, doors, stop }) => {
  await doors.create();
  await doors.configure({ guidance: { tutorial_arrows: false } });
  await page.goto("/");
  await tap(page, "menu");
  await page.getByTestId("menu-game").waitFor();
  await stop("menu");
  await tap(page, "menu-equip");
  await page.getByTestId("eq-weapon-slot").waitFor();
  await stop("equipment");
});
