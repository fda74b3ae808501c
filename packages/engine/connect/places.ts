/** Which file a client and a scope stand for, and what that file says of us. */
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { z } from "zod";
import { resolveInside } from "../project/paths.ts";
import { Failure } from "../runtime/failure-schema.ts";
import { expectedFailure, fail } from "../runtime/failure.ts";
import {
  CLIENT_IDS,
  CLIENTS,
  SCOPES,
  type ClientId,
  type Scope,
} from "./clients.ts";
import { readConfig, type ConfigFile } from "./config-file.ts";
import { ownCommandIn, type Installed } from "./relay.ts";
import { commandIn, flagsIn, type ServerCommand } from "./server-entry.ts";

export interface Surroundings extends Installed {
  /** Of the open project, if there is one. */
  root: string | undefined;
  signal: AbortSignal | undefined;
}

export const Place = z.object({
  client: z.enum(CLIENT_IDS),
  title: z.string(),
  scope: z.enum(SCOPES),
  path: z.string(),
});
export type Place = z.infer<typeof Place>;

export const Connection = Place.extend({
  isDefault: z.boolean().describe("The scope that is used when none is named."),
  isInstalled: z
    .boolean()
    .describe("Whether the client's own settings were found."),
  state: z
    .enum([
      "not-connected",
      "connected",
      "other-project",
      "other-command",
      "unreadable",
    ])
    .describe(
      "other-command: the entry starts another installation, or Rotifer's own server.",
    ),
  project: z
    .string()
    .nullable()
    .describe("The project that the entry is tied to."),
  tools: z.string().nullable().describe("Its --tools; null for all."),
  missing: z
    .string()
    .optional()
    .describe("The program or script of an other-command, if it is gone."),
  error: Failure.optional().describe("Why it is unreadable."),
});
export type Connection = z.infer<typeof Connection>;

/** The default comes first. */
function scopesOf({ root }: Surroundings, client: ClientId): Scope[] {
  const { projectFile, prefersProject } = CLIENTS[client];
  if (!projectFile || root === undefined) return ["user"];
  return prefersProject ? ["project", "user"] : ["user", "project"];
}

export function placeOf(
  around: Surroundings,
  client: ClientId,
  named?: Scope,
): Place {
  const { title, projectFile } = CLIENTS[client];
  const scope = named ?? scopesOf(around, client)[0];
  if (scope !== "project")
    return {
      client,
      title,
      scope: "user",
      path: CLIENTS[client].userFile(around.machine),
    };
  if (!projectFile)
    fail("bad-argument", `${title} has no config for one project`, {
      hint: "use the scope user",
    });
  if (around.root === undefined)
    fail("no-project", "the scope project needs a project", {
      hint: "name one with --project, or use the scope user",
    });
  return { client, title, scope, path: join(around.root, projectFile) };
}

/** A user's file may be a link into their dot-files. A cloned project's may not lead out of it. */
export function openConfig(
  { root }: Surroundings,
  { client, scope, path }: Place,
): ConfigFile {
  const isInProject = scope === "project" && root !== undefined;
  return readConfig(
    isInProject ? resolveInside(root, path) : path,
    CLIENTS[client].key,
  );
}

/** As after an upgrade of Node. A network path is not looked at, since the file may have come with a clone. */
function missingFrom({ command, args }: ServerCommand): string | undefined {
  const scripts = args.slice(0, 1).filter((word) => word.endsWith(".js"));
  return [command, ...scripts].find(
    (path) => /^([a-z]:[\\/]|\/\w)/i.test(path) && !existsSync(path),
  );
}

function stateOf(
  around: Surroundings,
  place: Place,
): Pick<Connection, "state" | "project" | "tools" | "missing" | "error"> {
  const unknown = { project: null, tools: null };
  let entry: unknown;
  try {
    entry = openConfig(around, place).entry;
  } catch (error) {
    return { ...unknown, state: "unreadable", error: expectedFailure(error) };
  }
  if (entry === undefined) return { ...unknown, state: "not-connected" };
  const found = commandIn(entry);
  if (!found) return { ...unknown, state: "other-command" };
  const { project = null, tools = null } = flagsIn(found);
  if (!ownCommandIn(around, found))
    return {
      state: "other-command",
      project,
      tools,
      missing: missingFrom(found),
    };
  const isElsewhere =
    project !== null && around.root !== undefined && project !== around.root;
  return { state: isElsewhere ? "other-project" : "connected", project, tools };
}

export function listConnections(around: Surroundings): Connection[] {
  const { machine } = around;
  return CLIENT_IDS.flatMap((id) => {
    const client = CLIENTS[id];
    const isInstalled = existsSync(
      client.trace?.(machine) ?? dirname(client.userFile(machine)),
    );
    return scopesOf(around, id).map((scope, index) => {
      const place = placeOf(around, id, scope);
      return {
        ...place,
        isDefault: index === 0,
        isInstalled,
        ...stateOf(around, place),
      };
    });
  });
}
