import { expect, type Locator, type Page } from "@playwright/test";

export async function openSettings(page: Page, section: string): Promise<void> {
  await page.getByTestId("menu").click();
  await page.getByTestId("menu-settings").click();
  await page.getByRole("button", { name: section, exact: true }).click();
}

/** One of a setting's choices, in the open section. */
export const choice = (page: Page, setting: string, word: string): Locator =>
  page.getByRole("group", { name: setting, exact: true }).getByRole("button", { name: word, exact: true });

/** Makes a choice, and waits until the server has it. */
export async function choose(page: Page, setting: string, word: string): Promise<void> {
  const saved = page.waitForResponse("**/api/settings");
  await choice(page, setting, word).click();
  expect((await saved).ok()).toBe(true);
}

/** Settings for the `settings` door that make battles quick to show. */
export const doubleSpeed = (play: object = {}) => ({ settings: { play: { double_speed: true, ...play } } });
