import { execFileSync } from "node:child_process";
import type { LaunchOptions } from "@playwright/test";

/** The Chromium on PATH, kept from reaching anything but the page. */
export const launchOptions: LaunchOptions = {
  executablePath: execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
  args: [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
  ],
};
