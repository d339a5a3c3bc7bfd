import { test as base, expect } from "@playwright/test";
import type { Edit } from "./codex";
import { Doors } from "./doors";
import { Server } from "./server";

type Fixtures = {
  /** Changes to the codex that this test's server loads. */
  codex: { edits: Edit[] };
  /** More flags for its command line, divided by spaces. */
  flags: string;
  /** Console errors that the test brings about on purpose. */
  expectedErrors: RegExp | undefined;
  server: Server;
  doors: Doors;
};

/** What Chromium says of a request whose server is killed, by how far the request had got. */
export const SERVER_DOWN =
  /ERR_(CONNECTION_\w+|EMPTY_RESPONSE|SOCKET_NOT_CONNECTED|CONTENT_LENGTH_MISMATCH)|WebSocket connection/;

/** Gives each test its own server, and fails it on any console error. */
export const test = base.extend<Fixtures>({
  codex: [{ edits: [] }, { option: true }],
  flags: ["", { option: true }],
  expectedErrors: [undefined, { option: true }],

  server: async ({ codex, flags }, use) => {
    const server = await Server.open(codex.edits, flags.split(" ").filter(Boolean));
    await use(server);
    await server.dispose();
  },

  baseURL: async ({ server }, use) => use(server.url),

  doors: async ({ page, server }, use) => use(new Doors(page.request, server.url)),

  page: async ({ page, expectedErrors }, use) => {
    const errors: string[] = [];
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (message) => {
      if (message.type() === "error") errors.push(`${message.text()} (${message.location().url})`);
    });
    await use(page);
    expect(errors.filter((error) => !expectedErrors?.test(error))).toEqual([]);
  },
});

export { expect };
