import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { type Edit, SHIPPED_CODEX, writeCodex } from "./codex";

export const BINARY = process.env.HERUMON_BIN ?? join(import.meta.dirname, "../../target/debug/herumon");

/** A game of its own: one process, on a free port and a throwaway data folder. */
export class Server {
  url = "";
  private process?: ChildProcess;
  private readonly folder = mkdtempSync(join(tmpdir(), "herumon-"));

  constructor(
    edits: Edit[],
    private readonly flags: string[] = [],
  ) {
    writeCodex(join(this.folder, "codex"), edits);
  }

  /** Starts it, on the port that it had before if it had one. */
  async start(): Promise<void> {
    const port = this.url ? new URL(this.url).port : "0";
    const flags = [
      "--port",
      port,
      "--data",
      join(this.folder, "data"),
      "--codex",
      join(this.folder, "codex"),
    ];
    const child = spawn(BINARY, [...flags, ...this.flags], { stdio: ["ignore", "pipe", "inherit"] });
    this.process = child;
    for await (const line of createInterface(child.stdout)) {
      const [url] = line.match(/http:\/\/\S+/) ?? [];
      if (url) {
        this.url = url;
        return;
      }
    }
    throw new Error("the server ended without printing its URL");
  }

  /** The URL that `herumon admin-link` prints. */
  adminLink(): string {
    return this.linkFrom("admin-link");
  }

  /** Has the bot play an account up to a floor, and answers its sign-in URL. */
  demoLink(floor: number): string {
    // The bot needs the drops that the tests' codex leaves out.
    return this.linkFrom("demo", "--floor", String(floor), "--codex", SHIPPED_CODEX);
  }

  private linkFrom(...command: string[]): string {
    const flags = ["--port", new URL(this.url).port, "--data", join(this.folder, "data")];
    return (
      execFileSync(BINARY, [...command, ...flags], { encoding: "utf8" })
        .trim()
        .split("\n")
        .at(-1) ?? ""
    );
  }

  /** Ends it as a power cut would. */
  async kill(): Promise<void> {
    if (this.process?.exitCode === null && this.process.signalCode === null) {
      this.process.kill("SIGKILL");
      await once(this.process, "exit");
    }
  }

  /** Restarts it on another codex. */
  async upgrade(edits: Edit[]): Promise<void> {
    await this.kill();
    writeCodex(join(this.folder, "codex"), edits);
    await this.start();
  }

  /** Restarts it with some text in its database overwritten, as a failing disk might. */
  async corrupt(text: string, sameLength: string): Promise<void> {
    await this.kill();
    const backup = join(this.folder, `${randomUUID()}.db`);
    const run = (command: string) =>
      execFileSync(BINARY, [command, backup, "--data", join(this.folder, "data")]);
    run("backup");
    writeFileSync(backup, readFileSync(backup, "latin1").replaceAll(text, sameLength), "latin1");
    run("restore");
    await this.start();
  }

  async dispose(): Promise<void> {
    await this.kill();
    rmSync(this.folder, { recursive: true });
  }
}
