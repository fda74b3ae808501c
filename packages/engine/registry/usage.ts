/** Usage reports, which are off until the user turns them on, and the install counter. */
import { z } from "zod";
import { identify } from "../account/identity.ts";
import { readUserFile, writeUserFile, type User } from "../project/user.ts";
import { RotiferError } from "../runtime/failure.ts";
import type { Caller } from "../store/runs.ts";
import type { RegistryClient } from "./client.ts";

const SETTING_FILE = "usage-reports.json";
/** Nobody waits longer for a report, and a lost one is not sent again. */
const BRIEFLY = { writes: true, withinMs: 2000 };

export const UsageSetting = z.object({
  enabled: z.boolean().describe("Whether the user has turned reports on."),
  stoppedBy: z
    .enum(["ROTIFER_TELEMETRY", "DO_NOT_TRACK"])
    .nullable()
    .describe("A variable that stops reports and the install counter."),
});
type UsageSetting = z.infer<typeof UsageSetting>;

function stoppedBy(): UsageSetting["stoppedBy"] {
  const { ROTIFER_TELEMETRY = "", DO_NOT_TRACK = "" } = process.env;
  const isNo = (value: string): boolean =>
    /^(0|false|off|no)$/i.test(value.trim());
  if (isNo(ROTIFER_TELEMETRY)) return "ROTIFER_TELEMETRY";
  return DO_NOT_TRACK.trim() && !isNo(DO_NOT_TRACK) ? "DO_NOT_TRACK" : null;
}

export function usageSetting(user: User): UsageSetting {
  const stored = UsageSetting.pick({ enabled: true });
  const enabled = readUserFile(user, SETTING_FILE, stored)?.enabled ?? false;
  return { enabled, stoppedBy: stoppedBy() };
}

export function setUsageReports(user: User, enabled: boolean): void {
  writeUserFile(user, SETTING_FILE, { enabled });
}

/** Says nothing of who installed, except to a registry that answers only those signed in. Never fails. */
export async function countInstall(
  client: RegistryClient,
  geneId: string,
  caller: Caller,
): Promise<void> {
  if (stoppedBy()) return;
  const source = caller === "cli" || caller === "mcp" ? caller : "api";
  const count = (signIn: "never" | "required"): Promise<unknown> =>
    client.send({
      ...BRIEFLY,
      signIn,
      path: "/rest/v1/rpc/track_download",
      json: { p_gene_id: geneId, p_source: source },
    });
  await count("never")
    .catch((error: unknown) =>
      error instanceof RotiferError && error.failure.reason === "signed-out"
        ? count("required")
        : undefined,
    )
    .catch(() => undefined);
}

export interface ToolUse {
  toolName: string;
  /** Only the id that this registry gave the gene, never a name of the user's. */
  geneId: string | null;
  succeeded: boolean;
  latencyMs: number;
}

/** Fails when signed out. */
export async function reportToolUse(
  client: RegistryClient,
  { toolName, geneId, succeeded, latencyMs }: ToolUse,
): Promise<void> {
  const options = { ...BRIEFLY, signIn: "required" } as const;
  const { id } = await identify(client, { ...options, writes: false });
  const report = (name: string, json: object): Promise<unknown> =>
    client.send({ ...options, path: `/rest/v1/rpc/${name}`, json });
  await report("log_mcp_call", {
    p_tool_name: toolName,
    p_gene_id: geneId,
    p_success: succeeded,
    p_latency_ms: latencyMs,
    p_caller: id,
  });
  if (toolName === "run_gene" && geneId !== null) {
    await report("log_gene_invocation", {
      p_gene_id: geneId,
      p_caller_agent_id: id,
    });
  }
}
