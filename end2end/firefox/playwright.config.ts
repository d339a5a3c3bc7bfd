import { defineConfig } from "@playwright/test";

export default defineConfig({ testDir: ".", outputDir: "../results", timeout: 240_000, reporter: "list" });
