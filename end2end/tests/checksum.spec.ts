import { execFileSync } from "node:child_process";
import { SHIPPED_CODEX } from "../support/codex";
import { BINARY } from "../support/server";
import { expect, test } from "../support/test";

test("1,000 battles end the same natively and in the browser's WASM", async ({ page }) => {
  const flags = ["sim", "bench", "--battles", "1000", "--json", "--codex", SHIPPED_CODEX];
  const native = JSON.parse(execFileSync(BINARY, flags, { encoding: "utf8" }));

  const glue = page.waitForResponse(/\/game-\w+\.js$/);
  await page.goto("/");
  await expect(page.getByTestId("class-warrior")).toBeVisible();
  const inBrowser = await page.evaluate(async (url) => {
    const [app, codex] = await Promise.all([import(url), fetch("/codex.json")]);
    return JSON.parse(app.bench(await codex.text(), 1000));
  }, (await glue).url());

  expect(inBrowser.rounds).toBeGreaterThan(3000);
  expect(inBrowser.checksum).toBe(native.checksum);
});
