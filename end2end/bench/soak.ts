// Leaves autoplay running, and watches the page for growth. `BATTLES` sets how long, and `HASTE` how
// many times faster the page's timers run.

import type { CDPSession, Page } from "@playwright/test";
import { hasty, pushover, rule, unlocked } from "../support/codex";
import { doubleSpeed } from "../support/settings";
import { expect, test } from "../support/test";

const BATTLES = Number(process.env.BATTLES ?? 1000);
const HASTE = Number(process.env.HASTE ?? 8);
const SAMPLES = 10;
/** The bags and the floor take this many samples to fill. The event log goes on filling after them. */
const WARM_UP = 3;
const ALLOWED_GROWTH = 1.1;

const shippedDrops = rule("drop_scale", 1);
test.use({
  codex: { edits: [...pushover, ...hasty, ...unlocked, shippedDrops, rule("respawn_seconds", 1)] },
});

/** Every event of a battle is still drawn, but the pauses between them are shorter. */
async function hasten(page: Page): Promise<void> {
  await page.addInitScript((haste) => {
    const wait = window.setTimeout;
    const setTimeout = (wake: () => void, millis = 0): number => wait(wake, millis / haste);
    Object.assign(window, { setTimeout });
  }, HASTE);
}

/** Switches autoplay off at the moment when the floor next comes back. */
async function comeToRest(page: Page): Promise<void> {
  await page.evaluate(
    () =>
      new Promise<void>((resolve) => {
        let hasLeft = false;
        const watcher = new MutationObserver(() => {
          const isOnFloor = document.querySelector(".floor") !== null;
          hasLeft ||= !isOnFloor;
          if (!(hasLeft && isOnFloor)) return;
          watcher.disconnect();
          window.dispatchEvent(new KeyboardEvent("keydown", { key: "a" }));
          resolve();
        });
        watcher.observe(document.body, { childList: true, subtree: true });
      }),
  );
  await expect(page.getByTestId("field-mob")).toHaveCount(10);
  await expect(page.getByTestId("odds")).toContainText("to win");
}

/** Measures the floor at rest, after a garbage collection. */
async function measure(page: Page, devtools: CDPSession) {
  await devtools.send("HeapProfiler.collectGarbage");
  const { nodes, jsEventListeners } = await devtools.send("Memory.getDOMCounters");
  const { usedSize } = await devtools.send("Runtime.getHeapUsage");
  const wasmBytes = await page.evaluate(async () => {
    // The module is already running, so this answers its exports and starts nothing.
    const game = await import(document.querySelector<HTMLLinkElement>("link[rel=modulepreload]")?.href ?? "");
    return (await game.default()).memory.buffer.byteLength as number;
  });
  return {
    nodes,
    listeners: jsEventListeners,
    wasmKiB: wasmBytes / 1024,
    jsKiB: Math.round(usedSize / 1024),
  };
}

test(`${BATTLES} autoplay battles leave the page flat`, async ({ page, doors }) => {
  test.setTimeout(0);
  await doors.create();
  await doors.open("settings", doubleSpeed({ auto_advance: false }));
  await hasten(page);
  await page.goto("/");
  await page.getByTestId("autoplay").waitFor();
  const devtools = await page.context().newCDPSession(page);
  const began = Date.now();
  const wins = async () => (await doors.account()).climb.floor_streak;

  const rows = [];
  for (let sample = 1; sample <= SAMPLES; sample++) {
    await page.keyboard.press("a");
    const goal = (BATTLES * sample) / SAMPLES;
    await expect.poll(wins, { timeout: 0, intervals: [500] }).toBeGreaterThanOrEqual(goal);
    await comeToRest(page);
    rows.push({
      battles: await wins(),
      seconds: Math.round((Date.now() - began) / 1000),
      ...(await measure(page, devtools)),
    });
  }
  console.table(rows);

  const [settled, last] = [rows[WARM_UP - 1], rows.at(-1)];
  for (const figure of ["nodes", "listeners", "wasmKiB"] as const) {
    expect(last?.[figure], figure).toBeLessThanOrEqual((settled?.[figure] ?? 0) * ALLOWED_GROWTH);
  }
});
