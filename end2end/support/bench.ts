import { join } from "node:path";
import type { JSHandle, Page } from "@playwright/test";

const FOLDER = join(import.meta.dirname, "../../target/bench");

export interface Bench {
  /** Plays that many of `herumon sim bench`'s battles. */
  play(battles: number): { rounds: number; checksum: string };
  /** The milliseconds that the odds take where an account, given as JSON, stands. */
  timeForecast(account: string, battles: number): number;
}

/** Loads the WASM that `cargo xtask bench` built into an open page, with the server's codex. */
export async function loadBench(page: Page): Promise<JSHandle<Bench>> {
  for (const file of ["bench.js", "bench.wasm"]) {
    await page.route(`**/${file}`, (route) => route.fulfill({ path: join(FOLDER, file) }));
  }
  return page.evaluateHandle(async (script): Promise<Bench> => {
    const wasm = await import(script);
    await wasm.default({ module_or_path: "/bench.wasm" });
    const headers = { accept: "application/vnd.herumon.cells+json" };
    const codex = await (await fetch("/codex.json", { headers })).text();
    return {
      play: (battles) => JSON.parse(wasm.bench(codex, battles)),
      timeForecast: (account, battles) => wasm.time_forecast(codex, account, battles),
    };
  }, "/bench.js");
}
