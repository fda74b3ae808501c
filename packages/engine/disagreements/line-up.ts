/** Who takes part in a search, and what it starts from. */
import { greatest } from "d3-array";
import { rivalsIn } from "../arena/domains.ts";
import { ensureBuilt } from "../compiler/build.ts";
import { listGenes, type Gene } from "../project/genes.ts";
import { readProjectText } from "../project/text-files.ts";
import type { Workspace } from "../project/workspace.ts";
import { reachesOut } from "../runtime/capabilities/access.ts";
import { expectedFailure, fail } from "../runtime/failure.ts";
import { DEFAULT_CASE_FUEL } from "../runtime/limits.ts";
import { findRun, listRuns } from "../store/runs.ts";
import { Recordings } from "../testing/recordings.ts";
import { DEFAULT_SUITE_CONFIG } from "../testing/suite.ts";
import { ownTrial, sharedTrial } from "../testing/trials.ts";
import { isManageable, LONGEST_INPUT, type Gate } from "./gate.ts";
import { Inventor, type Clues } from "./inventor.ts";
import { keyOf } from "./kinds.ts";
import type { Conditions, Rival } from "./panel.ts";
import { Random } from "./random.ts";
import type { SearchReport } from "./report.ts";

const RUNS_OF_EACH = 50;
const SAMPLES_OF_EACH = 200;
const MOST_LITERALS = 300;
const LITERAL =
  /"([^"\\\n]{1,40})"|'([^'\\\n]{1,40})'|\b(\d{1,15}(?:\.\d+)?)\b/g;

export interface LineUp {
  domain: string;
  rivals: Rival[];
  leftOut: SearchReport["leftOut"];
  conditions: Conditions;
  /** The inputs of the shared cases, by `keyOf`. */
  settled: Set<string>;
  /** Inputs that people have used, apart from the shared cases. */
  known: unknown[];
  shared: unknown[];
  clues: Clues;
  vocabulary: Set<string>;
  notes: string[];
}

export function schemasOf(rivals: Rival[]): unknown[] {
  const schemas = rivals.map(({ gene }) => gene.phenotype.inputSchema);
  return [...new Map(schemas.map((one) => [keyOf(one), one])).values()];
}

function requireTwo({ domain, rivals, leftOut }: LineUp): void {
  if (rivals.length > 1) return;
  const reasons = leftOut.map(({ gene, reason }) => `; ${gene} ${reason}`);
  fail(
    "not-found",
    `it takes two rivals to disagree, and ${domain} has ${rivals.length} that can be run${reasons.join("")}`,
    { hint: `add or mend a gene whose domain is ${domain}` },
  );
}

function knownInputs(
  { project, store }: Workspace,
  gene: Gene,
  notes: string[],
): unknown[] {
  const inputs = listRuns(store, gene.name, RUNS_OF_EACH).map(
    ({ runId }) => findRun(store, runId).input,
  );
  try {
    const cases = ownTrial(project, gene)?.cases ?? [];
    return [...cases.map(({ input }) => input), ...inputs];
  } catch (thrown) {
    const { message } = expectedFailure(thrown);
    notes.push(`The own cases of ${gene.name} were not used: ${message}.`);
    return inputs;
  }
}

/** A value that the code singles out is one at which its behaviour may change. */
function noteLiterals(source: string, { texts, numbers }: Clues): void {
  for (const [, double, single, digits] of source.matchAll(LITERAL)) {
    const text = double ?? single;
    if (text !== undefined && texts.length < MOST_LITERALS) texts.push(text);
    if (digits && numbers.length < MOST_LITERALS) numbers.push(Number(digits));
  }
}

