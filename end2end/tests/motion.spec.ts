import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Locator, Page } from "@playwright/test";
import { parse } from "csv-parse/sync";
import { pushover, rule, SHIPPED_CODEX, set, tuskers, unlocked } from "../support/codex";
import type { Doors } from "../support/doors";
import { choose, openSettings } from "../support/settings";
import { giveOrders, paintedShare, roundShown } from "../support/stage";
import { expect, test } from "../support/test";

const strike = (column: string, value: string) => set("moves.csv", "M-CLASS-STRIKE", column, value);

/** Plays a round, and answers the name of every animation that started in it. */
async function playRound(page: Page, doors: Doors, settings = {}): Promise<string[]> {
  await doors.create();
  await doors.configure(settings);
  await doors.engage();
  await page.goto("/");
  await giveOrders(page);
  const started = await page.evaluateHandle(() => {
    const names: string[] = [];
    addEventListener("animationstart", ({ animationName, target, pseudoElement }) => {
      if (Number.parseFloat(getComputedStyle(target as Element, pseudoElement).animationDuration) > 0)
        names.push(animationName);
    });
    return names;
  });
  await page.getByTestId("bt-lock-in").click();
  await roundShown(page, 1);
  return started.jsonValue();
}

/** Starts an element's animations over, and leaves it as it looks `millis` into them. */
function freeze(element: Locator, millis: number): Promise<void> {
  return element.evaluate((element, millis) => {
    element.parentNode?.insertBefore(element, element.nextSibling);
    for (const animation of element.getAnimations({ subtree: true })) {
      animation.currentTime = millis;
      animation.commitStyles();
      animation.cancel();
    }
  }, millis);
}

const moving = (page: Page) =>
  page.evaluate(() => document.getAnimations().filter(({ playState }) => playState === "running").length);

test.use({ contextOptions: { reducedMotion: "no-preference" } });

test("the style sheets animate only transforms and opacity", async ({ page }) => {
  await page.goto("/");
  const animated = await page.evaluate(() => {
    const properties = (rule: CSSRule): string[] => {
      if (rule instanceof CSSKeyframeRule) return Array.from(rule.style);
      const style = rule instanceof CSSStyleRule ? rule.style : undefined;
      // A shorthand that holds a variable cannot be read, and so fails as "all" would.
      const transitions = Array.from(style ?? []).includes("transition-property");
      const own = transitions ? (style?.transitionProperty || "all").split(", ") : [];
      return [...own, ...Array.from((rule as CSSGroupingRule).cssRules ?? []).flatMap(properties)];
    };
    return Array.from(document.styleSheets).flatMap((sheet) =>
      Array.from(sheet.cssRules).flatMap(properties),
    );
  });
  const allowed = [
    "transform",
    "translate",
    "scale",
    "rotate",
    "opacity",
    "none",
    "animation-timing-function",
  ];
  expect(animated.length).toBeGreaterThan(200);
  expect(animated.filter((property) => !allowed.includes(property))).toEqual([]);
});

test("every layer of every effect has a picture and a motion", async ({ page }) => {
  const layers = ["effects.csv", "visual_layers.csv"].flatMap((file): Record<string, string>[] =>
    parse(readFileSync(join(SHIPPED_CODEX, file)), { columns: true }),
  );
  await page.goto("/");
  const broken = await page.evaluate(async (layers) => {
    const works = async ({ Sprite, Motion }: Record<string, string>) => {
      const layer = document.body.appendChild(document.createElement("div"));
      layer.className = `layer motion-${Motion}`;
      const sprite = layer.appendChild(document.createElement("i"));
      sprite.style.animationDuration = "1s";
      const moves = sprite.getAnimations().length === 1;
      await Object.assign(new Image(), { src: `/art/effects/${Sprite}.svg` }).decode();
      return moves;
    };
    const verdicts = await Promise.all(layers.map(works));
    return layers.filter((_, index) => !verdicts[index]);
  }, layers);
  expect(layers.length).toBeGreaterThan(400);
  expect(broken).toEqual([]);
});

test.describe("with a Strike of three burning hits", () => {
  const edits = [
    ...tuskers,
    set("wild_quality_weights.csv", "*", "HP_Factor", 5),
    strike("VFX", "flame"),
    strike("Visual", ""),
    strike("Colour", ""),
    ...["Effect_S1", "Effect_S2", "Effect_S3"].map((column) => strike(column, "hits 3")),
  ];
  test.use({ codex: { edits } });

  test("the flames are painted on the target, and its floats never overlap", async ({ page, doors }) => {
    const started = await playRound(page, doors);
    for (const motion of ["pose", "limb", "jolt", "flinch", "tint", "fx-stream"])
      expect(started.join()).toContain(motion);
    await expect
      .poll(() => page.locator(".effects").evaluate((all) => all.getAnimations({ subtree: true }).length))
      .toBe(0);

    const target = page.locator(".unit.away").first();
    const flames = page.locator('[data-effect="flame"]:not(.mirrored)').last();
    expect(
      await paintedShare(page, target.locator(".unit-press"), () => freeze(flames, 600)),
    ).toBeGreaterThan(0.15);

    await freeze(target.locator(".floats"), 300);
    const boxes = await target
      .locator(".float")
      .evaluateAll((floats) => floats.map((float) => float.getBoundingClientRect().toJSON()));
    expect(boxes.length).toBeGreaterThanOrEqual(4);
    for (const [index, lower] of boxes.slice(1).entries())
      expect(lower.top).toBeGreaterThanOrEqual(boxes[index].bottom - 0.5);
  });

  test("Low VFX keeps the numbers and the emblem, and drops the rest", async ({ page, doors }) => {
    const started = await playRound(page, doors, { display: { low_vfx: true } });
    expect(started).toEqual(expect.arrayContaining(["float", "fx-erupt"]));
    expect(started.filter((name) => /jolt|fx-stream|fx-flash/.test(name))).toEqual([]);
  });

  test("Reduce Flashing drops the flashes", async ({ page, doors }) => {
    const started = await playRound(page, doors, { accessibility: { reduce_flashing: true } });
    expect(started).toContain("fx-stream");
    expect(started).not.toContain("fx-flash");
  });

  test("Reduce Motion leaves only fades", async ({ page, doors }) => {
    const started = await playRound(page, doors, { accessibility: { reduce_motion: true } });
    expect(new Set(started)).toEqual(new Set(["fx-soft", "float-still"]));
  });
});

