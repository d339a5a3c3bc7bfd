import { pushover, rule, set } from "../support/codex";
import { closeWindows, expectArrow, follow } from "../support/lessons";
import { expect, test } from "../support/test";

test.use({
  viewport: { width: 1280, height: 720 },
  codex: {
    edits: [
      ...pushover,
      rule("pool_cap", 1),
      rule("respawn_seconds", 3600),
      set("opening.csv", "16", "Wait_Seconds", 0),
      // The lessons that come before these two stand aside.
      ...["9", "10", "11"].map((order) => set("opening.csv", order, "Lapses", 2)),
    ],
  },
});

test("an empty floor teaches the boons, and the first Incense halves its wait", async ({ page, doors }) => {
  await doors.create();
  await doors.climbTo(2);
  await doors.fight();
  await page.goto("/");
  const empty = page.locator(".field-empty");
  await expect(empty).toContainText(/stirs in (60|5\d):/);
  await expect(page.getByTestId("drought-offer")).toContainText("Incense Burner");

  await follow(page, doors, "drought_incense");
  await page.getByTestId("shop-incense").click({ force: true });
  await expect(page.getByRole("status")).toContainText("too little Wraithgold");
  await page.getByTestId("shop-incense-trial").click();
  await expect(page.getByRole("alertdialog")).toContainText("Incense Burner: 1 day, for 1 Scrap");
  await page.getByTestId("confirm-yes").click();
  await expect(page.getByTestId("shop-incense-trial")).toHaveCount(0);
  await expect(page.getByTestId("shop-balance")).toContainText("0 Scrap");
  await closeWindows(page);

  await page.reload();
  await expect(empty).toContainText(/stirs in (30|2\d):/);
  await expect(page.getByTestId("boon-incense")).toHaveText("24 h");
  await expect(page.getByTestId("boon-bait")).toHaveText("");
  await expectArrow(page, "drought_bait");
  await page.getByTestId("drought-offer").click();
  await expect(page.getByRole("region", { name: "Bait" })).toContainText("1800 s becomes 900 s");
});
