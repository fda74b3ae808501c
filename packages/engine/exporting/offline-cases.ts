/** Chooses the exported tests, by running each candidate on the very files that will be written. */
import { setMaxListeners } from "node:events";
import type { Gene } from "../project/genes.ts";
import type { Workspace } from "../project/workspace.ts";
import { countOf } from "../presentation/amounts.ts";
import { sortKeys } from "../runtime/json.ts";
import { Recordings } from "../testing/recordings.ts";
import { sampleInput } from "../testing/sample-input.ts";
import { ownTrial, sharedTrial } from "../testing/trials.ts";
import type { Gathered } from "./gather.ts";
import type { ServedTool } from "./served/format.ts";
import type { Parts } from "./served/parts.ts";
import {
  rehearseCase,
  rehearseTool,
  type GeneCase,
  type OfflineCases,
  type Rehearsal,
  type ToolCase,
} from "./served/rehearsal.ts";

const MOST_SUITE_CASES = 100;
const MOST_BORROWED_INPUTS = 3;
const MOST_TOOL_CASES = 2;

/** These tell of the machine, or of nothing beyond the first check. */
const TELLS_NOTHING = [
  "timeout",
  "slow-schema",
  "crashed",
  "internal",
  "cancelled",
  "invalid-input",
];

async function casesOf(
  { project }: Workspace,
  rehearsal: Rehearsal,
  gene: Gene,
): Promise<GeneCase[]> {
  const trials = [
    sharedTrial(project, gene.phenotype.domain),
    ownTrial(project, gene),
  ];
  const cases = trials.flatMap((trial) =>
    (trial?.cases ?? [])
      .slice(0, MOST_SUITE_CASES)
      .flatMap(({ name, key: _key, ...rest }) =>
        trial
          ? {
              gene: gene.name,
              name,
              basis: trial.basis,
              seed: trial.seed,
              fuel: trial.limits.fuel,
              case: rest,
            }
          : [],
      ),
  );
  return Promise.all(
    cases.map(async (one) => {
      const { outcome } = await rehearseCase(rehearsal, one);
      if (outcome === "passed") return one;
      const skip =
        outcome === "not-recorded"
          ? "it has no shared recording"
          : `it failed at the export (${outcome})`;
      return { ...one, skip };
    }),
  );
}

/** The inputs of its first genes' cases have recordings, where made-up ones have none. */
function inputsFor(
  { agents }: Gathered,
  { kind, target, inputSchema }: ServedTool,
  geneCases: GeneCase[],
): unknown[] {
  const agent = kind === "agent" ? agents.get(target) : undefined;
  const borrowed = geneCases
    .filter(
      ({ gene, skip }) =>
        !skip && (agent ? agent.genes.has(gene) : gene === target),
    )
    .slice(0, MOST_BORROWED_INPUTS)
    .map((one) => one.case.input);
  const inputs = [
    ...borrowed,
    sampleInput(inputSchema, 1),
    sampleInput(inputSchema, 0),
  ];
  return [
    ...new Map(inputs.map((input) => [JSON.stringify(input), input])).values(),
  ];
}

async function toolCasesOf(
  gathered: Gathered,
  rehearsal: Rehearsal,
  tool: ServedTool,
  geneCases: GeneCase[],
): Promise<ToolCase[]> {
  const kinds =
    tool.kind === "agent" ? gathered.agents.get(tool.target)?.kinds : undefined;
  const run = async (one: ToolCase): Promise<ToolCase> => ({
    ...one,
    expected: await rehearseTool(rehearsal, tool, one),
  });
  const tried: ToolCase[] = [];
  const succeeded = (): ToolCase[] =>
    tried.filter(({ expected }) => !expected?.stop);
  for (const input of inputsFor(gathered, tool, geneCases)) {
    if (succeeded().length >= MOST_TOOL_CASES) break;
    tried.push(await run({ toolName: tool.toolName, input, answer: "accept" }));
  }
  if (kinds?.has("fastest"))
    return succeeded().map((one) => ({ ...one, expected: undefined }));
  const stopped = tried.filter(
    ({ expected }) => !TELLS_NOTHING.includes(expected?.stop?.reason ?? ""),
  );
  const chosen = succeeded().length > 0 ? succeeded() : stopped.slice(0, 1);
  if (!chosen[0] || !kinds?.has("ask-user")) return chosen;
  const declined = await run({ ...chosen[0], answer: "decline" });
  return declined.expected?.stop?.reason === "declined"
    ? [...chosen, declined]
    : chosen;
}

export async function offlineCases(
  workspace: Workspace,
  gathered: Gathered,
  parts: Parts,
): Promise<{ cases: OfflineCases; warnings: string[] }> {
  const used = new Map<string, OfflineCases["recordings"][number]>();
  const { pool } = workspace;
  // Each case under way listens to it.
  const signal = AbortSignal.any(workspace.signal ? [workspace.signal] : []);
  setMaxListeners(0, signal);
  const rehearsal: Rehearsal = {
    ...{ parts, pool, signal },
    callsFor(name, input) {
      const gene = gathered.genes.get(name)?.gene;
      const calls = gene
        ? new Recordings(workspace, gene).sharedCallsFor(input)
        : [];
      const recording = { gene: name, input: sortKeys(input), calls };
      if (calls.length > 0)
        used.set(JSON.stringify([name, recording.input]), recording);
      return calls;
    },
  };
  const total = gathered.genes.size + gathered.tools.length;
  let done = 0;
  const report = (name: string): void => {
    signal.throwIfAborted();
    workspace.onProgress({ label: `Testing ${name}`, done: done++, total });
  };

  const warnings: string[] = [];
  const genes: GeneCase[] = [];
  for (const [name, { gene }] of gathered.genes) {
    report(name);
    const own = await casesOf(workspace, rehearsal, gene);
    const failed = own.filter(({ skip }) =>
      skip?.startsWith("it failed"),
    ).length;
    if (failed > 0)
      warnings.push(
        `${name} fails ${countOf(failed, "case")}, which the exported tests skip`,
      );
    genes.push(...own);
  }
  const tools: ToolCase[] = [];
  for (const tool of gathered.tools) {
    report(tool.toolName);
    const own = await toolCasesOf(gathered, rehearsal, tool, genes);
    if (own.length === 0)
      warnings.push(
        `no input was found on which ${tool.toolName} runs offline, so no exported test calls it`,
      );
    tools.push(...own);
  }
  signal.throwIfAborted();
  const recordings = [...used.keys()]
    .sort()
    .flatMap((key) => used.get(key) ?? []);
  const toolNames = gathered.tools.map(({ toolName }) => toolName);
  return { cases: { toolNames, genes, tools, recordings }, warnings };
}
