import { execFileSync } from "node:child_process";
import { loadBench } from "../support/bench";
import { SHIPPED_CODEX } from "../support/codex";
import { BINARY } from "../support/server";
import { expect, test } from "../support/test";

test("1,000 battles end the same natively and in the browser's WASM", async ({ page }) => {
  const flags = ["sim", "bench", "--battles", "1000", "--json", "--codex", SHIPPED_CODEX];
  const native = JSON.parse(execFileSync(BINARY, flags, { encoding: "utf8" }));

  await page.goto("/");
  await expect(page.getByTestId("class-warrior")).toBeVisible();
  const inBrowser = await (await loadBench(page)).evaluate((bench) => bench.play(1000));

  expect(inBrowser.rounds).toBeGreaterThan(3000);
  expect(inBrowser.checksum).toBe(native.checksum);
});
