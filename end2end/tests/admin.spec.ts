import type { Locator, Page } from "@playwright/test";
import { expect, SERVER_DOWN, test } from "../support/test";

test.use({ expectedErrors: new RegExp(`409|422|503|${SERVER_DOWN.source}`) });

const heading = (page: Page) => page.getByRole("heading", { level: 1 });
const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
const logged = (page: Page, deed: string) => page.getByRole("cell", { name: deed, exact: true });

/** The later clicks come once the next page is there, and land on what it has under the name. */
async function tripleClick(page: Page, first: Locator, later = first): Promise<void> {
  await Promise.all([page.waitForEvent("load"), first.click()]);
  await later.hover();
  for (const clickCount of [2, 3]) {
    await page.mouse.down({ clickCount });
    await page.mouse.up({ clickCount });
  }
  await expect(page.locator("form[aria-busy]")).toHaveCount(0);
}

async function upload(page: Page, name: string, from: RegExp, to: string): Promise<void> {
  const table = await (await page.request.get(`/admin/tables/${name}`)).text();
  await page.goto("/admin/tables");
  const buffer = Buffer.from(table.replace(from, to));
  await page.getByLabel("Edited CSV").setInputFiles({ name, mimeType: "text/csv", buffer });
  await button(page, "Check it").click({ timeout: 120_000 });
}

/** Without the draft's page, whose simulation takes a while. */
async function publish(page: Page, name: string, from: RegExp, to: string): Promise<void> {
  const table = await (await page.request.get(`/admin/tables/${name}`)).text();
  const file = { name, mimeType: "text/csv", buffer: Buffer.from(table.replace(from, to)) };
  const draft = await page.request.post("/admin/tables", { multipart: { file }, maxRedirects: 0 });
  await expect(
    await page.request.post(draft.headers().location ?? "", { form: { note: "A test" } }),
  ).toBeOK();
}

test.beforeEach(async ({ page, doors, server }) => {
  await doors.create();
  await doors.configure({ guidance: { tutorial_arrows: false } });
  await page.goto(server.adminLink());
});

test("a form acts once on a triple click, and a question takes no click meant for its button", async ({
  page,
  doors,
}) => {
  await page.goto("/admin/players/1");
  await page.getByLabel("Currency").selectOption("Scrap");
  await page.getByLabel("Amount").fill("50");
  await Promise.all([page.waitForEvent("load"), button(page, "Pay").click({ clickCount: 3 })]);
  await expect(logged(page, "grant")).toHaveCount(1);
  expect((await doors.account()).wallet.Scrap).toBe(50);

  const things = async () => Object.keys((await doors.account()).things).length;
  await tripleClick(page, button(page, "Revoke").first(), button(page, "Revoke it"));
  await expect(heading(page)).toHaveText("Revoke it?");
  expect(await things()).toBe(4);
  await button(page, "Revoke it").click();
  await expect(page.getByRole("row", { name: "Before a revoke" })).toBeVisible();
  expect(await things()).toBe(3);

  await tripleClick(page, button(page, "Restore").last());
  await tripleClick(page, button(page, "Keep a copy"));
  await page.getByLabel("Type WIPE").fill("WIPE");
  await tripleClick(page, button(page, "Wipe"), button(page, "Restore").first());
  for (const deed of ["revoke", "restore", "keep copy", "wipe"])
    await expect(logged(page, deed)).toHaveCount(1);

  await page.goto("/admin");
  await page.getByLabel("Days").fill("0");
  await tripleClick(page, button(page, "Set retention"), button(page, "Erase it"));
  await page.getByRole("link", { name: "Cancel" }).click();
  await expect(page.getByLabel("Days")).toHaveValue("90");
});

test("a refused form comes back as it was typed, and a ban given a reason is still a ban", async ({
  page,
}) => {
  await page.goto("/admin/players/1");
  await page.getByLabel("Currency").selectOption("Ink");
  await page.getByLabel("Amount").fill("1,000");
  await button(page, "Pay").click();
  await expect(page.getByRole("alert")).toHaveText(/digits alone, such as 1000/);
  await expect(page.getByRole("alert")).toBeInViewport();
  await expect(page.getByLabel("Currency")).toHaveValue("Ink");
  await expect(page.getByLabel("Amount")).toHaveValue("1,000");

  await page.getByLabel("Make it").selectOption("banned");
  await button(page, "Apply").click();
  await expect(page.locator(".badge")).toHaveText("banned");
  await page.getByLabel("Reason, shown").fill("Botting.");
  await button(page, "Apply").click();
  await expect(logged(page, "ban")).toHaveCount(2);
  await expect(page.locator(".badge")).toHaveText("banned");
});

