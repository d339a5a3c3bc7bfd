// The title comes first, and the rest of the game after it.

import { rule } from "../support/codex";
import { expect, test } from "../support/test";

const PLAY = "**/split_play*";

test.use({ expectedErrors: /split_play|Failed to fetch|ERR_FAILED|ERR_CONNECTION|WebSocket/ });

test("the title downloads none of the rest until it is touched", async ({ page }) => {
  const fetched: string[] = [];
  page.on("request", (request) => fetched.push(request.url()));
  await page.goto("/");
  await expect(page.getByTestId("class-warrior")).toBeVisible();
  expect(fetched.filter((url) => /\/(split|chunk)_/.test(url))).toEqual([]);

  const rest = page.waitForResponse(PLAY);
  await page.getByTestId("class-warrior").click();
  expect((await rest).ok()).toBe(true);
});

test("a name waits for a slow download, and is claimed after a failed one", async ({ page }) => {
  let fail = () => {};
  const failing = new Promise<void>((resolve) => {
    fail = resolve;
  });
  await page.route(PLAY, (route) => failing.then(() => route.abort()));
  await page.goto("/");
  await page.getByTestId("class-warrior").click();
  await page.getByTestId("name-input").fill("Aldric");
  await page.getByTestId("name-claim").click();
  await expect(page.getByText("on its way")).toBeVisible();
  fail();
  await expect(page.getByText("did not arrive")).toBeVisible();

  await page.unroute(PLAY);
  await page.getByTestId("name-claim").click();
  await page.getByTestId("enter").click();
  await expect(page.getByTestId("field-mob").first()).toBeVisible();
});

test("a title whose server has been upgraded reloads, rather than ask for what is gone", async ({
  page,
  server,
}) => {
  await page.route(PLAY, (route) => route.abort());
  await page.goto("/");
  await page.getByTestId("class-warrior").click();
  await page.getByTestId("name-input").fill("Aldric");
  await server.upgrade([rule("ichor_base", 3)]);
  const reloaded = page.waitForEvent("load");
  await page.getByTestId("name-claim").click();
  await reloaded;
  await expect(page.getByTestId("class-warrior")).toBeVisible();
});

test("a returning player is told when the rest does not come, and a reload mends it", async ({
  page,
  doors,
}) => {
  await doors.create();
  await page.route(PLAY, (route) => route.abort(), { times: 1 });
  await page.goto("/");
  await expect(page.getByText("did not arrive")).toBeVisible();
  await page.getByTestId("reload").click();
  await expect(page.getByTestId("field-mob").first()).toBeVisible();
});