test.describe("with crushing blows", () => {
  test.use({ codex: { edits: pushover } });

  for (const screen_shake of [true, false]) {
    test(`the screen ${screen_shake ? "shakes" : "is still without Screen Shake"}`, async ({
      page,
      doors,
    }) => {
      const started = await playRound(page, doors, { display: { screen_shake } });
      expect(started.some((name) => name.startsWith("tremor"))).toBe(screen_shake);
    });
  }
});

test("Reduce Motion stops the roaming, and so does the system's preference", async ({ page, doors }) => {
  await doors.create();
  await page.goto("/");
  await expect(page.locator(".weather")).toBeVisible();
  expect(await moving(page)).toBeGreaterThan(30);
  await page.emulateMedia({ reducedMotion: "reduce" });
  await expect.poll(() => moving(page)).toBe(0);
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await expect.poll(() => moving(page)).toBeGreaterThan(30);

  await doors.configure({ accessibility: { reduce_motion: true } });
  await page.reload();
  await expect(page.getByTestId("field-mob").first()).toBeVisible();
  await expect.poll(() => moving(page)).toBe(0);
});

test("a capped frame rate moves creatures in steps, and Max lets them go again", async ({ page, doors }) => {
  await doors.create();
  await doors.configure({ display: { frame_rate: "thirty" }, guidance: { tutorial_arrows: false } });
  await page.goto("/");
  const roaming = () =>
    page
      .locator(".roamer")
      .first()
      .evaluate((roamer) => {
        const [animation] = roamer.getAnimations({ subtree: true });
        return { rate: animation?.playbackRate, time: Number(animation?.currentTime) };
      });
  await expect.poll(roaming).toMatchObject({ rate: 0 });
  const { time } = await roaming();
  await expect.poll(async () => (await roaming()).time).toBeGreaterThan(time + 500);

  await openSettings(page, "Display");
  await choose(page, "Frame Rate", "Max");
  await expect.poll(roaming).toMatchObject({ rate: 1 });
});

test("a boss's limbs are painted, and move while its body stands still", async ({ page, doors, server }) => {
  await server.upgrade(pushover);
  await doors.create();
  await doors.configure({ guidance: { tutorial_arrows: false } });
  await doors.climbTo(10);
  await page.goto("/");
  const boss = page.locator(".den-boss");
  await expect(boss.locator(".joint-arm").first()).toBeAttached();
  await page.waitForLoadState("networkidle");
  const holdAt = (share: number) =>
    boss.evaluate((boss, share) => {
      for (const joint of boss.querySelectorAll<HTMLElement>(".joint")) {
        joint.style.removeProperty("animation");
        for (const animation of joint.getAnimations()) {
          animation.currentTime = share * Number(animation.effect?.getTiming().duration);
          animation.commitStyles();
        }
        joint.style.animation = "none";
      }
    }, share);
  await holdAt(0);
  expect(await paintedShare(page, boss, () => holdAt(1))).toBeGreaterThan(0.02);
});

test.describe("on a wide screen", () => {
  const edits = [...unlocked, rule("autoplay_rest_millis", 30), rule("autoplay_aim_millis", 60_000)];
  test.use({ viewport: { width: 1260, height: 540 }, codex: { edits } });

  test("the backdrop goes on beside the stage, and autoplay's camera closes in on its target", async ({
    page,
    doors,
  }) => {
    await doors.create();
    await doors.configure({ guidance: { tutorial_arrows: false } });
    await page.goto("/");
    await expect(page.getByTestId("field-mob").first()).toBeVisible();
    const bars = page.locator("#side-bars");
    const hide = () => bars.evaluate((bars) => bars.style.setProperty("visibility", "hidden"));
    expect(await paintedShare(page, bars, hide)).toBeGreaterThan(0.05);

    await page.getByTestId("autoplay").click();
    await expect(page.locator(".roamer.target")).toBeAttached();
    const settled = (selector: string) =>
      page.locator(selector).evaluate((element) => {
        for (const animation of element.getAnimations()) animation.finish();
        const { a: zoom, e: shift } = new DOMMatrix(getComputedStyle(element).transform);
        return { zoom, shift };
      });
    const home = await page.locator(".roamer.target").evaluate((roamer: HTMLElement) => roamer.offsetLeft);
    const { zoom, shift } = await settled(".floor-view");
    expect(zoom).toBeCloseTo(1.1);
    expect(shift).toBeCloseTo((960 - home) / 10);
  });
});
