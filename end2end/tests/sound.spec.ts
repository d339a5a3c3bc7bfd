import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { listen, loudness, playBack, record } from "../support/audio";
import { SHIPPED_CODEX, tuskers } from "../support/codex";
import { clickCreature, fightByHand, giveOrders, roundShown } from "../support/stage";
import { expect, test } from "../support/test";

test.use({ codex: { edits: tuskers } });

test("nothing sounds before the first click, and the zone's bed does after it", async ({ page, doors }) => {
  await listen(page);
  await doors.create();
  await page.goto("/");
  await page.getByTestId("menu").hover();
  expect(await page.evaluate(() => window.ear.contexts)).toBe(0);

  await page.locator(".hud-floor").click();
  await expect.poll(() => loudness(page)).toBeGreaterThan(0.005);
  await page.getByTestId("menu").click();
  expect(await page.evaluate(() => window.ear.contexts)).toBe(1);
});

test("a creature meets the party with a cry of at most 1.2 s", async ({ page, doors }) => {
  await record(page);
  await doors.create();
  await doors.configure({ audio: { music: 0, ui: 0 } });
  await page.goto("/");
  await clickCreature(page);
  const { peak, end } = await playBack(page);
  expect(peak).toBeGreaterThan(0.03);
  expect(end).toBeGreaterThan(0.3);
  expect(end).toBeLessThanOrEqual(1.2);
});

for (const { title, audio, heard } of [
  { title: "moves are heard on the effects' volume", audio: { music: 0, ui: 0 }, heard: true },
  { title: "buttons are heard on the interface's volume", audio: { music: 0, effects: 0 }, heard: true },
  { title: "Mute All silences everything", audio: { mute_all: true }, heard: false },
]) {
  test(title, async ({ page, doors }) => {
    await record(page);
    await doors.create();
    await doors.configure({ audio, play: { double_speed: true } });
    await doors.engage();
    await page.goto("/");
    await giveOrders(page);
    await page.getByTestId("bt-lock-in").click();
    await roundShown(page, 1);
    const { peak } = await playBack(page);
    if (heard) expect(peak).toBeGreaterThan(0.03);
    else expect(peak).toBe(0);
  });
}

test("a hidden tab falls silent, and is heard again when it returns", async ({ page, doors }) => {
  const hide = (value: boolean) =>
    page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
    }, value);
  await listen(page);
  await doors.create();
  await page.goto("/");
  await page.locator(".hud-floor").click();
  await expect.poll(() => loudness(page)).toBeGreaterThan(0.005);
  await hide(true);
  await expect.poll(() => loudness(page)).toBeLessThan(0.0001);
  await hide(false);
  await expect.poll(() => loudness(page)).toBeGreaterThan(0.005);
});

test("the title, the zone, a battle and its victory each have a theme that loops", async ({
  page,
  doors,
}) => {
  await page.addInitScript(() => {
    const seconds: number[] = [];
    Object.assign(window, { themes: seconds });
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function (...when) {
      const isHeard = this.buffer?.getChannelData(0).some((sample) => sample > 0.1);
      if (this.loop && this.buffer?.numberOfChannels === 2 && isHeard)
        seconds.push(Math.round(this.buffer.duration));
      start.apply(this, when);
    };
  });
  const rows: Record<string, string>[] = parse(readFileSync(join(SHIPPED_CODEX, "themes.csv")), {
    columns: true,
  });
  const seconds = (name: string) =>
    rows
      .filter(({ Theme }) => Theme === name)
      .map(({ Bars, Bar_Beats, Tempo }) =>
        Math.round((Number(Bars) * Number(Bar_Beats) * 60) / Number(Tempo)),
      );
  const plays = (name: string) =>
    expect.poll(() => page.evaluate(() => Reflect.get(window, "themes").slice(-1))).toEqual(seconds(name));

  await page.goto("/");
  await page.locator(".creation-game").click();
  await plays("title");
  await doors.create();
  await page.reload();
  await page.locator(".hud-floor").click();
  await plays("zone-1");
  await clickCreature(page);
  await plays("battle");
  await fightByHand(page);
  await plays("victory");
  await page.getByTestId("result-continue").click();
  await plays("zone-1");
});
