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

/** Battles may follow one another at once. A test's own edits come after these. */
const unpaced: Edit[] = [rule("pace_battle_millis", 0), rule("pace_round_millis", 0)];

/** Autoplay hardly waits. */
export const hasty: Edit[] = ["rest", "aim", "order", "result"].map((wait) =>
  rule(`autoplay_${wait}_millis`, 30),
);

export const SHIPPED_CODEX = join(import.meta.dirname, "../../codex");

/** Writes the shipped codex, with some cells changed, to `folder`. */
export function writeCodex(folder: string, edits: Edit[]): void {
  cpSync(SHIPPED_CODEX, folder, { recursive: true });
  for (const { file, key, column, value } of [...unpaced, ...edits]) {
    const [header = [], ...rows]: string[][] = parse(readFileSync(join(folder, file)));
    const chosen = rows.filter((row) => key === "*" || row[0] === key);
    if (chosen.length === 0 || !header.includes(column)) {
      throw new Error(`${file} has no cell at ${key}, ${column}`);
    }
    for (const row of chosen) row[header.indexOf(column)] = String(value);
    writeFileSync(join(folder, file), stringify([header, ...rows]));
  }
}
