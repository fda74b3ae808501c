/** The tools that measure genes. */
import { catalogue } from "@rotifer/engine";
import { z } from "zod";
import { pageInput, pageOf, PageOutput } from "../paging.ts";
import { tool } from "../tool.ts";
import { noticeOf, OriginFilter, Placing, toPlacing } from "./placings.ts";
import {
  Finding,
  GeneName,
  Ranking,
  Standing,
  Tests,
  toRanking,
  toStanding,
  toTests,
} from "./shapes.ts";

export const getArenaRankings = tool({
  name: "get_arena_rankings",
  title: "Arena rankings",
  description:
    "The rankings, best first in each domain: the project's, then the registry's. Scores of different origins do not compare. A gene that changed has no score until arena_submit measures it.",
  uses: ["gene.rankings"],
  input: {
    domain: z.string().optional(),
    origin: OriginFilter,
    ...pageInput(20, 50),
  },
  output: {
    rankings: z.array(Placing),
    domain: z.string().nullable(),
    ...PageOutput.shape,
    notice: z.string().optional(),
  },
  async run({ project_root: _root, ...request }, { perform }) {
    const found = await perform("gene.rankings", request);
    return {
      ...found,
      rankings: found.rankings.map(toPlacing),
      domain: request.domain ?? null,
      notice: noticeOf(found),
    };
  },
});

export const arenaSubmit = tool({
  name: "arena_submit",
  title: "Measure against rivals",
  description:
    "Run a gene and its rivals on their domain's cases, and say where it stands. Scores come only from running; none can be given.",
  uses: ["arena.submit", "arena.submitPublished"],
  input: {
    gene_name: GeneName,
    cloud: z
      .boolean()
      .default(false)
      .describe("Submit its published version to the user's registry instead."),
  },
  output: {
    success: z.boolean().describe("Whether it is admitted."),
    standing: Standing.nullable(),
    rankings: z.array(Ranking).describe("The first ten."),
    registry: z
      .object({
        outcome: z.string(),
        summary: z.string(),
        rank: z.number().nullable(),
      })
      .optional(),
  },
  async run({ gene_name: gene, cloud }, { perform }) {
    if (cloud) {
      // Clients give up on a call after a minute or so.
      const sent = await perform("arena.submitPublished", {
        gene,
        waitSeconds: 40,
      });
      const registry = { ...sent, rank: sent.standing?.rank ?? null };
      return { success: sent.accepted, standing: null, rankings: [], registry };
    }
    const result = await perform("arena.submit", { gene });
    return {
      success: result.admitted,
      standing: toStanding(gene, result),
      rankings: result.rankings.slice(0, 10).map(toRanking),
    };
  },
});

export const testGene = tool({
  name: "test_gene",
  title: "Test a gene",
  description:
    "Run a gene on its own cases, its domain's shared cases and generated inputs, and list what failed and why.",
  uses: ["gene.test", "suite.scaffold"],
  input: {
    gene_name: GeneName,
    verbose: z
      .boolean()
      .default(false)
      .describe("List the cases that pass too."),
    compliance: catalogue["gene.test"].input.shape.compliance,
    scaffold: z
      .boolean()
      .default(false)
      .describe("First write a suite from its schemas, if it has none."),
    ...pageInput(20, 50),
  },
  output: {
    success: z.boolean(),
    ...Tests.shape,
    checks: catalogue["gene.test"].output.shape.checks.describe(
      "Unless verbose, only C1 to C6 and those that did not pass.",
    ),
    scaffolded: catalogue["suite.scaffold"].output.optional(),
  },
  async run(
    { gene_name: gene, compliance, scaffold, ...request },
    { perform },
  ) {
    const scaffolded = scaffold
      ? await perform("suite.scaffold", { gene })
      : undefined;
    const report = await perform("gene.test", { gene, compliance });
    const checks = report.checks.filter(
      ({ id, status }) =>
        request.verbose || status !== "passed" || /^C\d$/.test(id),
    );
    return {
      ...toTests(report, request),
      success: report.success,
      checks,
      scaffolded,
    };
  },
});

export const addTestCase = tool({
  name: "add_test_case",
  title: "Add a test case",
  description:
    "Add a case, such as an input that a gene got wrong with its right answer. It never changes or removes one. Then call arena_submit or test_gene.",
  uses: ["case.add"],
  input: {
    gene_name: GeneName,
    case: catalogue["case.add"].input.shape.case.omit({ addedBy: true }),
    suite: z
      .enum(["shared", "own"])
      .default("shared")
      .describe(
        "Shared cases judge every gene of the domain, and must expect something.",
      ),
    run_id: z
      .string()
      .optional()
      .describe(
        "A run of this gene on this input. Its requests become the case's recording, unless it has one.",
      ),
  },
  output: { path: z.string(), index: z.int(), recorded: z.boolean() },
  async run(
    { gene_name: gene, run_id: runId, suite, case: testCase },
    { perform, peer },
  ) {
    const added = await perform("case.add", {
      gene,
      suite,
      // A shared case can decide the Arena, so whoever reads the result must see whose it is.
      case: suite === "shared" ? { ...testCase, addedBy: peer.name } : testCase,
      runId,
      replaceRecording: false,
    });
    return { ...added, recorded: added.recording !== null };
  },
});

export const vgScan = tool({
  name: "vg_scan",
  title: "Scan for unsafe code",
  description:
    "Scan a gene, a file or a folder for unsafe calls, and grade it from A to D. This gives V(g).",
  uses: ["safety.scanPath", "safety.scanGene"],
  input: {
    path: z
      .string()
      .default(".")
      .describe("From the project, or without one, the client's root."),
    gene_name: GeneName.optional().describe(
      "In place of path: this gene and what it imports.",
    ),
    gene_id: z.string().optional().describe("What to call it in the report."),
    all: z
      .boolean()
      .optional()
      .describe("Changes nothing: every folder is scanned."),
    ...pageInput(50, 100),
  },
  output: {
    skill_id: z.string(),
    scanned_at: z.string(),
    grade: z.string(),
    safety: z.number(),
    importsOnly: z
      .boolean()
      .optional()
      .describe("It runs a compiled module, whose code was not seen."),
    findings: z.array(Finding),
    stats: z.object({ files_scanned: z.int(), lines_of_code: z.int() }),
    ...PageOutput.shape,
  },
  async run(
    { path, gene_name: gene, gene_id, ...request },
    { perform, places },
  ) {
    const scan = await (gene === undefined
      ? perform("safety.scanPath", { path: await places.path(path) })
      : perform("safety.scanGene", { gene, libraries: false }));
    const { items, ...page } = pageOf(scan.findings, request);
    return {
      ...scan,
      skill_id: gene_id ?? scan.skill_id,
      findings: items,
      ...page,
    };
  },
});
