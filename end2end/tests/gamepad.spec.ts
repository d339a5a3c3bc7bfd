import { unlocked } from "../support/codex";
import { pick, plugInGamepad, push, steerTo, wake } from "../support/gamepad";
import { roundShown } from "../support/stage";
import { expect, test } from "../support/test";

test.use({ codex: { edits: unlocked } });

test.beforeEach(async ({ page, doors }) => {
  await plugInGamepad(page);
  await doors.create();
  await doors.configure({ guidance: { tutorial_arrows: false }, play: { double_speed: true } });
});

test("tabs, pages, sliders, options and long lists are worked by gamepad", async ({ page }) => {
  await page.goto("/");
  await wake(page);
  await expect(page.locator("#pad-hints")).toContainText("StartMenu");
  await push(page, "Start");
  await pick(page, page.getByTestId("menu-settings"));
  const volume = page.getByLabel("Master volume");
  await expect(volume).toBeVisible();
  await push(page, "Right");
  await steerTo(page, volume);
  const before = Number(await volume.inputValue());
  await push(page, "Left");
  await expect(page.getByRole("group", { name: "Master" }).locator("output")).toHaveText(`${before - 5}`);
  await push(page, "RB");
  await expect(page.locator(".settings-section h3")).toHaveText("Display");

  await push(page, "B", "Start");
  await pick(page, page.getByTestId("menu-codex"));
  await expect(page.locator("#pad-hints")).toContainText("RBPage");
  await push(page, "RB");
  await expect(page.locator(".pager span")).toHaveText(/^2 \//);
  await pick(page, page.getByLabel("Any state"));
  await expect(page.getByLabel("Any state")).toHaveValue("0");

  await push(page, "B", "Start");
  await pick(page, page.getByTestId("menu-trophies"));
  const shelves = page.locator(".trophy-shelves");
  await expect(shelves).toBeVisible();
  await page.evaluate(() => window.pad.axes.fill(1, 3));
  await expect.poll(() => shelves.evaluate((list) => list.scrollTop)).toBeGreaterThan(0);
});

test("a battle's buttons open a sheet, take back, lock in and switch autoplay on", async ({
  page,
  doors,
}) => {
  await doors.engage();
  await page.goto("/");
  await expect(page.getByTestId("bt-move-slot").first()).toBeFocused();
  await expect(async () => {
    await push(page, "B");
    expect(await page.locator("#pad-hints").innerText({ timeout: 100 })).toContain("Lock in");
  }).toPass();
  await push(page, "A");
  await expect(page.getByTestId("bt-target").first()).toBeFocused();
  await push(page, "Y");
  await expect(page.getByRole("dialog")).toContainText("Tactics");
  await push(page, "B", "B");
  await expect(page.getByTestId("bt-target")).toHaveCount(0);

  while (await page.getByTestId("bt-lock-in").isDisabled()) await push(page, "A");
  await push(page, "RT");
  if (await roundShown(page, 1)) await push(page, "B");
  await expect(page.locator(".result")).toBeHidden();
  await push(page, "X");
  await expect(page.getByTestId("autoplay")).toHaveAttribute("aria-pressed", "true");
});
