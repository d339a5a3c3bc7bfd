import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { stringify } from "csv-stringify/sync";

/** Sets `column` in the rows of `file` whose first cell is `key`, or in every row for `*`. */
export type Edit = { file: string; key: string; column: string; value: string | number };

export const set = (file: string, key: string, column: string, value: string | number): Edit => ({
  file,
  key,
  column,
  value,
});

export const rule = (key: string, value: string | number): Edit => set("rules.csv", key, "Value", value);

/** Every system is open from the first floor. */
export const unlocked: Edit[] = [set("unlocks.csv", "*", "Floor", 1)];

/** One win clears a floor, and the party wins every fight in a round. */
export const pushover: Edit[] = [
  set("floors.csv", "*", "Wins_To_Clear", 1),
  set("wild_quality_weights.csv", "*", "HP_Factor", 0.001),
  set("bosses.csv", "*", "HP", 1),
  rule("hero_stat_floor", 500_000),
  rule("hero_hp_factor", 100),
];

const RARITIES = ["C", "UC", "R", "SR", "SSR"];

/** Battles may follow one another at once. A test's own edits come after these. */
const unpaced: Edit[] = [rule("pace_battle_millis", 0), rule("pace_round_millis", 0)];

/** Nothing drops by chance, no creature is a Mutant, and every foe has its floor's level. */
const luckless: Edit[] = [
  rule("drop_scale", 0),
  rule("mutant_chance_per_grade", 0),
  ...RARITIES.map((rarity) => set("key_drop_rates.csv", "*", `Chance_${rarity}`, 0)),
  set("level_offsets.csv", "*", "Weight", 0),
  set("level_offsets.csv", "0", "Weight", 1),
];

/** Every kill drops a piece, a stone and an egg. */
export const generous: Edit[] = [rule("drop_scale", 1000)];

/** Every foe on floor 1 is a Tusker, its one creature of that rarity. */
export const tuskers: Edit[] = RARITIES.map((rarity) =>
  set("encounter_weights.csv", "1", `Weight_${rarity}`, rarity === "SR" ? 100 : 0),
);

/** Each kill pays this much XP. */
export const killXp = (xp: number): Edit[] =>
  RARITIES.map((rarity) => set("XPCurve.csv", "*", `XP_Kill_${rarity}`, xp));

/** Autoplay hardly waits. */
export const hasty: Edit[] = ["rest", "aim", "order", "result"].map((wait) =>
  rule(`autoplay_${wait}_millis`, 30),
);

export const SHIPPED_CODEX = join(import.meta.dirname, "../../codex");

/** Writes the shipped codex, with some cells changed, to `folder`. */
export function writeCodex(folder: string, edits: Edit[]): void {
  cpSync(SHIPPED_CODEX, folder, { recursive: true });
  for (const { file, key, column, value } of [...unpaced, ...luckless, ...edits]) {
    const [header = [], ...rows]: string[][] = parse(readFileSync(join(folder, file)));
    const chosen = rows.filter((row) => key === "*" || row[0] === key);
    if (chosen.length === 0 || !header.includes(column)) {
      throw new Error(`${file} has no cell at ${key}, ${column}`);
    }
    for (const row of chosen) row[header.indexOf(column)] = String(value);
    writeFileSync(join(folder, file), stringify([header, ...rows]));
  }
}
