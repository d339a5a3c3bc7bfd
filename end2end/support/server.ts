import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { type Edit, SHIPPED_CODEX, writeCodex } from "./codex";

export const BINARY = process.env.HERUMON_BIN ?? join(import.meta.dirname, "../../target/debug/herumon");

/** Every game has this secret, so that the same play meets the same rolls. */
const SECRET = "01".repeat(32);
let newGame: Promise<Buffer> | undefined;

/** A game of its own: one process, on a free port and a throwaway data folder. */
export class Server {
  url = "";
  private process?: ChildProcess;
  private readonly folder = mkdtempSync(join(tmpdir(), "herumon-"));

  private constructor(
    edits: Edit[],
    private readonly flags: string[],
  ) {
    writeCodex(join(this.folder, "codex"), edits);
  }

  static async open(edits: Edit[], flags: string[]): Promise<Server> {
    newGame ??= Server.makeGame();
    const server = new Server(edits, flags);
    mkdirSync(join(server.folder, "data"), { mode: 0o700 });
    writeFileSync(join(server.folder, "data", "herumon.db"), await newGame, { mode: 0o600 });
    await server.start();
    return server;
  }

  /** A database that nobody has played in. */
  private static async makeGame(): Promise<Buffer> {
    const server = new Server([], []);
    await server.start();
    const made = readFileSync(server.backUp(), "latin1");
    await server.dispose();
    const [secret] = made.match(/secret[0-9a-f]{64}/) ?? [];
    if (!secret) throw new Error("a new game has no secret");
    return Buffer.from(made.replaceAll(secret, `secret${SECRET}`), "latin1");
  }

  private backUp(): string {
    const backup = join(this.folder, `${randomUUID()}.db`);
    execFileSync(BINARY, ["backup", backup, "--data", join(this.folder, "data")]);
    return backup;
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

  /** Puts a file in the operator's art folder. */
  replaceArt(name: string, content: string): void {
    const file = join(this.folder, "data", "art", name);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, content);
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
    const backup = this.backUp();
    writeFileSync(backup, readFileSync(backup, "latin1").replaceAll(text, sameLength), "latin1");
    execFileSync(BINARY, ["restore", backup, "--data", join(this.folder, "data")]);
    await this.start();
  }

  async dispose(): Promise<void> {
    await this.kill();
    rmSync(this.folder, { recursive: true });
  }
}
