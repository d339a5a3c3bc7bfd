import { execFileSync } from "node:child_process";
import { defineConfig } from "@playwright/test";
import tests from "../playwright.config";

/** The system's own Firefox, driven over WebDriver BiDi. */
const executablePath = execFileSync("sh", ["-c", "command -v firefox-esr || command -v firefox"], {
  encoding: "utf8",
}).trim();

export default defineConfig({
  ...tests,
  testDir: ".",
  outputDir: "../results",
  workers: 1,
  use: {
    browserName: "firefox",
    channel: "moz-firefox",
    launchOptions: { executablePath },
    viewport: { width: 1280, height: 720 },
    testIdAttribute: "data-anchor",
    actionTimeout: 30_000,
    screenshot: "only-on-failure",
  },
});
