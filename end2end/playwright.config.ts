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
    // The smallest window that has the full arrangement: without a GPU, painting is most of what a test costs.
    viewport: { width: 1056, height: 594 },
    // A route does not see what a service worker fetches. The test of installing allows it.
    serviceWorkers: "block",
    contextOptions: { reducedMotion: "reduce" },
    testIdAttribute: "data-anchor",
    actionTimeout: 30_000,
    screenshot: "only-on-failure",
    launchOptions,
  },
});
