import { defineConfig } from "@playwright/test";
import tests from "../playwright.config";

export default defineConfig(tests, {
  testDir: ".",
  testMatch: ["budgets.ts", "soak.ts"],
  workers: 1,
  outputDir: "../results",
});
