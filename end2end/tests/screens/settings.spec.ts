import type { Page } from "@playwright/test";
import { pushover, unlocked } from "../../support/codex";
import { SERVER_DOWN } from "../../support/test";
import { tap, tapOn, test } from "../../support/tour";

test.use({
  codex: { edits: [...pushover, ...unlocked] },
  expectedErrors: new RegExp(`status of 4\\d\\d|${SERVER_DOWN.source}`),
});

const open = (page: Page, section: string) => tapOn(page.getByRole("button", { name: section, exact: true }));

test.beforeEach(async ({ page, doors }) => {
  await doors.create("warrior", "Wolfram Mowbray");
  await doors.configure({ guidance: { tutorial_arrows: false } });
  await page.goto("/");
  await tap(page, "menu", "menu-settings");
});

test("the sections of Settings", async ({ page, stop }) => {
  for (const section of [
    "Audio",
    "Display",
    "Battle & Autoplay",
    "Controls",
    "Tutorials",
    "Notifications",
    "Accessibility",
    "Legal & Support",
    "Logs",
    "Credits",
  ]) {
    await open(page, section);
    await stop(`settings-${section.split(" ")[0]?.toLowerCase()}`);
  }
  await open(page, "Battle & Autoplay");
  await page.getByRole("group", { name: "Streak Counter" }).scrollIntoViewIfNeeded();
  await stop("settings-orders");
});

test("the account, its questions and its notice", async ({ page, stop }) => {
  await open(page, "Account & Data");
  await tap(page, "recovery-code");
  await page.locator(".account-code").waitFor();
  await stop("account");
  await tap(page, "recovery-code");
  await page.getByRole("alertdialog").waitFor();
  await stop("account-replace-code");
  await tap(page, "confirm-no", "delete_account");
  await page.getByText("Erased on").waitFor();
  await page.getByLabel("Type DELETE").fill("DELETE");
  await stop("account-delete");
  await tap(page, "delete_account", "reset");
  await page.getByText("Gone for good").waitFor();
  await page.getByLabel("Type RESET").fill("RESET");
  await stop("account-reset");
  await tap(page, "reset-confirm");
  await page.getByTestId("account-notice").waitFor();
  await page.getByTestId("class-mage").waitFor();
  await stop("account-notice");
});

test("a game that is taken over, and a server that is away", async ({ page, server, stop }) => {
  const pulse = () => page.evaluate(() => window.dispatchEvent(new Event("focus")));
  const newer = await page.context().newPage();
  await newer.goto("/");
  await newer.getByTestId("menu").waitFor();
  await newer.close();
  await pulse();
  await page.getByRole("alertdialog", { name: "Playing elsewhere" }).waitFor();
  await stop("halt");

  await tap(page, "reload", "menu");
  await page.getByTestId("menu-game").waitFor();
  await server.kill();
  await pulse();
  await page.getByText("Reconnecting").waitFor();
  await stop("offline");
});
