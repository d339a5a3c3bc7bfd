import type { Locator, Page } from "@playwright/test";
import { generous, pushover, set, tuskers, unlocked } from "../support/codex";
import type { Doors, Thing } from "../support/doors";
import { paintedShare, press } from "../support/stage";
import { expect, test } from "../support/test";

const larder = [
  ...generous,
  set("first_win_drops.csv", "2", "Grant", "Blood Pellet"),
  set("first_win_drops.csv", "3", "Grant", "Mutagen"),
  set("first_win_drops.csv", "4", "Grant", "Void Essence of Power"),
];
test.use({ codex: { edits: [...pushover, ...unlocked, ...larder] } });

const things = async (doors: Doors) => Object.values((await doors.account()).things);
const bagged = (all: Thing[]) => all.filter(({ place, kind }) => place === "bag" && kind.creature);

/** Hatches more eggs than floor 1 has lines, and answers two hatchlings of one line. */
async function twins(doors: Doors): Promise<[number, number]> {
  await doors.create();
  await doors.fight(4);
  await doors.open("hatch_all");
  const firstOfForm = new Map<unknown, number>();
  for (const { uid, kind } of bagged(await things(doors))) {
    const twin = firstOfForm.get(kind.creature?.form);
    if (twin) return [twin, uid];
    firstOfForm.set(kind.creature?.form, uid);
  }
  throw new Error("no two hatchlings are of one line");
}

async function openFromSheet(page: Page, consumer: number): Promise<void> {
  await page.goto("/");
  await page.getByTestId("menu").click();
  await page.getByTestId("menu-souls").click();
  await page.locator(`[data-uid="${consumer}"]`).click();
  await page.getByTestId("sheet-devour").click();
}

async function feed(page: Page, fodder: string): Promise<void> {
  await page.getByTestId("devour-slot").click();
  await page.getByTestId("fodder").filter({ hasText: fodder }).first().click();
  await page.getByTestId("devour-go").click();
  await page.getByTestId("confirm-yes").click();
}

test("a Fusion plays XP, grade and mutation in turn, on a painted creature", async ({ page, doors }) => {
  await page.emulateMedia({ reducedMotion: "no-preference" });
  const [consumer, fodder] = await twins(doors);
  for (const { uid, kind } of await things(doors)) {
    if (kind.consumables) await doors.open("devour", { consumer: fodder, fodder: uid });
  }
  await openFromSheet(page, consumer);
  await page.evaluate(() => {
    const note = () => {
      const beat = document.querySelector<HTMLElement>(".theatre");
      const running = beat?.getAnimations({ subtree: true }).filter((each) => each instanceof CSSAnimation);
      if (beat && running?.length) document.body.dataset.beats += ` ${beat.dataset.beat}`;
    };
    document.body.dataset.beats = "";
    new MutationObserver(note).observe(document.body, { subtree: true, attributeFilter: ["data-beat"] });
  });
  await feed(page, "Becomes a Mutant");

  const theatre = page.getByTestId("devour-theatre");
  await expect(theatre).toHaveAttribute("data-beat", "end");
  await expect(page.locator("body")).toHaveAttribute("data-beats", /xp grade mutant/);
  await expect(theatre).toContainText(/Level 8\s*Void\s*Mutant/);
  const figure = theatre.locator(".theatre-after");
  await expect(figure).toHaveAttribute("src", /-mutant\.webp/);
  const hide = () => figure.evaluate((image) => image.style.setProperty("visibility", "hidden"));
  expect(await paintedShare(page, figure, hide)).toBeGreaterThan(0.1);
  expect((await doors.account()).things[fodder]).toBeUndefined();

  await page.getByTestId("devour-continue").click();
  await page.getByTestId("devour-slot").click();
  await expect(page.getByText("Nothing in your soul bag would change this creature.")).toBeVisible();
  await expect(page.getByTestId("fodder")).toContainText(["EQUIPPED", "EQUIPPED"]);
  await page.getByTestId("fodder").first().click({ force: true });
  await expect(page.getByRole("status")).toContainText("It is equipped.");
});

