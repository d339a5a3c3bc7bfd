import type { Locator, Page } from "@playwright/test";
import { expect, PHONE, tap, test } from "../support/tour";

test.use({ isMobile: true });

test.beforeEach(async ({ page, doors }) => {
  await doors.create();
  await doors.configure({ guidance: { tutorial_arrows: false } });
  await page.goto("/");
});

/** Keeps a finger on a control until it has been taken for a hold. */
async function hold(page: Page, control: Locator): Promise<void> {
  await control.tap({ trial: true });
  const { x = 0, y = 0, width = 0, height = 0 } = (await control.boundingBox()) ?? {};
  const screen = await page.context().newCDPSession(page);
  const touchPoints = [{ x: x + width / 2, y: y + height / 2 }];
  await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints });
  await page.locator("[data-held]").waitFor({ state: "attached" });
  await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

test("a tap explains a figure, and a hold explains a control without pressing it", async ({
  page,
  doors,
}) => {
  await tap(page, "streak");
  await expect(page.getByRole("tooltip")).toContainText("Straight wins");

  await doors.engage();
  await hold(page, page.getByTestId("bt-move-slot").first());
  await expect(page.getByRole("tooltip")).toContainText("Strike");
  await expect(page.getByTestId("bt-target")).toHaveCount(0);
  await tap(page, "bt-move-slot");
  await expect(page.getByTestId("bt-target")).toHaveCount(3);
  await expect(page.getByRole("tooltip")).toBeHidden();
});

test("a hold names a wild creature, and starts no fight", async ({ page, doors }) => {
  await hold(page, page.getByTestId("field-mob").first());
  await expect(page.locator(".name-plate:visible")).toContainText("Rarity");
  expect((await doors.account()).fight).toBeNull();
});

test("a pinch magnifies the stage", async ({ page }) => {
  await page.getByTestId("menu").waitFor();
  const screen = await page.context().newCDPSession(page);
  const [x, y] = [PHONE.width / 2, PHONE.height / 2];
  for (let apart = 20; apart <= 200; apart += 20) {
    const touchPoints = [-apart, apart].map((offset, id) => ({ id, x: x + offset, y }));
    await screen.send("Input.dispatchTouchEvent", {
      type: apart === 20 ? "touchStart" : "touchMove",
      touchPoints,
    });
  }
  await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await expect.poll(() => page.evaluate(() => visualViewport?.scale)).toBeGreaterThan(1.5);
  expect(await page.locator("#stage").evaluate((stage) => stage.getBoundingClientRect().height)).toBeCloseTo(
    390,
    0,
  );
});

test("the stage rises to keep a field above the on-screen keyboard", async ({ page }) => {
  const showOnly = (height: number) =>
    page.evaluate((value) => {
      Object.defineProperty(visualViewport, "height", { value, configurable: true });
      visualViewport?.dispatchEvent(new Event("resize"));
    }, height);
  await tap(page, "menu", "menu-report");
  const field = page.locator(".window textarea");
  await field.tap();
  const top = async (of: Locator) => (await of.boundingBox())?.y ?? Number.NaN;
  await showOnly(60);
  await expect.poll(() => top(field)).toBeLessThan(30);
  expect(await top(field)).toBeGreaterThanOrEqual(-1);
  await showOnly(PHONE.height);
  await expect.poll(() => top(page.locator("#stage"))).toBeCloseTo(0, 0);
});
