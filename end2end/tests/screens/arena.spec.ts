import { randomUUID } from "node:crypto";
import type { APIRequestContext } from "@playwright/test";
import { duelling, lockIn, mage } from "../../support/arena";
import { rule } from "../../support/codex";
import { Doors } from "../../support/doors";
import { expect, tap, tapOn, test as tour } from "../../support/tour";

type Ask = (door: string, args?: object) => Promise<{ duel?: { id: number } }>;

const asking =
  (request: APIRequestContext, url: string): Ask =>
  async (door, args = {}) => {
    const data = { request_id: randomUUID(), ...args };
    const response = await request.post(`${url}/api/${door}`, { data });
    expect(response.ok(), await response.text()).toBe(true);
    return response.json();
  };

/** The rival plays through the doors, and their defence never casts its ultimate. */
const test = tour.extend<{ rival: Ask }>({
  rival: async ({ page, doors, playwright, server }, use) => {
    await mage(doors, "Maximilian Wolfe");
    await asking(page.request, server.url)("pvp");
    const request = await playwright.request.newContext();
    const [theirs, ask] = [new Doors(request, server.url), asking(request, server.url)];
    await theirs.create("mage", "Brunhilde Morrow");
    await theirs.configure({ play: { orders: { ultimate: "never" } } });
    await ask("pvp");
    await use(ask);
    await request.dispose();
  },
});

test.use({ codex: { edits: [...duelling, rule("cut_seconds", 1)] } });

test("the arena, the rankings and the trophies", async ({ page, doors, rival, server, stop }) => {
  const own = asking(page.request, server.url);
  for (const player of [rival, ...Array<Ask>(7).fill(own)]) {
    await player("pvp_concede", { id: (await player("pvp_attack")).duel?.id });
  }
  await own("pvp_dismiss", { defences: false });
  await doors.fight(3);
  await doors.open("hatch", { uid: (await doors.inBag("egg"))[0] });
  await page.goto("/");
  await tap(page, "menu", "menu-pvp");
  await tapOn(page.getByRole("button", { name: "Matches and codes" }));
  await tap(page, "pvp-code");
  await expect(page.getByTestId("pvp-code")).toHaveText("Wait on it");
  await expect(page.locator(".arena-row")).toHaveCount(8);
  await stop("arena");

  await expect(async () => {
    await tap(page, "window-close", "menu", "menu-rankings");
    await expect(page.getByTestId("rank-row").first()).toBeVisible({ timeout: 3000 });
  }).toPass();
  await expect(page.getByTestId("rank-own")).toHaveCount(2);
  await stop("rankings-pvp");
  await tapOn(page.getByRole("button", { name: "PvE" }));
  await page.getByRole("region", { name: "Highest Climb" }).getByTestId("rank-own").waitFor();
  await expect(page.getByTestId("rank-own")).toHaveCount(2);
  await stop("rankings-pve");
  await tapOn(page.getByTestId("rank-row").last());
  await page.getByTestId("profile-page").waitFor();
  await stop("profile");
  await tap(page, "window-close", "window-close", "menu", "menu-trophies");
  await page.getByTestId("trophy-hatched-1").waitFor();
  await stop("trophies");
});

test("a live match and its replay", async ({ page, rival, stop }) => {
  await page.goto("/");
  await tap(page, "menu", "menu-pvp", "pvp-find-match");
  await expect(page.getByTestId("pvp-find-match")).toHaveText("Leave the queue");
  await tap(page, "window-close");
  await page.getByTestId("pvp-queue").waitFor();
  await stop("queue");
  await rival("pvp_queue");
  await page.getByTestId("pvp-join").waitFor();
  await stop("ready-check");
  await tap(page, "pvp-join");
  await expect(page.getByTestId("pvp-join")).toBeDisabled();
  const { duel } = await rival("pvp_join");
  await page.locator(".commands:not([inert])").waitFor({ state: "attached" });
  await stop("match");
  await rival("pvp_concede", { id: duel?.id });
  await page.getByTestId("result-continue").waitFor();
  await stop("match-verdict");

  await tap(page, "result-continue", "menu", "menu-pvp", "pvp-attack");
  await page.locator(".commands:not([inert])").waitFor({ state: "attached" });
  await stop("attack");
  await lockIn(page, true);
  await page.getByTestId("result-continue").waitFor();
  await stop("attack-verdict");
  await tap(page, "result-share");
  const link = await page.getByTestId("replay-link").innerText();
  await stop("replay-link");
  await page.goto(link);
  await expect(page.getByTestId("replay-ending")).toContainText("wins");
  await stop("replay");
});

test("a new trophy", async ({ page, doors, stop }) => {
  await mage(doors, "Aldric");
  await doors.fight();
  await page.goto("/");
  await page.getByTestId("menu").waitFor();
  await doors.open("hatch", { uid: (await doors.inBag("egg"))[0] });
  // It would fade before it had been measured.
  await page.locator(".trophy-toast").evaluate((toast: HTMLElement) => {
    toast.style.animation = "none";
    toast.style.opacity = "1";
  });
  await stop("trophy-toast");
});
