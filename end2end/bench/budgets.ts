// Measures what a new player downloads, what an idle page costs, and the engine's speed in WASM.
// It needs a release build.

import type { CDPSession } from "@playwright/test";
import { loadBench } from "../support/bench";
import { clickCreature, fightByHand } from "../support/stage";
import { expect, test } from "../support/test";

const IDLE_SECONDS = 10;

async function metric(session: CDPSession, name: string): Promise<number> {
  const { metrics } = await session.send("Performance.getMetrics");
  return metrics.find((entry) => entry.name === name)?.value ?? Number.NaN;
}

test.use({ contextOptions: { reducedMotion: "no-preference" } });

test("a first visit keeps to its budgets", async ({ page }) => {
  const session = await page.context().newCDPSession(page);
  await Promise.all([session.send("Network.enable"), session.send("Performance.enable")]);

  const urls = new Map<string, string>();
  const bytes = new Map<string, number>();
  session.on("Network.requestWillBeSent", ({ requestId, request }) => urls.set(requestId, request.url));
  session.on("Network.loadingFinished", (event) => bytes.set(event.requestId, event.encodedDataLength));
  const kilobytes = (pattern = /./): number => {
    const matching = [...bytes].filter(([id]) => pattern.test(urls.get(id) ?? ""));
    return Math.round(matching.reduce((sum, [, size]) => sum + size, 0) / 1000);
  };
  const settle = (): Promise<void> => page.waitForTimeout(2000);
  const idleScriptMillis = async (): Promise<number> => {
    await settle();
    const before = await metric(session, "ScriptDuration");
    await page.waitForTimeout(IDLE_SECONDS * 1000);
    return Number((((await metric(session, "ScriptDuration")) - before) * (1000 / IDLE_SECONDS)).toFixed(2));
  };

  await page.goto("/");
  await expect(page.getByTestId("class-warrior")).toBeVisible();
  await settle();
  const firstScreen = kilobytes();

  await page.getByTestId("class-warrior").click();
  await page.getByTestId("name-input").fill("Aldric");
  await page.getByTestId("name-claim").click();
  await page.getByTestId("enter").click();
  await clickCreature(page);
  await fightByHand(page);
  await settle();
  const firstBattle = kilobytes();

  await page.getByTestId("result-continue").click();
  const idleFloor = await idleScriptMillis();
  await page.getByTestId("menu").click();
  const behindWindow = await idleScriptMillis();

  const wasmRounds = await (await loadBench(page)).evaluate((bench) => {
    const timed = (battles: number): [number, number] => {
      const start = performance.now();
      return [bench.play(battles).rounds, performance.now() - start];
    };
    // The empty run's time is that of loading the codex.
    const [[, overhead], [rounds, millis]] = [timed(0), timed(20_000)];
    return Math.round((rounds * 1000) / (millis - overhead));
  });

  const figures: Record<string, { measured: number; budget?: number }> = {
    "KB to the first screen": { measured: firstScreen, budget: 1000 },
    "KB to the end of the first battle": { measured: firstBattle, budget: 2500 },
    "KB of WASM": { measured: kilobytes(/\/game-\w+\.wasm$/), budget: 1000 },
    "KB of WASM in later parts": { measured: kilobytes(/\/(split|chunk)_[\w-]+\.wasm$/) },
    "ms of script a second, idle floor": { measured: idleFloor },
    "ms of script a second, behind a window": { measured: behindWindow },
    "rounds a second in WASM": { measured: wasmRounds },
  };
  console.table(figures);
  for (const [name, { measured, budget }] of Object.entries(figures)) {
    if (budget) expect.soft(measured, name).toBeLessThanOrEqual(budget);
  }
});
