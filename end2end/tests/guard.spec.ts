import type { Locator, Page } from "@playwright/test";
import { generous, killXp, pushover, rule, set, tuskers, unlocked } from "../support/codex";
import { fightByHand, press } from "../support/stage";
import { expect, test } from "../support/test";

const COWL = "ITM-0472";

/** The doors that change nothing of worth, and that the page opens by itself. */
const HARMLESS = /\/(guest|snapshot|pulse|look|tend|learn|mark_seen|settings|membership|round|pvp)$/;

/** Everything can be afforded, and no attempt at a grade fails. */
const affluent = [
  ...pushover,
  ...unlocked,
  ...tuskers,
  set("first_win_drops.csv", "4", "Grant", "ITM-0381"),
  set("first_win_drops.csv", "8", "Grant", "Blood Pellet"),
  // The piece that pays for it all is a drop, of any grade.
  ...["Worn", "Common", "Uncommon", "Rare", "Epic"].map((grade) => set("dismantle.csv", "1", grade, 5000)),
  set("grading.csv", "*", "Chance", 1),
  set("inventory_slots.csv", "*", "Cost", 0),
  set("soul_slots.csv", "*", "Cost", 0),
  set("pens.csv", "2", "Price", 1),
  rule("extra_attacks_wraithgold", 0),
  rule("reroll_ink", 0),
  rule("boss_return_seconds", 0),
];

