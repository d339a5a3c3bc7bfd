import { anotherMage, duelling, lockIn, mage, press, QUIET } from "../support/arena";
import { rule } from "../support/codex";
import { Doors } from "../support/doors";
import { expect, SERVER_DOWN, test } from "../support/test";

test.use({ codex: { edits: [...duelling, rule("cut_seconds", 1)] } });

test.describe(() => {
  test.use({ expectedErrors: SERVER_DOWN });

  test("two browsers play all three games, through a disconnect and a restart", async ({
    page,
    doors,
    browser,
    server,
  }) => {
    await mage(doors, "Aldric");
    await doors.engage();
    const rival = await anotherMage(browser, server.url, "Brenna");
    const both = [page, rival];
    const expectGame = async (game: number) => {
      for (const side of both) await expect(side.locator(".battle-round")).toContainText(`Game ${game}`);
    };
    for (const side of both) {
      await side.goto(server.url);
      await press(side, "menu", "menu-pvp", "pvp-find-match");
    }
    for (const side of both) await press(side, "pvp-join");

    await expectGame(1);
    // Each player's own team stands on the left.
    await expect(rival.locator(".unit:not(.away)").first()).toContainText("Brenna");
    await lockIn(page, true);
    await expect(rival.getByTestId("duel-rival")).toContainText("Locked in");
    await lockIn(rival, false);

    await expectGame(2);
    await rival.goto("about:blank");
    await lockIn(page, false);
    await rival.goto(server.url);
    await expect(rival.getByTestId("duel-rival")).toContainText("Locked in");
    await expect(rival.getByTestId("duel-rival").locator(".won")).toHaveCount(1);
    await lockIn(rival, true);

    await expectGame(3);
    await server.kill();
    await lockIn(page, false);
    await server.start();
    await lockIn(rival, true);

    await expect(rival.getByRole("dialog", { name: "Victory" })).toContainText(
      /2 – 1 against Aldric.*1,016\+16/,
    );
    await expect(page.getByRole("dialog", { name: "Defeat" })).toContainText(/1 – 2 against Brenna.*984−16/);
    await rival.context().close();
    await press(page, "result-continue");
    await expect(page.locator(".battle-place").first()).toContainText("Floor 1");
    await lockIn(page, true);
    await expect(page.getByRole("dialog", { name: "Victory" })).toContainText("Spoils");
  });
});

test("an attack is ranked, reported to its defender, and replayed for a stranger", async ({
  page,
  doors,
  browser,
  server,
}) => {
  const defender = await anotherMage(browser, server.url, "Brenna");
  await new Doors(defender.request, server.url).configure({
    ...QUIET,
    play: { orders: { ultimate: "never" } },
  });
  await defender.request.post(`${server.url}/api/pvp`, { data: {} });
  await mage(doors, "Aldric");
  await page.goto("/");
  await press(page, "menu", "menu-pvp", "pvp-attack");
  await expect(page.locator(".battle-place").first()).toContainText("Against Brenna");
  await lockIn(page, true);
  await expect(page.getByRole("dialog", { name: "Victory" })).toContainText("1,662+162");
  await press(page, "result-share");
  const link = (await page.getByTestId("replay-link").textContent()) ?? "";
  await press(page, "confirm-no", "result-continue", "menu", "menu-pvp");
  await expect(page.getByTestId("pvp-attack-terms")).toContainText("9 attacks left");

  const own = page.getByRole("region", { name: "Auto PvP" }).getByTestId("rank-own");
  await expect(async () => {
    await press(page, "window-close", "menu", "menu-rankings");
    await expect(own).toContainText("1,662", { timeout: 2000 });
  }).toPass();
  await own.getByRole("button").click();
  await expect(page.getByRole("dialog", { name: "Profile" })).toContainText("1 won · 0 lost");
  await page.goto((await page.getByTestId("profile-page").getAttribute("href")) ?? "");
  await expect(page.getByRole("heading", { name: "Aldric" })).toBeVisible();

  await defender.goto(server.url);
  await press(defender, "menu", "menu-pvp");
  await expect(defender.getByTestId("pvp-defences")).toContainText("1 defence and held 0");
  await expect(defender.locator(".arena-row.fresh")).toContainText("Aldric");
  await defender.context().close();

  await page.context().clearCookies();
  await page.goto(link);
  await expect(page.getByTestId("replay-proof")).toContainText("Verified");
  await expect(page.getByTestId("replay-ending")).toHaveText("Aldric wins");
  // Space pauses before the restarted replay's first action.
  await page.getByTestId("replay-restart").evaluate((restart: HTMLElement) => {
    restart.click();
    window.dispatchEvent(new KeyboardEvent("keydown", { key: " " }));
  });
  await expect(page.getByTestId("replay-play")).toHaveText("Play");
  await page.getByRole("button", { name: "×4" }).click();
  await page.waitForTimeout(1000);
  await expect(page.locator(".unit.down")).toHaveCount(0);
  await press(page, "replay-step");
  await expect(page.locator(".unit.down")).toHaveCount(3);
  expect(await page.context().cookies()).toEqual([]);
});

test("a replay from an older engine plays from its kept events, and the wall shows a new trophy", async ({
  page,
  doors,
}) => {
  await mage(doors, "Aldric");
  await doors.fight();
  const egg = Object.values((await doors.account()).things).find((thing) => thing.kind.egg);
  await doors.open("hatch", { uid: egg?.uid });
  await page.goto("/");
  await press(page, "menu", "menu-trophies");
  await expect(page.getByTestId("trophy-hatched-1").getByRole("img")).toHaveAccessibleName("Earned");
  await expect(page.getByTestId("trophy-hatched-100")).toContainText("1 / 100");

  const { path } = await (await page.request.post("/api/share", { data: { battle: 1 } })).json();
  await page.route("**/data", async (route) => {
    const replay = await (await route.fetch()).json();
    await route.fulfill({ json: { ...replay, recording: { ...replay.recording, engine: 0, games: [] } } });
  });
  await page.goto(path);
  await expect(page.getByTestId("replay-proof")).toContainText("Not verified");
  await page.getByRole("button", { name: "×4" }).click();
  await expect(page.getByTestId("replay-ending")).toHaveText("Victory");
  await expect(page.locator(".unit.away.down")).toHaveCount(3);
});

test.describe(() => {
  test.use({ expectedErrors: /status of 404/ });

  test("a dead replay link leads on to the game", async ({ page }) => {
    await page.goto("/replay/0123abcd");
    await expect(page.getByRole("alert")).toContainText("no replay at this link");
    await page.getByRole("link", { name: "Climb the tower" }).click();
    await expect(page.getByTestId("class-mage")).toBeVisible();
  });
});
