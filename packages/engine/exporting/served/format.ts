/** The files of an exported server that the server itself reads. */
import { z } from "zod";
import { JsonSchema } from "../../project/json-values.ts";
import { LimitFields } from "../../project/limit-settings.ts";
import { sha256 } from "../../runtime/sha256.ts";

export const INDEX_FILE = "server.json";
export const ENTRY_FILE = "server.js";
export const README_FILE = "README.md";
/** The server leaves it, since its secrets may be in a client's settings, where no export can see them. */
export const STARTED_FILE = ".started";

export const Transport = z.enum(["stdio", "http"]);
export type Transport = z.infer<typeof Transport>;

export const ServedTool = z.object({
  toolName: z.string(),
  kind: z.enum(["gene", "agent"]),
  target: z.string(),
  description: z.string(),
  inputSchema: JsonSchema,
  outputSchema: JsonSchema,
  reaches: z.boolean(),
  sends: z.boolean(),
});
export type ServedTool = z.infer<typeof ServedTool>;

export const ServerIndex = z.object({
  revision: z.string(),
  name: z.string(),
  description: z.string(),
  transport: Transport,
  limits: z.object(LimitFields),
  tools: z.array(ServedTool),
  /** By path, the stamp that each other file of the server must have. */
  parts: z.record(z.string(), z.string()),
});
export type ServerIndex = z.infer<typeof ServerIndex>;

/** Gives a file of the server by its path, or undefined if there is none. */
export type ReadPart = (path: string) => Buffer | undefined;

export const agentFile = (name: string): string => `agents/${name}.json`;
export const geneFile = (name: string): string => `genes/${name}/gene.json`;
export const artifactFile = (name: string): string => `genes/${name}/gene.wasm`;

/** Neither an editor's byte-order mark nor a checkout's CRLF is an edit. */
export function fingerprintOf(path: string, bytes: Buffer): string {
  if (path.endsWith(".wasm")) return sha256(bytes);
  const text = bytes.toString("latin1").replace(/^\xef\xbb\xbf/, "");
  return sha256(Buffer.from(text.replaceAll("\r\n", "\n"), "latin1"));
}

/**
 * What ties a file to one export. The JSON files may be edited, so each names
 * the revision that it began as. Any other must be as it was written.
 */
export function stampOf(path: string, bytes: Buffer): string | undefined {
  if (!/^(agents\/.*|genes\/.*|server)\.json$/.test(path))
    return fingerprintOf(path, bytes);
  return /"revision"\s*:\s*"(\w+)"/.exec(bytes.toString())?.[1];
}

/** The parts that are missing, or from another export than the index. */
export function strayParts(
  parts: ServerIndex["parts"],
  read: ReadPart,
  paths = Object.keys(parts),
): string[] {
  return paths.filter((path) => {
    const bytes = read(path);
    return !bytes || !parts[path] || stampOf(path, bytes) !== parts[path];
  });
}
