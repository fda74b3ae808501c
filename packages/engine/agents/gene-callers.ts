/** The two ways in which a step's gene can be called. */
import { ensureBuilt } from "../compiler/build.ts";
import { withInstalledPlaces } from "../installing/installed-places.ts";
import { grantState } from "../permissions/grants.ts";
import { WHY_NOT } from "../permissions/live-access.ts";
import { declarationOf } from "../project/declared-access.ts";
import { schemaOf, type Gene } from "../project/genes.ts";
import type { Workspace } from "../project/workspace.ts";
import { worldFor } from "../running/run-gene.ts";
import { keepGeneVersion } from "../running/versions.ts";
import type { RecordedCall } from "../runtime/capabilities/host-calls.ts";
import { LiveHost } from "../runtime/capabilities/live-host.ts";
import type { CallableGene } from "../runtime/graph/plan.ts";
import { linesOfLog, type CallResult } from "../runtime/sandbox/call-gene.ts";
import { sha256 } from "../runtime/sha256.ts";
import { isSkill } from "../skills/bundle-skill.ts";
import {
  callAndAnswer,
  noModelNotice,
  type Model,
} from "../skills/call-skill.ts";
import { modelFor } from "../skills/choose-model.ts";

export interface CallSetting {
  /** Host calls are answered from recordings, and need no grant. */
  recorded?: boolean;
  /** With a pinned clock, timers need not really wait. */
  seed?: number;
  trustUnsigned?: boolean;
  /** The caller's own model, which a skill asks in place of the user's endpoint. */
  askModel?: Model;
}

export type GeneCaller = (
  request: Parameters<CallableGene["call"]>[0],
) => Promise<{
  result: CallResult;
  calls: readonly RecordedCall[];
  artifactHash: string;
  versionId?: string;
}>;

interface Prepared {
  call: GeneCaller;
  whyNotGranted?: string;
}

export async function inSandbox(
  workspace: Workspace,
  gene: Gene,
  { recorded, seed, askModel }: CallSetting,
  redact: (text: string) => string,
): Promise<Prepared> {
  const build = await ensureBuilt(workspace, gene);
  const { artifact } = build;
  const replay = recorded ? "recording" : undefined;
  const call: GeneCaller = async ({ input, limits, conditions, signal }) => {
    const world = worldFor(workspace, gene, build, { input, replay }, limits);
    const versionId = keepGeneVersion(workspace, gene, build);
    const model =
      isSkill(build) && !recorded ? modelFor(workspace, askModel) : undefined;
    // No question carries another gene's secret out.
    const ask: Model | undefined =
      model &&
      ((question, signal) =>
        model({ ...question, prompt: redact(question.prompt) }, signal));
    const { result, calls } = await callAndAnswer(
      workspace,
      gene,
      {
        ...conditions,
        artifact,
        input,
        limits,
        world,
        waits: seed === undefined || world instanceof LiveHost,
        inputSchema: schemaOf(gene, "inputSchema"),
        outputSchema: schemaOf(gene, "outputSchema"),
      },
      isSkill(build) ? (ask ?? world.calls) : undefined,
      { signal },
    );
    if (!result.ok) {
      const { root } = workspace.project;
      result.error = withInstalledPlaces(root, gene, artifact, result.error);
    }
    if (isSkill(build) && result.source === "local")
      result.logs.push(noModelNotice(gene.name));
    return {
      result,
      calls: isSkill(build) ? calls : world.calls,
      artifactHash: artifact.hash,
      versionId,
    };
  };
  if (recorded) return { call };
  const state = grantState(workspace, declarationOf(workspace, gene), build);
  return { call, whyNotGranted: WHY_NOT[state] };
}

export async function inNode(
  workspace: Workspace,
  gene: Gene,
  { trustUnsigned = false }: CallSetting,
): Promise<Prepared> {
  const [{ trustedEntry }, { bundleForNode }, { callInNode }] =
    await Promise.all([
      import("../running/unsandboxed/run-unsandboxed.ts"),
      import("../running/unsandboxed/bundle-for-node.ts"),
      import("../running/unsandboxed/call-in-node.ts"),
    ]);
  const { root } = workspace.project;
  const bundle = await bundleForNode(
    root,
    trustedEntry(root, gene, trustUnsigned),
  );
  const call: GeneCaller = async ({ input, limits, signal }) => {
    const { output, error, log, ...measured } = await callInNode(
      { ...workspace, signal },
      { gene, bundle, input, limits, validate: true },
    );
    const result: CallResult = {
      ...(error ? { ok: false, error } : { ok: true }),
      output: output && (JSON.parse(output) as unknown),
      ...measured,
      fuel: 0,
      memoryBytes: 0,
      logs: linesOfLog(log),
      source: "live",
      capturedAt: new Date().toISOString(),
    };
    return { result, calls: [], artifactHash: sha256(bundle.code) };
  };
  return { call };
}
