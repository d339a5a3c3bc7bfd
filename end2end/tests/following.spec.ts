import type { Page } from "@playwright/test";
import { pushover } from "../support/codex";
import { test as base, expect } from "../support/test";

type Order = (fields: Record<string, string>) => Promise<void>;

/** `admin` sends a form of the first account's admin page. */
const test = base.extend<{ admin: Order }>({
  admin: async ({ playwright, server }, use) => {
    const request = await playwright.request.newContext();
    await request.get(server.adminLink());
    await use(async (form) => {
      const response = await request.post(`${server.url}/admin/players/1`, { form });
      expect(response.ok(), await response.text()).toBe(true);
    });
    await request.dispose();
  },
});

test.use({ codex: { edits: pushover }, expectedErrors: /status of 403/ });

test.beforeEach(({ doors }) => doors.create());

const ichor = (page: Page) => page.getByTestId("purse-ichor");
const GRANT = { order: "pay", currency: "Ichor", amount: "777" };

test("an idle page on the first floor shows a grant, a wipe and a restore", async ({ page, admin }) => {
  await page.goto("/");
  await expect(ichor(page)).toBeVisible();
  await admin(GRANT);
  await expect(ichor(page)).toContainText("777");

  await admin({ order: "wipe", confirm: "WIPE" });
  await expect(page.getByTestId("account-notice")).toContainText("has reset this account's character");
  await expect(page.getByTestId("class-mage")).toBeVisible();

  await admin({ order: "restore", copy: "1" });
  await expect(ichor(page)).toContainText("777");
  await expect(page.getByTestId("account-notice")).toBeHidden();
});

test("a restore takes away a battle that no longer exists", async ({ page, doors, admin }) => {
  await admin({ order: "copy" });
  await doors.engage();
  await page.goto("/");
  await expect(page.getByTestId("bt-lock-in")).toBeVisible();
  await admin({ order: "restore", copy: "1" });
  await expect(page.getByTestId("bt-lock-in")).toBeHidden();
  await expect(ichor(page)).toBeVisible();
});

test("a ban stops the page, and lifting it brings the game back, also on a page opened meanwhile", async ({
  page,
  admin,
}) => {
  await page.goto("/");
  for (const reloads of [false, true]) {
    await expect(ichor(page)).toBeVisible();
    await admin({ order: "sanction", sanction: "banned", reason: "Botting" });
    if (reloads) await page.reload();
    await expect(page.getByRole("alertdialog")).toContainText("Botting");
    await admin({ order: "pardon" });
    await expect(page.getByRole("alertdialog")).toBeHidden();
  }
  await expect(ichor(page)).toBeVisible();
});

test("it follows where no WebSocket gets through", async ({ page, admin }) => {
  await page.routeWebSocket(/socket/, (socket) => socket.close());
  await page.goto("/");
  await expect(ichor(page)).toBeVisible();
  await admin(GRANT);
  await expect(ichor(page)).toContainText("777");
});
