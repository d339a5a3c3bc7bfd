import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { Doors } from "../support/doors";
import { openSettings } from "../support/settings";
import { expect, test } from "../support/test";

test.use({ expectedErrors: /status of 4\d\d/ });

async function recover(page: Page, code: string): Promise<void> {
  await page.getByRole("textbox", { name: "Recovery code" }).fill(code);
  await page.getByTestId("recover").click();
}

test("a guest's code brings the climb back after a sign-out, and cancels a deletion", async ({
  page,
  doors,
}) => {
  await doors.create();
  await page.goto("/");
  await openSettings(page, "Account & Data");
  await expect(page.getByTestId("sign-out")).toHaveAttribute("data-tip", /only key/);
  await expect(page.getByTestId("link-steam")).toHaveCount(0);
  await page.getByTestId("recovery-code").click();
  const code = await page.locator(".account-code").innerText();
  await page.getByTestId("sign-out").click();
  await page.getByTestId("confirm-yes").click();

  await page.getByTestId("sign-in").click();
  await recover(page, "not the code");
  await expect(page.getByRole("status")).toContainText("opens no account");
  await recover(page, code);
  await openSettings(page, "Account & Data");
  await expect(page.getByRole("group", { name: "Name" })).toContainText("Aldric");

  await page.getByTestId("delete_account").click();
  await expect(page.getByTestId("delete_account-confirm")).toHaveAttribute("aria-disabled", "true");
  await expect(page.locator(".account-ending")).toContainText(
    /You can cancel.*Erased on .*Aldric \(floor 1\)/s,
  );
  await page.getByLabel("Type DELETE").fill("DELETE");
  await page.getByTestId("delete_account-confirm").click();
  await expect(page.getByTestId("account-notice")).toContainText(
    /erased on \d{4}-\d\d-\d\d .*Sign in before then/,
  );
  await page.getByTestId("sign-in").click();
  await recover(page, code);
  await page.getByTestId("keep-account").click();
  await expect(page.getByTestId("menu")).toBeVisible();
});

test("the data downloads, the papers open, and a reset leads back to the class cards", async ({
  page,
  doors,
}) => {
  await doors.create();
  await page.goto("/");
  await openSettings(page, "Legal & Support");
  const opened = page.waitForEvent("popup");
  await page.getByRole("group", { name: "Privacy" }).getByRole("link").click();
  await expect((await opened).getByRole("heading", { name: "What is kept" })).toBeVisible();
  await (await opened).close();

  await page.getByRole("button", { name: "Account & Data" }).click();
  for (const [row, format, words] of [
    ["Export My Data", "JSON", '"name": "Aldric"'],
    ["Download My History", "CSV", "source,time,what,amount,detail\ncreate,"],
  ] as const) {
    const download = page.waitForEvent("download");
    await page.getByRole("group", { name: row }).getByRole("link", { name: format }).click();
    expect(readFileSync(await (await download).path(), "utf8")).toContain(words);
  }

  await page.getByTestId("reset").click();
  const lost = "Aldric (floor 1), 2 creatures and 2 items.";
  await expect(page.locator(".account-ending")).toContainText(`Gone for good: ${lost}`);
  await page.getByLabel("Type RESET").fill("reset");
  await page.getByTestId("reset-confirm").click();
  await expect(page.getByTestId("account-notice")).toContainText(
    `Gone: ${lost} Kept: 2 creatures in the Codex`,
  );
  await expect(page.getByTestId("class-mage")).toBeVisible();
});

test.describe("with another account's code", () => {
  let code = "";
  const name = async (page: Page) => {
    await openSettings(page, "Account & Data");
    return page.getByRole("group", { name: "Name" });
  };

  test.beforeEach(async ({ request, server, doors }) => {
    await new Doors(request, server.url).create("mage", "Brenna");
    code = await (await request.post("/api/recovery_code", { data: {} })).json();
    await doors.create();
  });

  test("a browser with a character asks first, and gives the one left behind a code", async ({ page }) => {
    await page.goto("/");
    await openSettings(page, "Account & Data");
    await recover(page, code);
    await expect(page.getByRole("alertdialog")).toContainText(/Aldric stays.*given a recovery code/);
    await page.getByTestId("confirm-yes").click();
    const wayBack = await page.getByTestId("account-notice").locator("code").innerText();
    await page.getByTestId("account-notice-close").click();
    await expect(await name(page)).toContainText("Brenna");

    await recover(page, wayBack);
    await expect(page.getByRole("alertdialog")).toContainText(/Brenna stays.*own recovery code/);
    const reloaded = page.waitForEvent("load");
    await page.getByTestId("confirm-yes").click();
    await reloaded;
    await expect(await name(page)).toContainText("Aldric");
  });

  test("a browser whose character was reset gets in too", async ({ page }) => {
    await page.request.post("/api/reset", { data: { request_id: "reset", confirm: "RESET" } });
    await page.goto("/");
    await page.getByTestId("sign-in").click();
    await recover(page, code);
    await expect(page.getByRole("alertdialog")).toContainText("What your reset left stays");
    await page.getByTestId("confirm-yes").click();
    await page.getByTestId("account-notice-close").click();
    await expect(await name(page)).toContainText("Brenna");
  });
});

test("the name Rabbit Chaser is allowed, and a spaced-out word is not", async ({ page }) => {
  await page.goto("/");
  await page.getByTestId("class-mage").click();
  const field = page.getByRole("textbox");
  await field.fill("B i t c h");
  await field.press("Enter");
  await expect(page.locator(".naming")).toContainText("not allowed");
  await field.fill("Rabbit Chaser");
  await field.press("Enter");
  await expect(page.getByRole("heading", { name: "Rabbit Chaser" })).toBeVisible();
});

test.describe("a hosted game", () => {
  test.use({ flags: "--steam --public-url https://tower.test" });

  test("offers only its own providers, then asks the player's age", async ({ page }) => {
    await page.goto("/");
    await expect(page.getByRole("button", { name: /Sign in with/ })).toHaveText(["Sign in with Steam"]);
    await page.getByTestId("play-as-guest").click();
    await page.getByLabel("Age in years").fill("12");
    await page.getByTestId("age").click();
    await expect(page.getByRole("alertdialog")).toContainText("cannot have an account");

    await page.reload();
    await page.getByTestId("play-as-guest").click();
    await page.getByLabel("Age in years").fill("30");
    await page.keyboard.press("Enter");
    await expect(page.getByTestId("class-mage")).toBeVisible();
  });
});
