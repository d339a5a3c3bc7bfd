// Times the thousand battles behind the odds, for parties that the bot has brought to a floor.
// It needs a release build, and `cargo xtask bench --release`.

import { loadBench } from "../support/bench";
import { expect, test } from "../support/test";

const BATTLES = 1000;
const BUDGET_MILLIS = 50;
const RUNS = 15;
/** A wild floor, a tower boss, and one of the Apex, whose fights are the longest. */
const FLOORS = [59, 60, 110];

for (const floor of FLOORS) {
  test(`the odds on floor ${floor} take under ${BUDGET_MILLIS} ms`, async ({ page, server, doors }) => {
    test.setTimeout(0);
    await page.goto(server.demoLink(floor));
    await expect(page.getByTestId("odds").first()).toContainText("to win");

    const runs = await (await loadBench(page)).evaluate(
      (bench, { account, battles, runs }) =>
        Array.from({ length: runs }, () => bench.timeForecast(account, battles)),
      { account: JSON.stringify(await doors.account()), battles: BATTLES, runs: RUNS },
    );
    const [least, median, most] = [0, RUNS >> 1, RUNS - 1].map((rank) => runs.sort((a, b) => a - b)[rank]);
    console.table({ [`ms on floor ${floor}`]: { least, median, most } });
    expect(median).toBeLessThan(BUDGET_MILLIS);
  });
}
