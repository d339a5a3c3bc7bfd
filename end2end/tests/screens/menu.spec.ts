import { generous, hasty, pushover, rule, set, tuskers, unlocked } from "../../support/codex";
import { clickPastResult } from "../../support/stage";
import { expect, tap, tapOn, test } from "../../support/tour";

const quiet = { guidance: { tutorial_arrows: false } };

test.beforeEach(async ({ doors }) => {
  await doors.create();
  await doors.configure(quiet);
});

test("the menu, a window's note and the report form", async ({ page, stop }) => {
  await page.goto("/");
  await tap(page, "menu");
  await page.getByTestId("menu-game").waitFor();
  await stop("menu");
  await tap(page, "menu-report");
  await page.getByTestId("report-title").fill("The gate of the Antler Throne stays shut");
  await page.getByTestId("report-text").fill("I had a key, and pressed the gate. ".repeat(12));
  await stop("report");
  await tap(page, "window-close", "menu", "menu-shop", "window-help");
  await page.locator(".window-note").waitFor();
  await stop("window-note");
});

test.describe(() => {
  test.use({ codex: { edits: [...pushover, ...unlocked, ...generous] } });

  test("the floor map and the Codex", async ({ page, doors, stop }) => {
    const showZone = async (name: string) => {
      await tapOn(page.getByRole("button", { name }));
      await expect(page.locator(".map-odds").filter({ hasNotText: "to win" })).toHaveCount(0);
    };
    await doors.climbTo(4);
    await doors.open("hatch_all");
    await page.goto("/");
    await tap(page, "menu", "menu-map");
    await showZone("Grasslands");
    await stop("map");
    await showZone("Flaming Hellscape");
    await page.locator(".map-row").last().scrollIntoViewIfNeeded();
    await stop("map-high");

    await tap(page, "window-close", "menu", "menu-codex");
    await expect(page.getByTestId("codex-tile")).toHaveCount(12);
    await stop("codex-zones");
    await page.getByLabel("Any state").selectOption("Acquired");
    await tap(page, "codex-tile");
    await stop("codex-entry");
    await tap(page, "codex-want");
    await page.getByRole("button", { name: "Autoplay moves among" }).waitFor();
    for (const part of ["Advancement", "Found", "Moves"]) {
      await page.getByRole("heading", { name: part }).evaluate((heading) => heading.scrollIntoView());
      await stop(`codex-${part.toLowerCase()}`);
    }
  });
});

test.describe(() => {
  const riches = [rule("ichor_base", 50_000), set("pens.csv", "2", "Price", 10)];
  test.use({ codex: { edits: [...pushover, ...unlocked, ...generous, ...riches] } });

  test("the shop and the Shadow Trader", async ({ page, doors, stop }) => {
    await doors.open("drop_filter", { gear: "Void", stones: "Void", eggs: "Void" });
    await doors.fight(8);
    await page.goto("/");
    await tap(page, "menu", "menu-shop");
    await page.getByTestId("shop-pen").waitFor();
    await stop("shop");
    await tap(page, "shop-trader-tab");
    await expect(page.getByRole("slider")).toHaveCount(4);
    for (const slider of await page.getByRole("slider").all()) await slider.press("End");
    await stop("trader");
    await tap(page, "trade");
    await page.getByRole("alertdialog").waitFor();
    await stop("trader-question");
  });
});

test.describe(() => {
  test.use({ codex: { edits: [...pushover, ...unlocked, ...generous, ...tuskers, ...hasty] } });

  test("autoplay's report", async ({ page, doors, stop }) => {
    await doors.configure({ ...quiet, play: { double_speed: true, auto_advance: false } });
    await page.goto("/");
    await tap(page, "autoplay");
    await page.getByTestId("autoplay-report").waitFor({ state: "attached", timeout: 120_000 });
    await page.keyboard.press("a");
    await expect(page.getByTestId("autoplay")).toHaveAttribute("aria-pressed", "false");
    if ((await doors.account()).fight) await doors.finishBattle();
    await page.reload();
    await clickPastResult(page, page.getByTestId("autoplay-report"));
    await page.getByTestId("findings").waitFor();
    await stop("findings");
  });
});
