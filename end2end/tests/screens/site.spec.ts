import { expect, test } from "../../support/test";
import { seriousFaults } from "../../support/tour";

const UPRIGHT_PHONE = { width: 390, height: 844 };
const under = (root: string, paths: string) => paths.split(" ").map((path) => `${root}/${path}`);

/** One of each kind. A long list is narrowed, since axe is slow over hundreds of like rows. */
const PAGES = [
  ...under("", "help privacy terms credits players/Aldric codex admin"),
  ...under("/codex", "creatures?q=whelp floors types bosses classes items?q=sword runs xp drops grading"),
  ...under("/codex", "creatures/DFMC-003 floors/1 types/beast bosses/10 classes/mage items/ITM-0436"),
  ...under("/admin", "review?q=M-THORNBACK review/DFMC-001 balance feedback tables telemetry"),
  ...under("/admin", "players players/1 reports log"),
];

test.use({ viewport: UPRIGHT_PHONE });

test("each kind of page of the site suits a phone and a screen reader", async ({ page, doors, server }) => {
  await doors.create();
  await page.goto(server.adminLink());
  for (const path of PAGES) {
    expect.soft((await page.goto(path))?.status(), path).toBe(200);
    const width = await page.evaluate(() => document.documentElement.scrollWidth);
    expect.soft(width, `${path} scrolls sideways`).toBe(UPRIGHT_PHONE.width);
    expect.soft(await seriousFaults(page), path).toEqual([]);
  }
});
