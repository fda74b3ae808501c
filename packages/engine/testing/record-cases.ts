/** Runs a gene's cases live, at a person's wish, to record them. */
import { setTimeout as delay } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { ensureBuilt } from "../compiler/build.ts";
import { liveHostFor } from "../permissions/live-access.ts";
import { declarationOf } from "../project/declared-access.ts";
import { schemaOf, type Gene } from "../project/genes.ts";
import type { Workspace } from "../project/workspace.ts";
import { reachesOut } from "../runtime/capabilities/access.ts";
import { uncaught } from "../runtime/capabilities/call-errors.ts";
import {
  describeRequest,
  type RecordedCall,
} from "../runtime/capabilities/host-calls.ts";
import { Failure } from "../runtime/failure-schema.ts";
import { fail, failure, RotiferError } from "../runtime/failure.ts";
import { sortedJson } from "../runtime/json.ts";
import { callGene, pinnedConditions } from "../runtime/sandbox/call-gene.ts";
import { isSkill } from "../skills/bundle-skill.ts";
import { recordSkill } from "../skills/record-skill.ts";
import { requestsInLastMinute } from "../store/requests.ts";
import { measure } from "./measure.ts";
import { Recordings, SavedRecording } from "./recordings.ts";
import type { Contestant } from "./run-case.ts";
import {
  generatedTrial,
  ownTrial,
  sharedTrial,
  type Case,
  type Trial,
} from "./trials.ts";

const RATE_POLL_MS = 250;

export const RecordReport = z.object({
  recorded: z.array(SavedRecording.extend({ name: z.string() })),
  failed: z
    .array(z.object({ name: z.string(), error: Failure }))
    .describe(
      "Cases that could not be recorded, such as those that got no reply.",
    ),
  requests: z.int(),
});
export type RecordReport = z.infer<typeof RecordReport>;

export type Wanted = { trial: Trial; testCase: Case };

const ImportedCall = z.object({ method: z.string(), path: z.string() });

/** Made-up input must not post, change or delete anything on someone's server. */
function checkMayMakeUpInput({ name, phenotype }: Gene): void {
  const call = ImportedCall.safeParse(phenotype.api).data;
  if (!call || /^(GET|HEAD)$/.test(call.method)) return;
  fail(
    "not-found",
    `${name} has no cases, and made-up input is not sent to ${call.method} ${call.path}`,
    { hint: "write a case, or run the gene once and save that run as a case" },
  );
}

/** One case for each input that needs a recording. */
async function casesToRecord(
  workspace: Workspace,
  contestant: Contestant,
  all: boolean,
): Promise<Wanted[]> {
  const { project } = workspace;
  const { gene } = contestant;
  const suites = [
    sharedTrial(project, gene.phenotype.domain),
    ownTrial(project, gene),
  ].filter((trial) => trial !== undefined);
  if (suites.length === 0) checkMayMakeUpInput(gene);
  const wanted = new Map<string, Wanted>();
  for (const trial of suites.length > 0
    ? suites
    : [generatedTrial(project, gene)]) {
    const results = all ? [] : await measure(workspace, contestant, trial);
    trial.cases.forEach((testCase, index) => {
      const key = sortedJson(testCase.input);
      const isMissing = all || results[index]?.outcome === "not-recorded";
      if (isMissing && !wanted.has(key)) wanted.set(key, { trial, testCase });
    });
  }
  return [...wanted.values()];
}

const PASSING_ERRORS = ["TIMEOUT", "RATE_LIMITED", "NETWORK_ERROR"];
const BusyReply = z.object({ status: z.literal([429, 502, 503, 504]) });

/** A dropped connection or a busy server says nothing about a gene, and must not decide its rank. */
function mishapOf({ request, reply }: RecordedCall): Failure | undefined {
  if (!reply) return undefined;
  if ("error" in reply)
    return PASSING_ERRORS.includes(reply.error.code)
      ? uncaught(reply.error)
      : undefined;
  const busy = BusyReply.safeParse(reply.value).data;
  return (
    busy &&
    failure(
      "request-failed",
      `${describeRequest(request)} was answered with ${busy.status}`,
      {
        hint: "record again later; to keep such a reply on purpose, save a run as a case",
      },
    )
  );
}

function holdsSecret(name: string): Failure {
  return failure(
    "bad-file",
    `the input of ${name} holds one of the gene's secrets`,
    {
      hint: "take it out of the suite; the gene can read it from process.env",
    },
  );
}

export async function recordCases(
  workspace: Workspace,
  gene: Gene,
  all: boolean,
): Promise<RecordReport> {
  const { pool, store, signal } = workspace;
  const { access } = declarationOf(workspace, gene);
  const build = await ensureBuilt(workspace, gene);
  const { artifact } = build;
  if (isSkill(build)) {
    const cases = await casesToRecord(workspace, { gene, artifact }, true);
    return recordSkill(workspace, { gene, artifact }, cases, all);
  }
  if (!reachesOut(access)) {
    fail(
      "not-found",
      `${gene.name} declares no hosts, variables or folders, so there is nothing to record`,
      {
        hint: "docs/permissions.md says how to declare them",
      },
    );
  }
  const wanted = await casesToRecord(workspace, { gene, artifact }, all);
  const recordings = new Recordings(workspace, gene);
  const report: RecordReport = { recorded: [], failed: [], requests: 0 };
  let mostRequests = 0;

  for (const [done, { trial, testCase }] of wanted.entries()) {
    const { name, input } = testCase;
    const tell = (label: string): void =>
      workspace.onProgress({ label, done, total: wanted.length });
    const room = access.maxRequestsPerMin - Math.max(1, mostRequests);
    while (requestsInLastMinute(store, gene.name) > Math.max(0, room)) {
      tell(`Waiting for the rate limit of ${gene.name}`);
      await delay(RATE_POLL_MS, undefined, { signal });
    }
    tell(`Recording ${gene.name}`);

    // With the case's own clock and seed, its replay makes the very same requests.
    const world = liveHostFor(workspace, gene, build, trial.limits, {
      afresh: all,
    });
    if (!isDeepStrictEqual(world.redactor.json(input), input)) {
      report.failed.push({ name, error: holdsSecret(name) });
      continue;
    }
    const outputSchema = schemaOf(gene, "outputSchema");
    const call = {
      artifact,
      input,
      limits: trial.limits,
      waits: true,
      world,
      outputSchema,
    };
    const run = await callGene(
      pool,
      { ...call, ...pinnedConditions(trial.seed) },
      { signal },
    );
    if (
      !run.ok &&
      ["not-granted", "missing-secret", "cancelled"].includes(run.error.reason)
    )
      throw new RotiferError(run.error);

    report.requests += run.requests;
    mostRequests = Math.max(mostRequests, run.requests);
    const { calls } = world;
    const wasStopped =
      !run.ok && ["permission-denied", "timeout"].includes(run.error.kind);
    const error =
      calls.map(mishapOf).find(Boolean) ?? (wasStopped ? run.error : undefined);
    if (error) report.failed.push({ name, error });
    else if (calls.length > 0)
      report.recorded.push({ name, ...recordings.save({ input, calls }) });
  }
  return report;
}
