import { Doors } from "../support/doors";
import { clickCreature, fightByHand, hoverCreature, paintedShare } from "../support/stage";
import { expect, test } from "../support/test";

for (const viewport of [
  { width: 1920, height: 1080 },
  { width: 844, height: 390 },
]) {
  test.describe(`at ${viewport.width}x${viewport.height}`, () => {
    test.use({ viewport, contextOptions: { reducedMotion: "no-preference" } });

    test("a new player makes a character and clears floor 1", async ({ page }) => {
      await page.goto("/");
      await expect(page.getByTestId("creation-footer")).toBeInViewport({ ratio: 1 });
      await expect(page.getByTestId("class-warrior").locator(".radar")).toHaveText("ATKDEFSPD");
      await page.getByTestId("class-warrior").click();
      await page.getByTestId("name-input").fill("Aldric");
      await expect(page.getByLabel("Gender sealed")).toHaveCount(2);
      await page.getByTestId("name-claim").click();
      await expect(page.getByText(/^(fe)?male$/)).toHaveCount(2);
      await expect(page.getByText("Rolled by the tower")).toBeVisible();
      await page.getByTestId("enter").click();

      const stage = await page.locator("#stage").boundingBox();
      expect(stage?.height).toBeCloseTo(viewport.height, 0);
      expect(stage?.width).toBeCloseTo((viewport.height * 16) / 9, 0);
      await expect(page.getByTestId("field-mob")).toHaveCount(10);
      await expect(page.getByTestId("portal-up")).toContainText("1 win to go");

      // Floor 1 can be lost, though seldom.
      while (await page.getByTestId("portal-up").getAttribute("aria-disabled")) {
        await clickCreature(page);
        await fightByHand(page);
        if (await page.getByRole("dialog", { name: "Victory" }).isVisible()) {
          await expect(page.getByText("Floor 1 cleared")).toBeVisible();
          await expect(page.getByText("First-win bonus")).toHaveCount(2);
        }
        await page.getByTestId("result-continue").click();
      }
      await page.getByTestId("portal-up").click();
      await expect(page.locator(".hud-floor")).toContainText("Floor 2");
      await expect(page.locator(".veil")).toBeHidden();

      const ichor = await page.getByTestId("purse-ichor").innerText();
      expect(Number.parseInt(ichor, 10)).toBeGreaterThan(0);
      await page.reload();
      await expect(page.locator(".hud-floor")).toContainText("Floor 2");
      await expect(page.getByTestId("purse-ichor")).toHaveText(ichor, { useInnerText: true });
    });
  });
}

test("a hovered creature is painted, with its name plate", async ({ page, doors }) => {
  await doors.create();
  await page.goto("/");
  const creature = await hoverCreature(page);
  await expect(creature.locator(".name-plate")).toContainText(/Lv \d.* line · Stage 1/);
  const figure = creature.locator(".puppet");
  await expect(figure.locator(".joint").first()).toBeAttached();
  await page.waitForLoadState("networkidle");
  const hide = () => figure.evaluate((puppet) => puppet.style.setProperty("visibility", "hidden"));
  expect(await paintedShare(page, figure, hide)).toBeGreaterThan(0.03);
});

test.describe("names", () => {
  test.use({ expectedErrors: /422.*api\/create/ });

  test("a bad or taken name is refused in words, and another can be tried", async ({
    page,
    request,
    server,
  }) => {
    await new Doors(request, server.url).create("mage", "Aldric");
    await page.goto("/");
    await page.getByTestId("class-archer").click();
    for (const [name, words] of [
      ["<b>x</b>", "A name may use"],
      ["ALDRIC", "That name is taken."],
    ] as const) {
      await page.getByTestId("name-input").fill(name);
      await page.keyboard.press("Enter");
      await expect(page.getByText(words)).toBeVisible();
    }
    await page.getByTestId("name-input").fill("Brenna");
    await page.keyboard.press("Enter");
    await expect(page.getByTestId("enter")).toBeVisible();
    await page.keyboard.press("Enter");
    await expect(page.locator(".hud-party")).toContainText("Brenna");
  });
});
