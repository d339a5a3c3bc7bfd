import { unlocked } from "../support/codex";
import { FRENCH, RUSSIAN, strike, useLayout } from "../support/keyboards";
import { openSettings } from "../support/settings";
import { expect, test } from "../support/test";

test.use({ codex: { edits: unlocked } });

test("a French keyboard goes by letter, and its digits need no Shift", async ({ page, doors }) => {
  await useLayout(page, FRENCH);
  await doors.create();
  await doors.engage();
  await page.goto("/");
  await expect(page.locator(".move kbd").first()).toHaveText("&");
  await strike(page, FRENCH, "Digit1");
  await expect(page.getByTestId("bt-target")).toHaveCount(3);
  await strike(page, FRENCH, "KeyA");
  await strike(page, FRENCH, "KeyQ");
  await expect(page.getByTestId("autoplay")).toHaveAttribute("aria-pressed", "true");
});

test("a Russian keyboard goes by place, and a battle's key is rebound on it", async ({ page, doors }) => {
  await doors.create();
  await doors.engage();
  await page.goto("/");
  await page.getByTestId("bt-lock-in").waitFor();
  await strike(page, RUSSIAN, "KeyE");
  await expect(page.getByRole("dialog", { name: "Equipment" })).toBeVisible();
  await page.keyboard.press("Escape");

  await openSettings(page, "Controls");
  const binding = (name: string) => page.getByRole("group", { name }).getByRole("button");
  await expect(binding("Equipment")).toHaveText("У");
  await binding("First Move").click();
  await strike(page, RUSSIAN, "KeyG");
  await expect(binding("First Move")).toHaveText("П");
  await page.keyboard.press("Escape");
  await expect(page.locator(".move kbd").first()).toHaveText("П");

  await strike(page, RUSSIAN, "Digit1");
  await expect(page.getByTestId("bt-target")).toHaveCount(0);
  await page.keyboard.press("g");
  await expect(page.getByTestId("bt-target")).toHaveCount(3);
  await expect(page.locator(".move kbd").first()).toHaveText("G");
});

test("the Enter and Esc of an input method claim no name and leave no field", async ({ page }) => {
  const claims: string[] = [];
  page.on("request", (request) => request.url().endsWith("/api/create") && claims.push(request.url()));
  await page.goto("/");
  await page.getByTestId("class-warrior").click();
  const field = page.getByTestId("name-input");
  await field.fill("Ald");
  for (const key of ["Enter", "Escape"]) await strike(page, { [key]: key }, key, 229);
  await expect(field).toBeFocused();
  await page.keyboard.type("ric");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("heading", { name: "Aldric" })).toBeVisible();
  expect(claims).toHaveLength(1);
});
