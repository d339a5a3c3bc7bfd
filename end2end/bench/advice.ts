// Times Advice for parties that the bot has brought to a den, and watches the page's own thread meanwhile.
// It needs a release build.

import { expect, test } from "../support/test";

const FIRST_PLAN_BUDGET_MILLIS = 2000;
/** Two frames at 60 a second. A longer gap between two ticks of the page's thread drops one. */
const LONGEST_TASK_MILLIS = 33;
const RUNS = 5;

type Run = { first: number; last: number; stall: number };

/** Presses Advice, and measures from the press. */
function measure(): Promise<Run> {
  const shows = (selector: string) => document.querySelector(selector) !== null;
  const began = performance.now();
  const run = { first: 0, last: 0, stall: 0 };
  document.querySelector<HTMLElement>("[data-anchor=den-advice]")?.click();
  return new Promise((resolve) => {
    let ticked = began;
    const timer = setInterval(() => {
      const now = performance.now();
      run.stall = Math.max(run.stall, now - ticked);
      ticked = now;
      if (!run.first && shows("[data-anchor=advice-step]")) run.first = now - began;
      if (shows("[data-anchor=advice-status]:not(.searching)")) {
        clearInterval(timer);
        resolve({ ...run, last: now - began });
      }
    }, 4);
  });
}

for (const floor of [20, 60, 100]) {
  test(`Advice on floor ${floor} shows a first plan in time`, async ({ page, server }) => {
    test.setTimeout(0);
    await page.goto(server.demoLink(floor));
    const runs: Run[] = [];
    while (runs.length < RUNS) {
      await page.reload();
      await expect(page.getByTestId("odds")).toContainText("to win");
      runs.push(await page.evaluate(measure));
    }
    const median = (figure: keyof Run) =>
      Math.round(runs.map((run) => run[figure]).sort((a, b) => a - b)[RUNS >> 1] ?? 0);
    const figures = {
      "ms to a first plan": median("first"),
      "ms to the end": median("last"),
      "longest stall": median("stall"),
    };
    console.table({
      [`floor ${floor}`]: { ...figures, plan: await page.getByTestId("advice-chance").textContent() },
    });
    expect.soft(median("first")).toBeLessThan(FIRST_PLAN_BUDGET_MILLIS);
    expect.soft(median("stall")).toBeLessThan(LONGEST_TASK_MILLIS);
  });
}
