import { expect, type Locator, type Page } from "@playwright/test";
import type { Doors } from "./doors";

/** Everything wrong with the arrow as it is drawn now, in words. */
function faults(): string[] {
  const box = (selector: string) => document.querySelector(selector)?.getBoundingClientRect();
  const [stage, caption, pointer, target] = [
    "#stage",
    ".lesson-caption",
    ".lesson-pointer",
    "[data-pointed]",
  ].map(box);
  if (!stage || !caption || !pointer || !target) return ["a part of it is missing"];
  const gap = (a: DOMRect, b: DOMRect) =>
    Math.max(a.left - b.right, b.left - a.right, a.top - b.bottom, b.top - a.bottom);
  const controls = [...document.querySelectorAll("button, a, input, select, [tabindex='0']")];
  const covered = controls.filter(
    (control) => !control.closest("[inert]") && gap(control.getBoundingClientRect(), caption) < 0,
  );
  const line = box(".lesson-caption p");
  const checks: [boolean, string][] = [
    [document.querySelectorAll(".lesson, [data-pointed]").length === 2, "there is more than one"],
    [gap(pointer, target) < pointer.width / 3, "the pointer is not at its control"],
    [caption.left >= stage.left && caption.right <= stage.right, "the caption is off the side"],
    [caption.top >= stage.top && caption.bottom <= stage.bottom, "the caption is off the top or foot"],
    [line !== undefined && line.bottom <= caption.bottom, "the words overflow"],
    [covered.length === 0, `the caption covers ${covered.map((control) => control.textContent)}`],
  ];
  return checks.filter(([holds]) => !holds).map(([, fault]) => fault);
}

/** Waits for a lesson's arrow, and checks that it is well placed. */
export async function expectArrow(page: Page, lesson: string): Promise<void> {
  await expect(page.locator(".lesson")).toHaveAttribute("data-lesson", lesson);
  await expect.poll(() => page.evaluate(faults), { message: `the arrow of ${lesson}` }).toEqual([]);
}

/** Names the control under the arrow, closely enough to tell when the arrow has moved on. */
function pointedAt(page: Page): Promise<string | undefined> {
  return page.evaluate(() => {
    const control = document.querySelector<HTMLElement>("[data-pointed]");
    return control ? `${control.dataset.anchor} ${control.textContent}` : undefined;
  });
}

/** A way of pressing a control. */
export type Press = (control: Locator) => Promise<void>;

// A lesson may show where a system lives before the player can afford it.
const click: Press = async (control) => control.click({ force: await control.isDisabled() });

/** Presses where the arrow points, and agrees to whatever is asked, until the lesson is learnt. */
export async function follow(page: Page, doors: Doors, lesson: string, press = click): Promise<void> {
  const isLearnt = async () => typeof (await doors.account()).lessons[lesson] === "object";
  const confirm = page.getByTestId("confirm-yes");
  do {
    await expectArrow(page, lesson);
    const before = await pointedAt(page);
    await press(page.locator("[data-pointed]"));
    await expect(async () => {
      if (await confirm.isVisible()) {
        await expect(confirm).toBeEnabled();
        await press(confirm);
      }
      const movedOn = ![before, undefined].includes(await pointedAt(page));
      const stillTaught = await page.locator(`[data-lesson="${lesson}"]`).isVisible();
      expect((movedOn && stillTaught) || (await isLearnt()), `${lesson} is stuck at ${before}`).toBe(true);
    }).toPass({ intervals: [50], timeout: 30_000 });
  } while (!(await isLearnt()));
}

/** Closes every window by its cross, or by its CONTINUE if it is a scene. */
export async function closeWindows(page: Page): Promise<void> {
  const ways = page.locator(":is([data-anchor=window-close], [data-anchor=hatch-continue]):not([inert] *)");
  await expect(async () => {
    if (await ways.count()) await ways.last().click({ timeout: 5_000 });
    expect(await page.getByRole("dialog").count()).toBe(0);
  }).toPass({ intervals: [50], timeout: 30_000 });
}