/** Watches which doors the page opens, and how many clicks get through to a control. */
async function watch(page: Page) {
  const opened: string[] = [];
  page.on("request", (request) => {
    if (request.method() === "POST" && !HARMLESS.test(request.url()))
      opened.push(request.url().replace(/.*\//, ""));
  });
  await page.goto("/");
  const clicks = await page.evaluateHandle(() => {
    const seen = { count: 0 };
    document.addEventListener("click", () => seen.count++);
    return seen;
  });
  return { opened, clicks: () => clicks.evaluate((seen) => seen.count) };
}

/** Clicks a control in the instant in which it appears or changes, as a hand already on its way would. */
async function clickOnSight(page: Page, anchor: string, watched: string): Promise<() => Promise<unknown>> {
  const state = await page.evaluateHandle(
    ({ anchor, watched }) => {
      const find = (name: string) =>
        document.querySelector<HTMLElement>(`[data-anchor="${name}"]:not([inert] *)`);
      const [before, state] = [find(watched)?.textContent, { clicked: false }];
      const observer = new MutationObserver(() => {
        if (find(watched)?.textContent === before || !find(anchor)) return;
        observer.disconnect();
        // After the page's own microtasks, as a real click would be.
        setTimeout(() => {
          find(anchor)?.click();
          state.clicked = true;
        });
      });
      observer.observe(document.body, {
        subtree: true,
        childList: true,
        characterData: true,
        attributes: true,
      });
      return state;
    },
    { anchor, watched },
  );
  return () => page.waitForFunction((state) => state.clicked, state);
}

for (const clickCount of [2, 3]) {
  test.describe(`${clickCount} clicks in a row`, () => {
    test.use({ codex: { edits: [...affluent, ...generous] } });

    test("act once on every control that spends or destroys, and on whatever covers one", async ({
      page,
      doors,
    }) => {
      await doors.create();
      await doors.configure({ guidance: { tutorial_arrows: false } });
      await doors.fight(8);
      await doors.open("dismantle", { uid: await doors.uidOf("ITM-0492") });
      await doors.open("equip", { slot: "head", piece: await doors.uidOf(COWL) });
      await doors.open("save_build", { number: 1 });
      const { opened, clicks } = await watch(page);

      const mash = async (control: string | Locator, ...expected: string[]) => {
        const target =
          typeof control === "string"
            ? page.locator(`[data-anchor="${control}"]:not([inert] *)`).first()
            : control;
        const before = await clicks();
        const answered = expected.map((door) => page.waitForResponse(`**/api/${door}`));
        await target.click({ clickCount, delay: 40 });
        for (const answer of await Promise.all(answered)) expect(answer.ok()).toBe(true);
        expect([await clicks(), opened.splice(0)], `${control}`).toEqual([before + 1, expected]);
      };
      const agreeTo = async (control: string | Locator, door: string) => {
        await mash(control);
        await mash("confirm-yes", door);
      };
      const go = async (...anchors: string[]) => {
        for (const anchor of anchors) await mash(anchor);
      };

      await go("menu", "menu-equip", "eq-slot-head", "eq-upgrade");
      await mash("upg-once", "upgrade");
      for (let grades = 0; grades < 2; grades++) await agreeTo("upg-all-in", "upgrade_all");
      await go("eq-socket");
      await agreeTo("eq-pick-stone", "socket");
      await agreeTo("eq-unsocket", "unsocket");
      await go("eq-scroll");
      await agreeTo("eq-pick-stone", "enchant");
      await agreeTo("eq-reroll", "reroll");
      await go("eq-reroll", "confirm-no", "window-close", "eq-builds");
      await agreeTo("build-overwrite", "save_build");
      await agreeTo("build-forget", "forget_build");
      await go("window-close", "eq-classes");
      await agreeTo("cls-buy", "buy_class");
      await go("window-close", "eq-party-first", "sheet-devour", "devour-slot", "fodder");
      await agreeTo("devour-go", "devour");
      await go("devour-continue", "window-close", "window-close", "window-close");

      await go("menu", "menu-inv", "bag-piece");
      await agreeTo("item-dismantle", "dismantle");
      await go("inv-dismantle", "bag-piece");
      await agreeTo("sweep-go", "sweep");
      await agreeTo("inv-expand", "expand");
      await go("inv-cross", "bag-egg");
      await mash("hatch-yes", "hatch");
      await go("hatch-continue");
      await mash("inv-hatch-all", "hatch_all");
      await go("hatch-continue", "window-close", "menu", "menu-breed");
      await agreeTo("pen-buy", "buy_pen");
      await mash("pen-best", "breed");
      await mash("pen-switch", "switch_pen");
      await agreeTo("pen-take-out", "unpen");

      await go("window-close", "menu", "menu-shop");
      await agreeTo("shop-incense-trial", "buy_boon");
      await agreeTo("shop-souls", "expand");
      await agreeTo("shop-attacks", "buy_attacks");
      await go("shop-trader-tab");
      await page.getByRole("slider").first().press("End");
      await agreeTo("trade", "trade");
    });
  });

  test.describe(`${clickCount} clicks in a den`, () => {
    test.use({
      codex: { edits: [...affluent, ...killXp(30_000), set("key_drop_rates.csv", "1", "Chance_SR", 1)] },
    });

    test("spend one key on CHALLENGE, and none on what covers it", async ({ page, doors }) => {
      await doors.create();
      await doors.fight(2);
      await doors.climbTo(10);
      const { opened } = await watch(page);
      const [challenge, leave] = [page.getByTestId("boss-challenge"), page.getByTestId("result-continue")];
      const place = (await challenge.boundingBox()) ?? { x: 0, y: 0, width: 0, height: 0 };
      await challenge.click({ clickCount, delay: 40 });
      await page.getByTestId("bt-lock-in").waitFor();
      await fightByHand(page);

      // Wherever the result's contents put CONTINUE, it is moved over CHALLENGE.
      await leave.evaluate((button, { x, y }) => {
        const [{ left, top }, scale] = [button.getBoundingClientRect(), innerWidth / 1920];
        button.style.transform = `translate(${(x - left) / scale}px, ${(y - top) / scale}px)`;
      }, place);
      await leave.click({ clickCount, delay: 40, position: { x: place.width / 2, y: place.height / 2 } });
      await expect(challenge).toBeEnabled();
      await page.getByTestId("ready-to-advance").click({ clickCount, delay: 40 });
      await page.getByTestId("advance-continue").click({ clickCount, delay: 40 });
      await expect(challenge).toBeEnabled();
      expect(opened).toEqual(["challenge", "advance"]);
    });
  });
}

test.describe("a single click", () => {
  test.use({ codex: { edits: affluent } });

  test("does not count on a control that has only just been uncovered", async ({ page, doors }) => {
    await doors.create();
    await doors.climbTo(10);
    const { opened } = await watch(page);
    await page.getByTestId("menu").click();
    await page.getByTestId("menu-game").waitFor();
    const clicked = await clickOnSight(page, "boss-challenge", "boss-challenge");
    await page.keyboard.press("Escape");
    await clicked();
    await expect(page.getByTestId("boss-challenge")).toBeEnabled();
    expect(opened).toEqual([]);
  });

  test("does not count at a price that has only just appeared", async ({ page, doors }) => {
    await doors.create();
    await doors.fight(3);
    await doors.open("dismantle", { uid: await doors.uidOf(COWL) });
    const { opened } = await watch(page);
    await press(page, "menu", "menu-equip", "eq-weapon-slot", "eq-upgrade");
    const clicked = await clickOnSight(page, "upg-once", "upg-price");
    await page.getByTestId("upg-once").click();
    await clicked();
    await expect(page.getByTestId("upg-once")).toBeEnabled();
    expect(opened).toEqual(["upgrade"]);
  });
});
