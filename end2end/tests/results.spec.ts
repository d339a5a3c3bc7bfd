import { pushover, set, tuskers } from "../support/codex";
import { eventLog } from "../support/logs";
import { clickCreature, giveOrders, overlap, press, roundShown } from "../support/stage";
import { expect, test } from "../support/test";

test.use({ codex: { edits: pushover } });

test.beforeEach(({ doors }) => doors.create());

test("forfeiting to a boss says that the key was spent: before, after and in the log", async ({
  page,
  doors,
}) => {
  await doors.climbTo(10);
  await page.goto("/");
  await press(page, "boss-challenge", "bt-forfeit");
  const cost = "The key was spent. Nothing else is lost.";
  await expect(page.getByRole("alertdialog")).toContainText(cost);
  await page.getByTestId("confirm-yes").click();
  await expect(page.getByRole("dialog", { name: "Defeat" })).toContainText(cost);
  await page.getByTestId("result-continue").click();
  expect(await eventLog(page)).toEqual([
    "Gave up Grasslands Key.",
    expect.stringContaining("Entered battle 10"),
    `Forfeited battle 10. ${cost}`,
  ]);
});

for (const [moment, isAnswered] of [
  ["before its answer arrives", false],
  ["while it is being shown", true],
] as const) {
  test.describe(() => {
    test.use({ expectedErrors: /api\/round/ });

    test(`after a reload in the winning round, ${moment}, the spoils are shown and logged once`, async ({
      page,
      doors,
    }) => {
      await doors.climbTo(2);
      await doors.engage();
      await page.goto("/");
      await giveOrders(page);
      const played = new Promise((done) =>
        page.route(
          "**/api/round",
          async (route) => {
            const response = await route.fetch();
            if (isAnswered) await route.fulfill({ response });
            done((await response.json()).report.round.conclusion);
          },
          { times: 1 },
        ),
      );
      await page.getByTestId("bt-lock-in").click();
      expect(await played).toHaveProperty("victory");
      if (isAnswered) await page.locator(".battle-caption").waitFor();
      await page.reload();

      await expect(page.getByRole("dialog", { name: "Victory" })).toContainText(/1 Scrap.*Cowl/);
      await page.getByTestId("result-continue").click();
      await page.reload();
      const log = await eventLog(page);
      for (const line of [/^Won battle 2/, /^Was given 1 Scrap/, /^Acquired Cowl/])
        expect(log.filter((logged) => line.test(logged))).toHaveLength(1);
    });
  });
}

test.describe("with a Strike of two hits and a long-named curse", () => {
  const effect = "hits 2; foe Mothervenomous: poison 1% for 3";
  const strike = ["S1", "S2", "S3"].map((stage) =>
    set("moves.csv", "M-CLASS-STRIKE", `Effect_${stage}`, effect),
  );
  test.use({
    codex: { edits: [...tuskers, ...strike, set("wild_quality_weights.csv", "*", "HP_Factor", 5)] },
  });

  test("the total says how many hits made it, the chip is whole, and no tip covers a plate", async ({
    page,
  }) => {
    await page.goto("/");
    await clickCreature(page);
    await page.getByTestId("bt-move-slot").hover();
    await page.getByRole("tooltip").waitFor();
    for (const plate of await page.locator(".unit-plate").all())
      expect(await overlap(page.getByRole("tooltip"), plate)).toBe(false);

    // The others strike another foe, since a unit shows only its latest floats.
    await press(page, "bt-move-slot");
    await page.getByTestId("bt-target").last().click();
    await giveOrders(page);
    await page.getByTestId("bt-lock-in").click();
    await roundShown(page, 1);
    const name = page.locator(".unit.away .chip > span");
    await expect(name).toHaveText("Mothervenomous");
    expect(await name.evaluate((span) => span.scrollWidth - span.clientWidth)).toBe(0);
    await expect(page.locator(".float-hit").filter({ hasText: /^\d+IN 2 HITS$/ })).not.toHaveCount(0);
  });
});
