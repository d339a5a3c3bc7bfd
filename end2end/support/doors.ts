import { randomUUID } from "node:crypto";
import { setTimeout } from "node:timers/promises";
import type { APIRequestContext, APIResponse } from "@playwright/test";

type Order = { action: "move"; slot: number } | { action: "wait" } | null;
type Conclusion = { victory?: object; defeat?: object };
type Report = { round?: { conclusion: Conclusion | null } };

export type Thing = { uid: number; place: string | object; kind: Record<string, Record<string, unknown>> };

export type Account = {
  hero: { name: string; xp: number };
  climb: { spot: number; open: number; floor_streak: number };
  wallet: Record<string, number>;
  things: Record<string, Thing>;
  pools: Record<string, { spawns: { id: number }[] }>;
  fight: { lineup: { teams: { moves: { cooldown: number }[] }[][] } } | null;
  rounds: object[];
  lessons: Record<string, { learnt: number } | "replaying">;
};

/** Plays through the same doors as the page, under the page's cookie, to reach a state quickly. */
export class Doors {
  constructor(
    private readonly request: APIRequestContext,
    private readonly url: string,
  ) {}

  private async post(door: string, args: object): Promise<APIResponse> {
    const response = await this.request.post(`${this.url}/api/${door}`, { data: args });
    if (response.status() !== 429 || (await response.json()).error !== "rate_limited") return response;
    await setTimeout(1000 * Number(response.headers()["retry-after"]));
    return this.post(door, args);
  }

  /** Opens a door that changes something, and throws if it refuses. */
  async open(door: string, args: object = {}): Promise<Report> {
    const response = await this.post(door, { request_id: randomUUID(), ...args });
    if (!response.ok()) throw new Error(`${door}: ${await response.text()}`);
    return (await response.json()).report;
  }

  async account(): Promise<Account> {
    return (await (await this.post("snapshot", {})).json()).account;
  }

  /** The uids of what lies in either bag and is of that sort. */
  async inBag(kind: "item" | "egg" | "creature"): Promise<number[]> {
    const things = Object.values((await this.account()).things);
    return things.filter((thing) => thing.place === "bag" && kind in thing.kind).map(({ uid }) => uid);
  }

  async uidOf(base: string): Promise<number | undefined> {
    return Object.values((await this.account()).things).find(({ kind }) => kind.item?.base === base)?.uid;
  }

  async create(heroClass = "warrior", name = "Aldric"): Promise<void> {
    await this.post("guest", {});
    await this.open("create", { class: heroClass, name });
  }

  /** Replaces the settings. One that is left out takes its default. */
  async configure(settings: object): Promise<void> {
    await this.open("settings", { settings });
  }

  async engage(): Promise<void> {
    const { climb, pools } = await this.account();
    await this.open("engage", { spawn: pools[climb.spot]?.spawns[0]?.id });
  }

  /** Has every standing unit use a move without a cooldown until the battle ends. */
  async finishBattle(): Promise<Conclusion> {
    const { fight, rounds } = await this.account();
    const units = (fight?.lineup.teams[0] ?? []).map(
      ({ moves }): Order => ({ action: "move", slot: moves.findIndex(({ cooldown }) => cooldown === 0) }),
    );
    for (let round = rounds.length + 1; ; ) {
      const response = await this.post("round", { request_id: randomUUID(), round, units });
      const body = await response.json();
      const fallen = body.reason?.unit?.fault === "down" ? body.reason.unit.seat : undefined;
      if (fallen !== undefined) units[fallen] = null;
      else if (!response.ok()) throw new Error(`round: ${body.message}`);
      else if (body.report.round.conclusion) return body.report.round.conclusion;
      else round++;
    }
  }

  /** Fights wild battles on this floor. Pair it with the `pushover` codex to be sure of winning. */
  async fight(battles = 1): Promise<void> {
    for (let fought = 0; fought < battles; fought++) {
      await this.engage();
      await this.finishBattle();
    }
  }

  /** Clears floors, bosses included, until it stands on `floor`. */
  async climbTo(floor: number): Promise<void> {
    for (
      let { climb, pools } = await this.account();
      climb.spot < floor;
      { climb, pools } = await this.account()
    ) {
      if (climb.open > climb.spot) {
        await this.open("travel", { floor: climb.spot + 1 });
      } else {
        await (pools[climb.spot] ? this.engage() : this.open("challenge"));
        await this.finishBattle();
      }
    }
  }
}
