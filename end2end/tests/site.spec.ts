import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { expect, test } from "../support/test";

const heading = (page: Page) => page.getByRole("heading", { level: 1 });
const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).click();

test("a player finds a creature on a phone, rates it, and an admin reads the comment", async ({
  page,
  doors,
  server,
}) => {
  await doors.create();
  await page.setViewportSize({ width: 375, height: 700 });
  await page.goto("/codex");
  await page.getByRole("navigation").getByRole("link", { name: "Creatures" }).click();
  await page.getByLabel("Name").fill("dusthound");
  await press(page, "Show");
  await page.getByRole("link", { name: "Name", exact: true }).click();
  await expect(page.locator("tbody .named")).toHaveText(["Dusthound", "Lurcher", "Whelp"]);
  await page.getByRole("link", { name: "Whelp" }).click();

  await page.getByLabel("2 stars").check();
  await page.getByLabel("Too weak").check();
  await page.getByLabel("Comment").fill("<i>Needs</i> teeth");
  await press(page, "Save rating");
  await expect(page.getByRole("status")).toContainText("Your rating is saved");
  await expect(page.getByLabel("Too weak")).toBeChecked();
  await page.getByLabel("4 stars").check();
  await press(page, "Save rating");
  await expect(page.getByLabel("4 stars")).toBeChecked();
  await expect(page.locator(".verdict")).toBeHidden();
  const whelp = page.url();

  await page.goto(server.adminLink());
  await page.getByRole("link", { name: "Feedback" }).click();
  await expect(page.getByRole("row", { name: "Whelp" })).toContainText("<i>Needs</i> teeth");
  await press(page, "Show averages");
  await page.goto(whelp);
  await expect(page.locator(".verdict")).toHaveText("4.0 of 5, from 1 rating");
  await page.goto("/admin/feedback");

  const pages = [
    "codex/creatures/DFMC-004",
    "codex/floors",
    "codex/bosses/10",
    "codex/drops",
    "admin/review/DFMC-001",
  ];
  for (const path of [...pages, "admin/tables", "admin/players/1", "admin/telemetry"]) {
    await page.goto(`/${path}`);
    expect(await page.evaluate(() => document.documentElement.scrollWidth), path).toBe(375);
  }
});

test("on a phone no table of the codex is cut off, and each figure has its heading", async ({ page }) => {
  await page.setViewportSize({ width: 375, height: 700 });
  const lists = ["creatures", "floors", "types", "bosses", "classes", "items", "xp", "drops", "grading"];
  const entries = [
    "floors/1",
    "types/beast",
    "bosses/10",
    "classes/mage",
    "items/ITM-0436",
    "creatures/DFMC-003",
  ];
  for (const path of [...lists, ...entries]) {
    await page.goto(`/codex/${path}`);
    const hidden = await page
      .locator(".scroller")
      .evaluateAll((all) => all.map((one) => one.scrollWidth - one.clientWidth));
    expect(hidden.filter(Boolean), path).toEqual([]);
  }
  const power = page.locator("td[data-label=Power]").first();
  expect(await power.evaluate((cell) => getComputedStyle(cell, "::before").content)).toContain("Power");
});

test.describe(() => {
  test.use({ expectedErrors: /401/ });

  test("a browser that keeps no cookie is told that one is needed", async ({ page, playwright }) => {
    // Another client makes the request, so the browser never sees its cookie.
    const other = await playwright.request.newContext();
    await page.route("**/api/guest", async (route) => {
      const answer = await other.post(route.request().url(), { data: {} });
      const { "set-cookie": _, ...headers } = answer.headers();
      await route.fulfill({ headers, body: await answer.body() });
    });
    await page.goto("/");
    await expect(page.getByRole("alertdialog", { name: "Cookies are needed" })).toContainText(
      "Allow cookies",
    );
  });
});

test("an admin reviews by keys, and watches a move play", async ({ page, server }) => {
  await page.goto(server.adminLink());
  await page.getByRole("link", { name: "Review" }).click();
  await page.getByRole("link", { name: "Bristle" }).click();
  const key = async (key: string, next: string) => {
    await page.waitForLoadState("domcontentloaded");
    await page.keyboard.press(key);
    await expect(heading(page)).toHaveText(next);
  };
  await key("a", "Bramblehog");
  await page.getByLabel("Note").pressSequentially("a rounder snout");
  await page.keyboard.press("Escape");
  await key("r", "Thornback");
  await key("n", "Whelp");

  await page.goto("/admin/review?status=redo");
  await expect(page.getByRole("row", { name: "Bramblehog" })).toContainText("a rounder snout");
  await expect(page.getByRole("row", { name: /^form/ }).getByRole("cell")).toHaveText([
    "form",
    "310",
    "1",
    "1",
    "0",
    "",
  ]);

  await page.goto("/admin/review/M-THORNBACK-2");
  await expect(
    page.frameLocator("iframe").locator(".battle-caption", { hasText: "Gutting Tusk" }),
  ).toBeVisible();
});

