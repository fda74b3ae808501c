/** One ordinary run of a gene, from its source to its place in the history. */
import { z } from "zod";
import { ensureBuilt, type Build } from "../compiler/build.ts";
import { withInstalledPlaces } from "../installing/installed-places.ts";
import { liveHostFor, redactorOf } from "../permissions/live-access.ts";
import { declarationOf } from "../project/declared-access.ts";
import { loadGene, schemaOf, type Gene } from "../project/genes.ts";
import {
  LimitFields,
  LIMIT_NAMES,
  LimitSettings,
} from "../project/limit-settings.ts";
import type { Workspace } from "../project/workspace.ts";
import { reachesOut, thenGrant } from "../runtime/capabilities/access.ts";
import { LiveHost } from "../runtime/capabilities/live-host.ts";
import { Provenance } from "../runtime/capabilities/provenance.ts";
import type { Replay } from "../runtime/capabilities/replay-link.ts";
import { Failure } from "../runtime/failure-schema.ts";
import type { Limits } from "../runtime/limits.ts";
import { encodeInput, liveConditions } from "../runtime/sandbox/call-gene.ts";
import type { RunConditions } from "../runtime/sandbox/jobs.ts";
import { scanGene } from "../safety/scan-gene.ts";
import { isSkill } from "../skills/bundle-skill.ts";
import {
  callAndAnswer,
  noModelNotice,
  type Model,
} from "../skills/call-skill.ts";
import { modelFor } from "../skills/choose-model.ts";
import { Recordings } from "../testing/recordings.ts";
import { remember } from "./remember.ts";
import { keepGeneVersion } from "./versions.ts";

const RunCommon = z.object({
  runId: z.string(),
  fuel: z.number().nullable().describe("Null outside the sandbox."),
  memoryBytes: z.number().nullable().describe("Null outside the sandbox."),
  durationMs: z.number(),
  compileMs: z.number().nullable().describe("Null if the gene was up to date."),
  logs: z.array(z.string()),
  limits: z.object(LimitFields),
  notice: z
    .string()
    .optional()
    .describe(
      "Set for a run outside the sandbox, and for a skill that had no model. Show it to the person.",
    ),
  ...Provenance.shape,
});

export const RunResult = z.discriminatedUnion("ok", [
  RunCommon.extend({ ok: z.literal(true), output: z.unknown() }),
  RunCommon.extend({
    ok: z.literal(false),
    error: Failure,
    output: z
      .unknown()
      .optional()
      .describe("A refusal, or an output that its schema rejects."),
  }),
]);
export type RunResult = z.infer<typeof RunResult>;

export const RunOptions = z.strictObject({
  limits: LimitSettings.default({}).describe(
    "In place of the project's, for this run.",
  ),
  validate: z
    .boolean()
    .default(true)
    .describe("Check the input and output against the schemas."),
  hideSecrets: z
    .boolean()
    .optional()
    .describe("Take the gene's secrets out of its output too."),
});

export interface RunRequest extends z.infer<typeof RunOptions> {
  gene: string;
  input: unknown;
  /** Without them, the run has the real time and a seed of its own. */
  conditions?: RunConditions;
  /** Answers host calls from the input's recording, and sends nothing. */
  replay?: "recording";
  /** The caller's own model, which a skill asks in place of the user's endpoint. */
  askModel?: Model;
}

export function worldFor(
  workspace: Workspace,
  gene: Gene,
  build: Build,
  { replay, input }: Pick<RunRequest, "replay" | "input">,
  limits: Limits,
): Replay | LiveHost {
  if (replay === "recording")
    return new Recordings(workspace, gene).replayOf(input);
  const declaration = declarationOf(workspace, gene);
  return reachesOut(declaration.access)
    ? liveHostFor(workspace, gene, build, limits, { declaration })
    : { ...declaration, calls: [] };
}

/** A variable that is not declared is simply unset, which may be why the gene gave up. */
async function blameUnsetVariable(
  { project }: Workspace,
  gene: Gene,
  build: Build,
  error: Failure,
): Promise<Failure> {
  if (error.kind !== "threw" && error.kind !== "refused") return error;
  const { findings } = await scanGene(project, gene, build.files);
  const read = findings.find(({ rule }) => rule === "S-05");
  if (!read) return error;
  const hint = `${read.file}:${read.line} reads a variable that ${gene.name} does not declare, so it is unset; add its name to env ${thenGrant(gene.name)}`;
  return { ...error, hint };
}

export function limitsFor(
  { project }: Workspace,
  asked: Partial<Limits>,
  usual: Partial<Limits> = {},
): Limits {
  const limits = { ...project.limits, ...usual };
  for (const limit of LIMIT_NAMES)
    limits[limit] = asked[limit] ?? limits[limit];
  return limits;
}

export async function runGene(
  workspace: Workspace,
  request: RunRequest,
): Promise<RunResult> {
  const { project, pool, signal } = workspace;
  const { input, validate } = request;
  const gene = loadGene(project, request.gene);
  const limits = limitsFor(workspace, request.limits);
  // An input that is past a limit is refused before any work, and is not stored.
  const inputText = encodeInput(input, limits);

  pool.warm();
  const build = await ensureBuilt(workspace, gene);
  const { artifact, compileMs } = build;
  const startedAt = Date.now();
  const conditions = request.conditions ?? liveConditions();
  const world = worldFor(workspace, gene, build, request, limits);
  const isLive = world instanceof LiveHost;
  const redactor = isLive ? world.redactor : redactorOf(workspace, gene, world);
  // Before the run, during which its source may be edited.
  const versionId = keepGeneVersion(workspace, gene, build);
  const answers = !isSkill(build)
    ? undefined
    : request.replay
      ? world.calls
      : modelFor(workspace, request.askModel);
  // Instructions are worth having even where the schema describes only an answer.
  const isUnanswered =
    isSkill(build) && typeof answers !== "function" && !answers?.length;
  const { result, calls } = await callAndAnswer(
    workspace,
    gene,
    {
      ...conditions,
      artifact,
      input,
      inputText,
      limits,
      world,
      waits: request.conditions === undefined || isLive,
      inputSchema: validate ? schemaOf(gene, "inputSchema") : undefined,
      outputSchema:
        validate && !isUnanswered ? schemaOf(gene, "outputSchema") : undefined,
    },
    answers,
    { signal },
  );
  if (!result.ok)
    result.error = await blameUnsetVariable(
      workspace,
      gene,
      build,
      withInstalledPlaces(project.root, gene, artifact, result.error),
    );

  if (request.hideSecrets && isLive)
    result.output = redactor.json(result.output);

  const gaveInstructions = isUnanswered && result.ok;
  const runId = remember(workspace, redactor, result, {
    geneName: gene.name,
    versionId,
    startedAt,
    input,
    calls: [...world.calls.filter((call) => !calls.includes(call)), ...calls],
    artifactHash: artifact.hash,
    limits,
    validate: validate && !gaveInstructions,
    ...conditions,
  });
  return {
    ...result,
    runId,
    compileMs,
    limits,
    ...(gaveInstructions && { notice: noModelNotice(gene.name) }),
  };
}
