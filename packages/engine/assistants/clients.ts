/** The clients that the user's MCP servers are serving: a file each, kept fresh by its server. */
import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { formatJson } from "../project/json-files.ts";
import { writeAtomically } from "../project/atomic-write.ts";
import { makeStateDir, readUserFile, type User } from "../project/user.ts";
import { expectedFailure } from "../runtime/failure.ts";
import { isRunning } from "../project/temporary.ts";

const FOLDER = "clients";

export const HEARTBEAT_MS = 30_000;

/** A killed server leaves its file, and another process may get its id. */
const SILENCE_MS = 3 * HEARTBEAT_MS;

export const ConnectedClient = z.object({
  id: z.uuid(),
  name: z.string().describe("What the client calls itself."),
  version: z.string(),
  since: z.number().describe("Epoch milliseconds."),
  transport: z.enum(["stdio", "http", "api"]),
  project: z
    .string()
    .nullable()
    .describe("Null while the server has not had to choose one."),
});
export type ConnectedClient = z.infer<typeof ConnectedClient>;

const ClientFile = ConnectedClient.extend({
  pid: z.int().positive(),
  seenAt: z.number(),
});

function fileOf(user: User, id: string): string {
  return join(user.stateDir, FOLDER, `${id}.json`);
}

export function announceClient(user: User, client: ConnectedClient): void {
  makeStateDir(user);
  const file = { ...client, pid: process.pid, seenAt: Date.now() };
  writeAtomically(fileOf(user, client.id), formatJson(file), { fsync: false });
}

export function forgetClient(user: User, id: string): void {
  rmSync(fileOf(user, id), { force: true });
}

function readClient(user: User, name: string): ConnectedClient | undefined {
  try {
    const file = readUserFile(user, join(FOLDER, name), ClientFile);
    if (!file) return undefined;
    const { pid, seenAt, ...client } = file;
    if (isRunning(pid) && Date.now() - seenAt < SILENCE_MS) return client;
    // A server that was only asleep writes it again.
    forgetClient(user, client.id);
  } catch (error) {
    expectedFailure(error);
  }
  return undefined;
}

/** Longest connected first. */
export function listClients(user: User): ConnectedClient[] {
  const folder = join(user.stateDir, FOLDER);
  return (existsSync(folder) ? readdirSync(folder) : [])
    .filter((name) => name.endsWith(".json"))
    .flatMap((name) => readClient(user, name) ?? [])
    .sort((one, other) => one.since - other.since);
}