test.describe(() => {
  test.use({ expectedErrors: /422.*admin\/tables/ });

  test("a table is tried, published to an open game and rolled back", async ({
    page,
    context,
    doors,
    server,
  }) => {
    await doors.create();
    const game = await context.newPage();
    await game.goto("/");
    await expect(game.locator(".hud-floor").getByText("Threshold Meadow")).toBeVisible();

    await page.goto(server.adminLink());
    await page.getByRole("link", { name: "Tables" }).click();
    const edited = async (name: string, from: string, to: string) => {
      const download = page.waitForEvent("download");
      await page.getByRole("link", { name, exact: true }).click();
      const text = readFileSync(await (await download).path(), "utf8");
      return { name, mimeType: "text/csv", buffer: Buffer.from(text.replace(new RegExp(from), to)) };
    };
    const upload = async (...files: Awaited<ReturnType<typeof edited>>[]) => {
      await page.getByLabel("Edited CSV").setInputFiles(files);
      await page.getByRole("button", { name: "Check it" }).click({ timeout: 120_000 });
    };
    await upload(await edited("floors.csv", "Outdoors", "Indoors"));
    await expect(page.getByRole("row", { name: "expected one of" })).toContainText("Encounter_Type");

    await page.getByRole("link", { name: "Upload again" }).click();
    await upload(
      await edited("floors.csv", "Threshold Meadow", "Ashen Meadow"),
      await edited("moves.csv", "Gutting Tusk,\\d+,\\d+,\\d+", "Gutting Tusk,900,900,900"),
    );
    await expect(page.getByRole("row", { name: "Threshold Meadow" })).toContainText("Ashen Meadow");
    await expect(page.getByRole("row", { name: /^Thornback/ })).toContainText(/\+\d\d\.\d pp/);
    await page.getByLabel("Why").fill("A trial of C1");
    await press(page, "Publish");
    await expect(heading(page)).toHaveText("Edition 1");

    await game.evaluate(() => window.dispatchEvent(new Event("focus")));
    await expect(game.locator(".hud-floor").getByText("Ashen Meadow")).toBeVisible();
    await game.close();

    await page.getByRole("link", { name: "Tables" }).click();
    await page.getByRole("button", { name: "Roll back to it" }).click({ timeout: 120_000 });
    await press(page, "Publish");
    await expect(heading(page)).toHaveText("Edition 2");
    await page.goto("/codex/floors/1");
    await expect(heading(page)).toHaveText("Floor 1: Threshold Meadow");
  });
});

test.describe(() => {
  test.use({ expectedErrors: /503/ });

  test("a report goes from the game to triage, and a read-only game waits", async ({
    page,
    context,
    doors,
    server,
  }) => {
    await doors.create();
    await doors.configure({ guidance: { tutorial_arrows: false } });
    const admin = await context.newPage();
    await admin.goto(server.adminLink());
    await page.goto("/");
    await page.getByTestId("menu").click();
    await page.getByTestId("menu-report").click();
    await page.getByTestId("report-title").fill("The badger is upside down");
    await page.getByTestId("report-send").click({ force: true });
    await page.getByTestId("report-text").fill("Since floor 2.");
    await page.getByTestId("report-send").click();
    await expect(page.getByText("Your report is number 1")).toBeVisible();

    await admin.getByRole("link", { name: "Reports", exact: true }).click();
    await expect(admin.getByRole("heading", { name: "The badger is upside down" })).toBeVisible();
    await expect(admin.locator("pre")).toContainText("A report needs a text");

    const setMode = async (mode: string) => {
      await admin.goto("/admin");
      await admin.getByLabel("Mode").selectOption(mode);
      await press(admin, "Set mode");
      await expect(admin.locator(".badge")).toHaveText(mode);
    };
    await setMode("read-only");
    await page.getByTestId("field-mob").first().dispatchEvent("click");
    await expect(page.getByRole("alert")).toContainText("read-only");
    await setMode("open");
    await expect(page.getByTestId("bt-lock-in")).toBeVisible();
  });
});