/** Compiles the rivals. One that cannot take part is left out, with the reason. */
export async function lineUp(
  workspace: Workspace,
  domain: string,
): Promise<LineUp> {
  const { project } = workspace;
  const genes = rivalsIn(project, domain);
  const trial = sharedTrial(project, domain);
  const shared = (trial?.cases ?? [])
    .map(({ input }) => input)
    .filter(isManageable);
  const fuel = Math.min(DEFAULT_CASE_FUEL, project.limits.fuel);
  const result: LineUp = {
    domain,
    rivals: [],
    leftOut: [],
    conditions: trial ?? {
      seed: DEFAULT_SUITE_CONFIG.seed,
      limits: { ...project.limits, fuel },
    },
    settled: new Set(shared.map(keyOf)),
    known: [],
    shared,
    clues: { topic: domain, texts: [], numbers: [] },
    vocabulary: new Set(),
    notes: listGenes(project).problems.flatMap(({ geneName }) =>
      geneName
        ? [`${geneName} cannot be loaded, so its domain is not known.`]
        : [],
    ),
  };
  for (const gene of genes) {
    const leaveOut = (reason: string): void =>
      void result.leftOut.push({ gene: gene.name, reason });
    result.known.push(...knownInputs(workspace, gene, result.notes));
    try {
      const world = {
        ...new Recordings(workspace, gene).replayOf(null),
        calls: [],
      };
      if (reachesOut(world.access)) {
        leaveOut(
          "uses the network, secrets or files, and a new input has no recording",
        );
        continue;
      }
      workspace.onProgress({
        label: `Compiling ${gene.name}`,
        done: 0,
        total: 0,
      });
      const { artifact, files } = await ensureBuilt(workspace, gene);
      result.rivals.push({ gene, artifact, world });
      result.clues.topic += ` ${gene.phenotype.description ?? ""}`;
      const source = files
        .filter(({ name }) => name.startsWith(`${gene.dir}/`))
        .map(({ name }) => readProjectText(project.root, name) ?? "")
        .join("\n");
      noteLiterals(source, result.clues);
      const text = source + JSON.stringify(gene.phenotype.outputSchema);
      for (const [word] of text.matchAll(/[a-z_]\w+/gi))
        result.vocabulary.add(word);
    } catch (thrown) {
      leaveOut(`does not compile: ${expectedFailure(thrown).message}`);
    }
  }
  result.known = result.known.filter(isManageable);
  requireTwo(result);
  return result;
}

/** Keeps the most rivals whose schemas have an input in common. */
export async function findCommonGround(
  all: LineUp,
  gate: Gate,
): Promise<LineUp> {
  const samples = [
    ...all.known.slice(0, SAMPLES_OF_EACH),
    ...all.shared.slice(0, SAMPLES_OF_EACH),
    ...schemasOf(all.rivals).flatMap((schema) => {
      const inventor = new Inventor(new Random(0), [schema], all.clues);
      return Array.from(
        { length: SAMPLES_OF_EACH },
        () => inventor.next().input,
      );
    }),
  ];
  const takers = new Map<unknown, Set<Rival>>();
  for (const schema of schemasOf(all.rivals)) {
    const owners = all.rivals.filter(
      ({ gene }) => keyOf(gene.phenotype.inputSchema) === keyOf(schema),
    );
    for (const input of await gate.admit([schema], samples))
      takers.set(input, new Set([...(takers.get(input) ?? []), ...owners]));
  }
  const most = greatest(takers.values(), (owners) => owners.size);
  if (!most) {
    fail(
      "not-found",
      `no input could be made that fits the inputSchema of a gene of ${all.domain}`,
      {
        hint: `give the schema "examples", or add a case, of at most ${LONGEST_INPUT} characters: the search will vary those`,
      },
    );
  }
  const reason = "has an inputSchema that took none of the others' inputs";
  const strangers = all.rivals.filter((rival) => !most.has(rival));
  const result = {
    ...all,
    rivals: all.rivals.filter((rival) => most.has(rival)),
    leftOut: [
      ...all.leftOut,
      ...strangers.map(({ gene }) => ({ gene: gene.name, reason })),
    ],
  };
  requireTwo(result);
  return result;
}
