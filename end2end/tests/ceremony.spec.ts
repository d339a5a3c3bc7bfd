import type { Page } from "@playwright/test";
import { hasty, pushover, set } from "../support/codex";
import type { Doors } from "../support/doors";
import { giveOrders, paintedShare, press } from "../support/stage";
import { expect, test } from "../support/test";

test.use({ codex: { edits: [...pushover, ...hasty, set("bosses.csv", "*", "Active_HP_Factor", 0.001)] } });

async function enterDen(page: Page, doors: Doors): Promise<void> {
  await doors.create();
  await doors.configure({ guidance: { tutorial_arrows: false } });
  await doors.climbTo(10);
  const presentation = page.waitForResponse(/split_presentation/);
  await page.goto("/");
  await (await presentation).finished();
  await page.waitForLoadState("networkidle");
}

test("a boss arrives, falls and opens the next zone, and each can be skipped", async ({ page, doors }) => {
  await enterDen(page, doors);
  await page.getByTestId("boss-challenge").dblclick();
  const entrance = page.getByTestId("ceremony-entrance");
  await expect(entrance).toContainText(/Hrodgar.*the Antlered King.*Kneel with the rest of the herd/);
  await page.keyboard.press("1");
  await expect(entrance).toBeHidden();
  await expect(page.getByTestId("bt-target")).toHaveCount(0);

  await giveOrders(page);
  await press(page, "bt-lock-in");
  await expect(page.getByTestId("ceremony-fall")).toContainText(/has fallen.*The antlers/);
  await page.getByTestId("ceremony-skip").dblclick();
  await expect(page.locator(".result.hoard")).toContainText("The hoard");
  const changed = await paintedShare(page, page.locator("#stage"), async () => {
    await press(page, "result-continue");
    await expect(page.getByTestId("ceremony-zone")).toContainText("Tidal Shallows");
  });
  expect(changed).toBeGreaterThan(0.4);
  await expect(page.getByTestId("portal-up")).toBeVisible();
});

test("autoplay waits for no ceremony", async ({ page, doors }) => {
  await enterDen(page, doors);
  const seen = await page.evaluateHandle(() => {
    const seen = new Set<string>();
    new MutationObserver(() => {
      for (const name of ["ceremony", "battle-speech", "hoard"])
        if (document.querySelector(`.${name}`)) seen.add(name);
    }).observe(document.body, { childList: true, subtree: true });
    return seen;
  });
  await page.locator(".autochallenge").click();
  await expect.poll(() => seen.evaluate((seen) => [...seen])).toContain("hoard");
  expect(await seen.evaluate((seen) => [...seen])).toEqual(["battle-speech", "hoard"]);
});

test("without its presentation a boss is still fought and paid", async ({ page, doors }) => {
  await page.route("/presentation.json", (route) => route.fulfill({ json: {} }));
  await enterDen(page, doors);
  await press(page, "boss-challenge");
  await giveOrders(page);
  await press(page, "bt-lock-in", "result-continue");
  await expect(page.getByTestId("portal-up")).not.toHaveAttribute("aria-disabled");
});
