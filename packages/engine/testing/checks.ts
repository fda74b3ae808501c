/** What `rotifer test` checks of a gene, beyond its cases. */
import { LRUCache } from "lru-cache";
import { z } from "zod";
import { ensureBuilt } from "../compiler/build.ts";
import { verifyArtifact } from "../compiler/verify.ts";
import { countOf } from "../presentation/amounts.ts";
import { previewJson } from "../presentation/preview.ts";
import { allHold, Check, type Finding } from "../project/check.ts";
import type { Gene } from "../project/genes.ts";
import type { Workspace } from "../project/workspace.ts";
import type { CallResult } from "../runtime/sandbox/call-gene.ts";
import type { Artifact } from "../runtime/sandbox/jobs.ts";
import { checkCompliance } from "./compliance.ts";
import { Recordings } from "./recordings.ts";
import { runCase } from "./run-case.ts";
import { inputProblems, makeLegalInput } from "./legal-input.ts";
import { expectsRefusal } from "./suite.ts";
import { testGene, TestReport } from "./test-gene.ts";
import {
  generatedTrial,
  ownTrial,
  sharedTrial,
  type Case,
  type Trial,
} from "./trials.ts";

const MOST_CANDIDATES = 50;

export const CheckedReport = TestReport.extend({
  success: z.boolean().describe("No case and no check has failed."),
  checks: z.array(Check),
});
export type CheckedReport = z.infer<typeof CheckedReport>;

/** Verifying reads every instruction, and the window tests after each save. */
const verdicts = new LRUCache<string, string, Artifact>({
  max: 500,
  memoMethod: (_hash, _old, { context }) => verifyArtifact(context.bytes),
});

interface Sample {
  finding: Finding;
  chosen?: { trial: Trial; testCase: Case };
}

/** An author's own input comes first: it means something to the gene, and may have a recording. */
async function chooseSample(
  workspace: Workspace,
  gene: Gene,
  own: Trial | undefined,
): Promise<Sample> {
  const { project } = workspace;
  const found = (
    trial: Trial,
    { input, timeout }: Pick<Case, "input" | "timeout">,
  ): Sample => ({
    finding: { status: "passed", message: previewJson(input) },
    chosen: { trial, testCase: { name: "sample", key: "", input, timeout } },
  });
  for (const trial of [own, sharedTrial(project, gene.phenotype.domain)]) {
    if (!trial) continue;
    const cases = trial.cases
      .filter((one) => !expectsRefusal(one))
      .slice(0, MOST_CANDIDATES);
    const problems = await inputProblems(
      workspace,
      gene,
      cases.map(({ input }) => input),
    );
    const legal = cases[problems.indexOf(null)];
    if (legal) return found(trial, legal);
  }
  const trial = generatedTrial(project, gene, own?.suite?.config);
  const made = await makeLegalInput(workspace, gene, trial.seed);
  if ("input" in made) return found(trial, made);
  return {
    finding: made.isCertain
      ? {
          status: "failed",
          message: `no input can fit inputSchema: ${made.problem}`,
          hint: "correct the schema, which contradicts itself",
        }
      : {
          status: "warning",
          message: `none could be made: ${made.problem}`,
          hint: 'add a case with one, or give that field "examples"',
        },
  };
}

function judgeExecution(run: CallResult | undefined): Finding {
  if (!run) return { status: "skipped", message: "there is no legal input" };
  if (run.ok || run.error.kind === "invalid-output")
    return { status: "passed" };
  const { kind, message, hint } = run.error;
  // "test-1" is no date or address, so a gene may well turn it down.
  if (kind === "refused") return { status: "passed", message };
  return {
    status: kind === "not-recorded" ? "skipped" : "failed",
    message,
    hint,
  };
}

function judgeOutput(run: CallResult | undefined): Finding {
  if (run?.ok && run.output === null) {
    return {
      status: "warning",
      message: "the output is null",
      hint: "Rotifer's own test fails that; return a value, or refuse the input",
    };
  }
  if (run?.ok) return { status: "passed" };
  if (run?.error.kind !== "invalid-output")
    return { status: "skipped", message: "there is no output" };
  return { status: "failed", message: run.error.message, hint: run.error.hint };
}

/** The verdict says how other tools see the file, and the gene works here whatever it is. */
function judgeVerdict(verdict: string, compliance: boolean): Finding {
  if (!verdict.startsWith("FAIL"))
    return { status: "passed", message: verdict };
  const remedy = /^FAIL: initial memory[^;]*$/.test(verdict)
    ? "start with less than 16 MiB"
    : "give the module to `rotifer compile --wasm`, which adds the sections";
  return {
    status: compliance ? "failed" : "warning",
    message: verdict,
    hint: `it runs here; for Rotifer's own tools, ${remedy}`,
  };
}

function judgeSuite(
  gene: Gene,
  own: Trial | undefined,
  { results }: TestReport,
): Finding {
  const cases = results.filter(({ basis }) => basis !== "generated");
  const failed = cases.filter(({ passed }) => !passed).length;
  if (cases.length === 0) {
    return {
      status: "warning",
      message: "it has no cases",
      hint: `start a suite with \`rotifer test ${gene.name} --scaffold\``,
    };
  }
  const all = countOf(cases.length, own ? "case" : "shared case");
  return failed === 0
    ? { status: "passed", message: all }
    : { status: "failed", message: `${failed} of ${all} failed` };
}

export async function testAndCheck(
  workspace: Workspace,
  gene: Gene,
  { compliance }: { compliance: boolean },
): Promise<CheckedReport> {
  // A gene that fails one of the first three checks cannot be tested, so those throw.
  const report = await testGene(workspace, gene);
  const { artifact } = await ensureBuilt(workspace, gene);

  const own = ownTrial(workspace.project, gene);
  const { finding, chosen } = await chooseSample(workspace, gene, own);
  const { run } = chosen
    ? await runCase(
        workspace,
        { gene, artifact },
        chosen.trial,
        chosen.testCase,
        new Recordings(workspace, gene).replayOf(chosen.testCase.input),
      )
    : {};
  const verdict = verdicts.memo(artifact.hash, { context: artifact });
  const checks: Check[] = [
    { id: "fields", name: "Required fields", status: "passed" },
    { id: "schemas", name: "Schemas compile", status: "passed" },
    { id: "source", name: "Source compiles", status: "passed" },
    { id: "input", name: "A legal input", ...finding },
    { id: "execution", name: "It runs", ...judgeExecution(run) },
    { id: "output", name: "Its output fits", ...judgeOutput(run) },
    { id: "verifier", name: "Verifier", ...judgeVerdict(verdict, compliance) },
    { id: "suite", name: "Suite", ...judgeSuite(gene, own, report) },
    ...(compliance
      ? checkCompliance(workspace, gene, { report, run, verdict })
      : []),
  ];
  return { ...report, success: report.failed === 0 && allHold(checks), checks };
}
