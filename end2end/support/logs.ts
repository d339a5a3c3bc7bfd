import { readFileSync } from "node:fs";
import { expect, type Locator, type Page } from "@playwright/test";
import { openSettings } from "./settings";

/** The text of the file that a button downloads. */
export async function download(page: Page, button: Locator): Promise<string> {
  const [file] = await Promise.all([page.waitForEvent("download"), button.click()]);
  expect(file.suggestedFilename()).toMatch(/^herumon-.*\.txt$/);
  return readFileSync(await file.path(), "utf8");
}

/** The event log's lines, without their times. */
export async function eventLog(page: Page): Promise<string[]> {
  await openSettings(page, "Logs");
  const text = await download(page, page.getByTestId("log-events"));
  return text
    .trimEnd()
    .split("\n")
    .map((line) => line.replace(/^.*? UTC +/, ""));
}
