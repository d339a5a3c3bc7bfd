import { expect, type Locator, type Page } from "@playwright/test";

const BUTTONS = { A: 0, B: 1, X: 2, Y: 3, LB: 4, RB: 5, LT: 6, RT: 7, Start: 9 } as const;
const ARROWS = { Up: 12, Down: 13, Left: 14, Right: 15 } as const;
type Button = keyof typeof BUTTONS | keyof typeof ARROWS;

declare global {
  interface Window {
    pad: { buttons: { pressed: boolean }[]; axes: number[] };
  }
}

/** Every page that is opened from now on finds a gamepad of the standard layout. */
export async function plugInGamepad(page: Page): Promise<void> {
  await page.addInitScript(() => {
    window.pad = { buttons: Array.from({ length: 17 }, () => ({ pressed: false })), axes: [0, 0, 0, 0] };
    Object.assign(navigator, { getGamepads: () => [window.pad, null] });
  });
}

/** Each is down for one frame, and so never repeats. */
export async function push(page: Page, ...buttons: Button[]): Promise<void> {
  for (const button of buttons) {
    await page.evaluate(
      async (index) => {
        for (const pressed of [true, false]) {
          window.pad.buttons[index] = { pressed };
          await new Promise(requestAnimationFrame);
          await new Promise((done) => setTimeout(done));
        }
      },
      { ...BUTTONS, ...ARROWS }[button],
    );
  }
}

/** Presses a button that does nothing yet, until the game has noticed the gamepad. */
export async function wake(page: Page): Promise<void> {
  await expect(async () => {
    await push(page, "LT");
    expect(await page.locator("#pad-hints").isVisible()).toBe(true);
  }).toPass();
}

/** Steers the focus to a control by the direction pad, as a player who sees both would. */
export async function steerTo(page: Page, control: Locator): Promise<void> {
  const tried = new Map<string, number>();
  for (let presses = 0; presses < 60; presses++) {
    const way = await control.evaluate((goal) => {
      const [to, from] = [goal, document.activeElement ?? goal].map((each) => each.getBoundingClientRect());
      if (goal === document.activeElement || !to || !from) return undefined;
      const middle = (box: DOMRect) => [box.x + box.width / 2, box.y + box.height / 2] as const;
      const [[x, y], [fromX, fromY]] = [middle(to), middle(from)];
      return { x: x - fromX, y: y - fromY, place: `${Math.round(fromX)},${Math.round(fromY)}` };
    });
    if (!way) return;
    const across: Button[] = way.x < 0 ? ["Left", "Right"] : ["Right", "Left"];
    const down: Button[] = way.y < 0 ? ["Up", "Down"] : ["Down", "Up"];
    const [first, second] = Math.abs(way.x) > Math.abs(way.y) ? [across, down] : [down, across];
    const visits = tried.get(way.place) ?? 0;
    tried.set(way.place, visits + 1);
    await push(page, [first[0], second[0], second[1], first[1]][visits % 4] ?? "Up");
  }
  throw new Error(`the direction pad does not reach ${control}`);
}

export async function pick(page: Page, control: Locator): Promise<void> {
  await steerTo(page, control);
  // A control that spends waits a moment before it takes a press.
  await expect(control).toBeEnabled();
  await push(page, "A");
}
