import { defineConfig } from "@playwright/test";
import tests from "../playwright.config";

export default defineConfig(tests, {
  testDir: ".",
  testMatch: ["advice.ts", "budgets.ts", "odds.ts", "soak.ts"],
  workers: 1,
  outputDir: "../results",
});