test("a damaged account says so to its player, and plays on once it is mended", async ({
  page,
  context,
  doors,
  server,
}) => {
  const whole = await doors.account();
  await server.corrupt('hero{"hero"', 'hero!"hero"');
  const game = await context.newPage();
  await game.goto("/");
  await expect(game.getByRole("alertdialog", { name: "This account is damaged" })).toContainText("account 1");

  await page.goto("/admin/players/1");
  await expect(page.getByRole("listitem")).toHaveText("hero is put back as the latest door left it.");
  await button(page, "Mend").click();
  await expect(heading(page)).toHaveText("Aldric");
  await game.getByTestId("reload").click();
  await expect(game.locator(".hud-floor").getByText("Threshold Meadow")).toBeVisible();
  expect((await doors.account()).hero).toEqual(whole.hero);
});

test("a draft that takes levels is published only once its box is ticked", async ({ page, doors }) => {
  await publish(page, "rules.csv", /xp_scale,10/, "xp_scale,1");
  const { hero } = await doors.account();
  while ((await doors.account()).hero.xp === hero.xp) await doors.fight();

  await upload(page, "rules.csv", /xp_scale,1,/, "xp_scale,200,");
  await expect(page.getByRole("alert").first()).toContainText("1 player would lose something");
  await expect(page.getByRole("row", { name: "account levels" })).toContainText(/level \d+ → 1/);
  await button(page, "Publish").click();
  await expect(page.locator("form[aria-busy]")).toHaveCount(0);
  await page.getByLabel("although it takes from 1 player").check();
  await Promise.all([page.waitForEvent("load"), button(page, "Publish").click({ clickCount: 3 })]);
  await expect(heading(page)).toHaveText("Edition 2");
});

test("a game whose edition no longer loads tells its players why it waits", async ({ page, server }) => {
  await publish(page, "zones.csv", /Grasslands/, "Greenlands");
  await server.corrupt("Greenlands", "Green,ands");
  await page.goto("/");
  await page.getByTestId("field-mob").first().dispatchEvent("click");
  await expect(page.getByRole("alert")).toContainText(
    "read-only because its published tables no longer load",
  );
});

test("editions of one day share a label on the charts", async ({ page, doors }) => {
  await doors.fight();
  for (const seconds of [61, 62, 63])
    await publish(page, "rules.csv", /respawn_seconds,\d+/, `respawn_seconds,${seconds}`);
  await page.goto("/admin/telemetry");
  const chart = page.locator(".chart").first();
  await expect(chart.locator(".mark")).toHaveCount(3);
  await expect(chart.locator(".marks text")).toHaveText("#1–#3");
});

test("a move is reviewed above the fold, by keys after a click on its scene, and its note is kept", async ({
  page,
}) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  for (const [entry, art] of [
    ["DFMC-001", ".portrait"],
    ["scene-1-cave", ".scenery"],
    ["M-THORNBACK-2", "iframe"],
  ] as const) {
    await page.goto(`/admin/review/${entry}`);
    await expect(page.locator(art)).toBeInViewport({ ratio: 1 });
    await expect(page.getByRole("button", { name: "Approve" })).toBeInViewport({ ratio: 1 });
  }
  const stepBy = async (key: string) => {
    await page.frameLocator("iframe").locator("#stage").click();
    await Promise.all([page.waitForEvent("load"), page.keyboard.press(key)]);
  };
  await stepBy("a");
  await page.getByLabel("Note").fill("Too loud");
  await stepBy("n");
  await expect(page).toHaveURL(/M-THORNBACK-4/);

  await page.goto("/admin/review?q=M-THORNBACK");
  await expect(page.getByRole("row", { name: "M-THORNBACK-2" })).toContainText("approved");
  await expect(page.getByRole("row", { name: "M-THORNBACK-3" })).toContainText("pendingToo loud");
});
