import { defineConfig } from "@playwright/test";
import { launchOptions } from "./support/chromium";

export default defineConfig({
  testDir: "tests",
  outputDir: "results",
  // Generous, since no test measures time and the machine may be busy.
  timeout: 300_000,
  expect: { timeout: 30_000 },
  fullyParallel: true,
  workers: 2,
  forbidOnly: true,
  reporter: "list",
  use: {
    viewport: { width: 1920, height: 1080 },
    testIdAttribute: "data-anchor",
    actionTimeout: 60_000,
    screenshot: "only-on-failure",
    launchOptions,
  },
});
