import { randomUUID } from "node:crypto";
import type { Page } from "@playwright/test";
import { pushover, unlocked } from "../support/codex";
import { choose, openSettings } from "../support/settings";
import { press } from "../support/stage";
import { expect, test } from "../support/test";

test.use({ codex: { edits: [...unlocked, ...pushover] } });

test.beforeEach(async ({ doors }) => {
  await doors.create();
  await doors.configure({ guidance: { tutorial_arrows: false }, play: { double_speed: true } });
});

const back = (page: Page) => page.evaluate(() => history.back());

test("Back closes one layer at a time, asks before it leaves autoplay, and then leaves", async ({ page }) => {
  await page.goto("/help");
  await page.goto("/");
  await press(page, "menu", "menu-equip", "eq-builds");
  for (const left of [1, 0]) {
    await expect(page.getByRole("dialog")).toHaveCount(left + 1);
    await back(page);
  }
  await expect(page.getByRole("dialog")).toHaveCount(0);

  await press(page, "menu", "menu-equip", "eq-builds");
  await page.keyboard.press("Escape");
  await page.keyboard.press("Escape");
  await press(page, "autoplay");
  const question = page.getByRole("alertdialog", { name: "Leave the game?" });
  for (const answer of ["confirm-no", "confirm-yes"]) {
    await expect(question).toBeHidden();
    await back(page);
    await question.getByTestId(answer).click();
  }
  await expect(page).toHaveURL(/\/help$/);
});

test("a Web Lock is held while autoplay runs", async ({ page }) => {
  const held = () => page.evaluate(async () => (await navigator.locks.query()).held?.length);
  await page.goto("/");
  await page.getByTestId("autoplay").waitFor();
  expect(await held()).toBe(0);
  for (const locks of [1, 0]) {
    await page.keyboard.press("a");
    await expect.poll(held).toBe(locks);
  }
});

test("a translator gets the help, and leaves no stale number", async ({ page, doors }) => {
  // As Chromium's does, it puts its own element in place of each text that it may translate.
  const translate = () =>
    page.evaluate(() => {
      for (const element of document.querySelectorAll<HTMLElement>("#stage *")) {
        for (const text of [...element.childNodes].filter(
          (node) => node instanceof Text && element.translate,
        )) {
          text.replaceWith(
            Object.assign(document.createElement("span"), { textContent: `«${text.textContent}»` }),
          );
        }
      }
    });
  await page.goto("/");
  await press(page, "menu", "window-help");
  await translate();
  await expect(page.locator(".window-note")).toContainText("«Every part of the game");
  await doors.fight();
  const { Ichor } = (await doors.account()).wallet;
  await expect(page.getByTestId("purse-ichor").locator("b")).toHaveText(`${Ichor}`);
});

test("Large Text brings the compact arrangement to a large screen", async ({ page }) => {
  const height = async () => (await page.getByTestId("window-close").boundingBox())?.height ?? 0;
  await page.goto("/");
  await openSettings(page, "Accessibility");
  const before = await height();
  await choose(page, "Large Text", "On");
  expect(await height()).toBeGreaterThan(before * 1.4);
});

test("the desktop shell's strip runs autoplay, and gives the window back", async ({ page }) => {
  await page.addInitScript(() => {
    const setStrip = (on: boolean) => Object.assign(document, { title: on ? "strip" : "full" });
    Object.assign(window, { herumonShell: { setStrip } });
  });
  await page.goto("/");
  await press(page, "strip-open");
  await expect(page).toHaveTitle("strip");
  await page.setViewportSize({ width: 440, height: 92 });
  await press(page, "strip-autoplay");
  await expect(page.locator("#strip")).toContainText(/[1-9]Battles/);
  await press(page, "strip-close");
  await expect(page).toHaveTitle("full");
});

test.describe("installed", () => {
  test.use({ serviceWorkers: "allow" });

  test("it has a manifest and icons that the browser accepts", async ({ page }) => {
    await page.goto("/");
    const browser = await page.context().newCDPSession(page);
    const { errors, data, url } = await browser.send("Page.getAppManifest");
    const manifest = JSON.parse(data ?? "");
    expect([errors, manifest.display, manifest.orientation]).toEqual([[], "fullscreen", "landscape"]);
    for (const { src, sizes } of manifest.icons) {
      const size = await page.evaluate(async (address) => {
        const { width, height } = await createImageBitmap(await (await fetch(address)).blob());
        return `${width}x${height}`;
      }, new URL(src, url).href);
      expect(size).toBe(sizes);
    }
  });

  test("after a picture has changed, a visit downloads that one alone", async ({ page, context, server }) => {
    const visit = async () => {
      await page.goto("/");
      await expect(page.getByTestId("odds")).toContainText("to win");
      await page.waitForLoadState("networkidle");
    };
    const kept = () =>
      page.evaluate(async () =>
        (await (await caches.open("files")).keys()).map(({ url }) => new URL(url).pathname),
      );
    await visit();
    await expect.poll(kept).toEqual(expect.arrayContaining(["/art/ui/slate.webp", "/art/icons/cog.svg"]));
    const before = await kept();

    const picture = `<svg xmlns="http://www.w3.org/2000/svg" id="${randomUUID()}"/>`;
    server.replaceArt("icons/cog.svg", picture);
    const answers = new Map<string, number>();
    context.on("response", (response) => {
      const name = new URL(response.url()).pathname.replace(/^\/a\/\w+/, "");
      if (response.request().serviceWorker() && before.includes(name)) answers.set(name, response.status());
    });
    await visit();
    await expect.poll(() => answers.get("/art/ui/slate.webp")).toBe(304);
    await expect
      .poll(() => [...answers].filter(([, status]) => status !== 304))
      .toEqual([["/art/icons/cog.svg", 200]]);
    await expect
      .poll(() => page.evaluate(async () => (await caches.match("/art/icons/cog.svg"))?.text()))
      .toBe(picture);
  });
});
