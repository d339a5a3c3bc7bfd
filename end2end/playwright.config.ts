import { defineConfig } from "@playwright/test";
import { launchOptions } from "./support/chromium";

export default defineConfig({
  testDir: "tests",
  outputDir: "results",
  // Generous, since no test measures time and the machine may be busy.
  timeout: 240_000,
  expect: { timeout: 30_000 },
  fullyParallel: true,
  workers: 2,
  forbidOnly: true,
  reporter: "list",
  use: {
    // Without a GPU, painting is most of what a test costs. Tests of size and motion set their own.
    viewport: { width: 960, height: 540 },
    contextOptions: { reducedMotion: "reduce" },
    testIdAttribute: "data-anchor",
    actionTimeout: 30_000,
    screenshot: "only-on-failure",
    launchOptions,
  },
});
