import { expect, type Locator, type Page } from "@playwright/test";

/** What some keys type, by their place. */
export type Layout = Record<string, string>;

export const FRENCH: Layout = {
  Digit1: "&",
  Digit2: "é",
  Digit3: '"',
  Digit4: "'",
  KeyQ: "a",
  KeyA: "q",
  KeyE: "e",
};
export const RUSSIAN: Layout = { Digit1: "1", KeyA: "ф", KeyC: "с", KeyE: "у", KeyG: "п", KeyU: "г" };

/** Presses the key at a place, on a keyboard of that layout. */
export async function strike(page: Page, layout: Layout, code: string, keyCode = 0): Promise<void> {
  const keyboard = await page.context().newCDPSession(page);
  for (const type of ["keyDown", "keyUp"] as const) {
    await keyboard.send("Input.dispatchKeyEvent", {
      type,
      code,
      key: layout[code],
      windowsVirtualKeyCode: keyCode,
    });
  }
  await keyboard.detach();
}

/** Has the browser tell the page its layout, as Chromium does. */
export async function useLayout(page: Page, layout: Layout): Promise<void> {
  await page.addInitScript((keys) => {
    const keyboard = { getLayoutMap: async () => new Map(Object.entries(keys)) };
    Object.defineProperty(navigator, "keyboard", { value: keyboard });
  }, layout);
}

/** Tabs to a control, and presses Enter on it. */
export async function enter(page: Page, control: Locator): Promise<void> {
  for (let tabs = 0; !(await control.evaluate((goal) => goal === document.activeElement)); tabs++) {
    if (tabs === 200) throw new Error(`Tab does not reach ${control}`);
    await page.keyboard.press("Tab");
  }
  await expect(control).toBeEnabled();
  await page.keyboard.press("Enter");
}
