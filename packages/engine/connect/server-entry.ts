/** Our entry in a client's config: the command that starts the server, and its flags. */
import { isDeepStrictEqual, parseArgs } from "node:util";
import { z } from "zod";
import { fail } from "../runtime/failure.ts";

export const SERVER_NAME = "rotifer";

export const ServerCommand = z.object({
  command: z.string(),
  args: z.array(z.string()),
  env: z.record(z.string(), z.string()).optional(),
});
export type ServerCommand = z.infer<typeof ServerCommand>;

export const Handshake = z.object({
  serverName: z.string(),
  version: z.string(),
  tools: z.array(z.string()),
});
export type Handshake = z.infer<typeof Handshake>;

/** Where this copy is, for the scripts that must find it after it has changed. */
export type Installation =
  /** The packed desktop app, by its own `rotifer` script. */
  | { kind: "app"; command: string }
  /** A checkout or an npm package, by its `rotifer.js` and the Node that runs it. */
  | { kind: "node"; script: string; node: string; version: string };

/** What an app hands the engine, which itself knows nothing of MCP. */
export interface McpLauncher {
  /** With absolute paths. It must take the flags of `rotifer mcp` after its own arguments. */
  command(): ServerCommand;
  installation?(): Installation;
  /** Starts a server as a client would, lists its tools, and ends it. */
  handshake(command: ServerCommand, signal?: AbortSignal): Promise<Handshake>;
}

export interface ServerFlags {
  project?: string;
  tools?: string;
  recorded?: boolean;
}

export function commandWith(
  own: ServerCommand,
  { project, tools, recorded }: ServerFlags,
): ServerCommand {
  const args = [
    ...own.args,
    ...(project === undefined ? [] : ["--project", project]),
    ...(tools === undefined ? [] : [`--tools=${tools}`]),
    ...(recorded ? ["--recorded"] : []),
  ];
  const unsafe = [own.command, ...args].find((word) => /\$\{.*\}/.test(word));
  if (unsafe !== undefined) {
    fail(
      "bad-argument",
      `a client would read part of ${unsafe} as a variable`,
      { hint: "use a folder with no ${…} in its name" },
    );
  }
  return { ...own, args };
}

/** An entry's command, without its `env`, where people keep keys. Undefined if it has none. */
export function commandIn(entry: unknown): ServerCommand | undefined {
  return z
    .object({ command: z.string(), args: z.array(z.string()).default([]) })
    .safeParse(entry).data;
}

/** As the server reads them: of two `--tools`, the first counts. */
export function flagsIn({ args }: ServerCommand): ServerFlags {
  const { tokens } = parseArgs({
    args,
    options: { project: { type: "string" }, tools: { type: "string" } },
    strict: false,
    tokens: true,
  });
  const options = tokens.filter((token) => token.kind === "option");
  const valueOf = (wanted: string): string | undefined =>
    options.find(({ name }) => name === wanted)?.value;
  return {
    project: valueOf("project"),
    tools: valueOf("tools"),
    recorded: args.includes("--recorded"),
  };
}

/** Whether it is that command, whatever flags follow. */
export function startsWith(
  found: ServerCommand,
  { command, args }: ServerCommand,
): boolean {
  return (
    found.command === command &&
    isDeepStrictEqual(found.args.slice(0, args.length), args)
  );
}
