import { hasty, pushover, rule, unlocked } from "../support/codex";
import { doubleSpeed } from "../support/settings";
import { hoverCreature } from "../support/stage";
import { expect, SERVER_DOWN, test } from "../support/test";

const quick = [...pushover, ...hasty, ...unlocked];

test.use({
  codex: { edits: quick },
  expectedErrors: new RegExp(`409|422|429|${SERVER_DOWN.source}`),
});

test.beforeEach(async ({ page, doors }) => {
  await doors.create();
  await doors.open("settings", doubleSpeed({ auto_advance: false }));
  await page.goto("/");
  await page.getByTestId("autoplay").waitFor();
});

test("the newest window takes over, and the older says so until it is reloaded", async ({ page, doors }) => {
  const newer = await page.context().newPage();
  await newer.goto("/");
  await newer.getByTestId("autoplay").waitFor();
  await page.keyboard.press("a");
  await expect(page.getByRole("alertdialog", { name: "Playing elsewhere" })).toBeVisible();
  expect((await doors.account()).fight).toBeNull();

  await page.getByTestId("reload").click();
  await expect(page.getByRole("alertdialog")).toBeHidden();
  await page.getByTestId("autoplay").waitFor();
  await newer.evaluate(() => window.dispatchEvent(new Event("focus")));
  await expect(newer.getByRole("alertdialog", { name: "Playing elsewhere" })).toBeVisible();
});

test("after an upgrade the page reloads between battles, and autoplay carries on", async ({
  page,
  doors,
  server,
}) => {
  await page.route(
    "**/api/round",
    async (route) => {
      await server.upgrade([...quick, rule("ichor_base", 3)]);
      await route.continue();
    },
    { times: 1 },
  );
  const reloaded = page.waitForEvent("load");
  await page.getByTestId("autoplay").click();
  await reloaded;
  expect((await doors.account()).climb.floor_streak).toBe(1);
  await expect(page.getByTestId("tally")).toContainText("2Battles");
});

test("an upgrade that refuses the battle under way reloads the page at once", async ({ page, doors }) => {
  await page.route("**/api/round", (route) =>
    route.fulfill({ status: 422, headers: { "herumon-build": "newer" }, json: { error: "battle_outdated" } }),
  );
  const reloaded = page.waitForEvent("load");
  await page.getByTestId("autoplay").click();
  await reloaded;
  expect((await doors.account()).fight).not.toBeNull();
});

test("what is pressed while the server is away is refused, and not queued", async ({
  page,
  doors,
  server,
}) => {
  const creature = await hoverCreature(page);
  await server.kill();
  await page.evaluate(() => window.dispatchEvent(new Event("focus")));
  await expect(page.getByText("Reconnecting")).toBeVisible();
  await creature.getByTestId("field-mob").click();
  await expect(page.getByText("That must wait")).toBeVisible();
  await server.start();
  await expect(page.getByText("Reconnecting")).toBeHidden();
  expect((await doors.account()).fight).toBeNull();
});

test("a request that stalls is given up and sent again", async ({ page }) => {
  await page.route("**/api/engage", () => {}, { times: 1 });
  await page.getByTestId("autoplay").click();
  await expect(page.getByTestId("tally")).toContainText("1Battles");
});

test("a request that is rate-limited is sent again, once the wait is over", async ({ page }) => {
  const asked: { at: number; body: string | null }[] = [];
  await page.route("**/api/engage", async (route) => {
    if (asked.push({ at: Date.now(), body: route.request().postData() }) > 1) return route.continue();
    const pulse = await page.request.post(new URL("pulse", route.request().url()).href, { data: {} });
    const headers = { "retry-after": "2", "herumon-build": pulse.headers()["herumon-build"] ?? "" };
    await route.fulfill({ status: 429, headers, json: { error: "rate_limited", seconds: 2 } });
  });
  await page.getByTestId("autoplay").click();
  await expect(page.getByTestId("tally")).toContainText("1Battles");
  const [refused, repeated] = asked;
  expect(repeated?.body).toBe(refused?.body);
  expect((repeated?.at ?? 0) - (refused?.at ?? 0)).toBeGreaterThanOrEqual(2000);
});