test.describe("on a bad line", () => {
  test.use({ expectedErrors: /api\/devour/ });

  test("a lost answer is asked for again, and pays once", async ({ page, doors }) => {
    const [consumer] = await twins(doors);
    await openFromSheet(page, consumer);
    await page.route("**/api/devour", (route) => route.fetch().then(() => route.abort()), { times: 1 });
    await feed(page, "Blood Pellet");
    await page.getByTestId("devour-skip").click();
    await expect(page.getByTestId("devour-theatre")).toHaveAttribute("data-beat", "end");
    expect((await doors.account()).things[consumer]?.kind.creature?.xp).toBe(1000);
  });

  test("when the consumer has gone, nothing is consumed", async ({ page, doors }) => {
    const [consumer] = await twins(doors);
    await openFromSheet(page, consumer);
    // While the request is on its way. Any sooner, and the page would hear of it first.
    await page.route("**/api/devour", async (route) => {
      await doors.open("dismantle", { uid: consumer });
      await route.continue();
    });
    await feed(page, "Mutagen");
    await expect(page.getByRole("status")).toContainText("THE TARGET MOVED — NOTHING WAS CONSUMED");
    expect((await things(doors)).filter(({ kind }) => kind.consumables)).toHaveLength(3);
  });
});

test.describe("with a well-fed bag", () => {
  const pellets = ["5", "6", "7"].map((win) => set("first_win_drops.csv", win, "Grant", "Blood Pellet"));
  test.use({ codex: { edits: [...pushover, ...unlocked, ...larder, ...pellets] } });

  test("the window has one size in each arrangement, and never clips", async ({ page, doors }) => {
    const [consumer] = await twins(doors);
    await doors.fight(3);
    const all = await things(doors);
    const fodder = all.find(({ kind }) => kind.consumables?.of === "Blood Pellet")?.uid;
    for (const { uid } of bagged(all).slice(-4)) await doors.open("devour", { consumer: uid, fodder });
    await openFromSheet(page, consumer);

    const frame = page.getByRole("dialog", { name: "Devour" });
    const box = async (part: Locator) => (await part.boundingBox()) ?? { y: 0, width: 0, height: 0 };
    const bottom = (part: Locator) => box(part).then(({ y, height }) => y + height);
    for (const [width, height] of [
      [1920, 1080],
      [1423, 687],
      [1056, 594],
      [1067, 487],
      [844, 390],
      [390, 668],
    ] as const) {
      await page.setViewportSize({ width, height });
      const scale = Math.min(width / 1920, height / 1080);
      await expect.poll(async () => (await box(page.locator("#stage"))).width).toBeCloseTo(1920 * scale, 0);
      const wanted =
        scale < 0.55 ? { width: 1920, height: 1080, rows: 5 } : { width: 1020, height: 860, rows: 7 };
      await expect.poll(async () => (await box(frame)).width / scale).toBeCloseTo(wanted.width, 0);
      expect((await box(frame)).height / scale).toBeCloseTo(wanted.height, 0);
      expect(await bottom(page.getByTestId("devour-go"))).toBeLessThan(await bottom(frame));

      await page.getByTestId("devour-slot").click();
      await expect(page.getByTestId("fodder")).toHaveCount(wanted.rows);
      const back = page.getByTestId("fodder-back");
      expect(await bottom(page.getByTestId("fodder").last())).toBeLessThan((await box(back)).y);
      expect(await bottom(back)).toBeLessThan(await bottom(frame));
      await back.click();
    }
  });
});

test.describe("with only hatchlings of another line", () => {
  test.use({ codex: { edits: [...pushover, ...unlocked, ...tuskers] } });

  test("they are greyed, with the reason", async ({ page, doors }) => {
    await doors.create();
    await doors.fight();
    await doors.open("hatch_all");
    await page.goto("/");
    await press(page, "menu", "menu-equip", "eq-party-first", "sheet-devour", "devour-slot");
    const hatchling = page.getByTestId("fodder").filter({ hasText: "Tusker" });
    await expect(hatchling).toContainText("its grade passes only within its own line");
    await expect(hatchling.locator(".fodder-name")).toHaveCSS("filter", "grayscale(1)");
  });
});

test("several are devoured under one question and one request", async ({ page, doors }) => {
  const [consumer] = await twins(doors);
  const stacks = async () => (await things(doors)).filter(({ kind }) => kind.consumables);
  expect(await stacks()).toHaveLength(3);
  const requests: string[] = [];
  page.on("request", (request) => requests.push(request.url()));
  await openFromSheet(page, consumer);
  await press(page, "devour-slot", "fodder-several");
  for (const name of ["Blood Pellet", "Mutagen", "Essence"]) {
    await page.getByTestId("fodder").filter({ hasText: name }).click();
  }
  await press(page, "fodder-done");
  await expect(page.getByTestId("devour-preview")).toContainText(/XP.*to Void.*Becomes a Mutant/);
  await press(page, "devour-go");
  await expect(page.getByRole("alertdialog")).toContainText(/Devour all 3\?.*Blood Pellet.*Mutagen/s);
  await page.getByTestId("confirm-yes").dblclick();
  await expect.poll(stacks).toHaveLength(0);
  expect(requests.filter((url) => url.endsWith("/api/devour"))).toHaveLength(1);
});
