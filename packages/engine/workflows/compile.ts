/** From a text of workflows to agents and genes, in memory. It writes nothing. */
import { SchemaFlow, type Signature } from "../agents/check-schemas.ts";
import { checkStructure } from "../agents/check-structure.ts";
import { checkSyntax } from "../agents/check-syntax.ts";
import type { AgentProblem } from "../agents/reports.ts";
import { standalone } from "../agents/schema-shapes.ts";
import type { ApiCatalogue } from "../openapi/api.ts";
import { findOperation } from "../openapi/find-operation.ts";
import { geneFor, type OperationGene } from "../openapi/gene-files.ts";
import { loadApis, type Reader } from "../openapi/load-apis.ts";
import { countOf } from "../presentation/amounts.ts";
import type { User } from "../project/user.ts";
import type { Workspace } from "../project/workspace.ts";
import { expectedFailure, failure, RotiferError } from "../runtime/failure.ts";
import { AgentGraph } from "../runtime/graph/model.ts";
import { Topology } from "../runtime/graph/topology.ts";
import {
  Findings,
  quote,
  type WorkflowError,
  type WorkflowWarning,
} from "./findings.ts";
import { lowerWorkflow, type LoweredWorkflow } from "./lower.ts";
import { parseProject, type ProjectSyntax } from "./parse.ts";
import type { Call, FindCall } from "./read-step.ts";
import type { WorkflowText } from "./reports.ts";

/** Finding near names reads every id of the API. */
const MOST_SUGGESTIONS = 50;
const MOST_TOLD = 10;

export interface Compiled {
  name: string;
  description: string;
  workflows: LoweredWorkflow[];
  genes: OperationGene[];
  /** From an id as it was written to the operation's own. */
  corrected: Record<string, string>;
  errors: WorkflowError[];
  warnings: WorkflowWarning[];
  /** About the documents and the genes, and so at no line. */
  notes: string[];
}

function callFinder(
  catalogue: ApiCatalogue,
  user: User | undefined,
  findings: Findings,
  corrected: Map<string, string>,
): FindCall {
  const known = new Map<string, Call | string>();
  let misses = 0;
  const look = (id: string): Call | string => {
    const missing = `there is no operation ${quote(id)}`;
    if (
      misses >= MOST_SUGGESTIONS &&
      !catalogue.operations.some((one) => one.id === id)
    )
      return `${missing}, as it is spelled`;
    const found = findOperation(catalogue, id);
    if (!found.operation) {
      misses++;
      return found.near[0]
        ? `${missing}; near names: ${found.near.join(", ")}`
        : missing;
    }
    const { operation } = found;
    if (found.corrected) corrected.set(id, operation.id);
    try {
      return { operation, gene: geneFor(operation, user) };
    } catch (error) {
      return expectedFailure(error).message;
    }
  };
  return (id, line) => {
    const call = known.get(id) ?? look(id);
    known.set(id, call);
    return typeof call === "string" ? findings.error(line, call) : call;
  };
}

/** The line of the statement that a problem of the graph is about. */
function lineOf(
  { steps, line }: LoweredWorkflow,
  { node = "", field = "" }: AgentProblem,
): number {
  const step = steps.get(node);
  const path = field.replace(/^map\.?/, "");
  const mapped = step?.repeated.findLast(
    ({ value }) => path && value.split("=")[0]?.trim() === path,
  );
  const schema = field === "schema" ? step?.values.get("SCHEMA") : undefined;
  return (mapped ?? schema ?? step)?.line ?? line;
}

/** The checks of any agent, as far as they need no compiled gene. */
async function checkGraph(
  workspace: Workspace,
  workflow: LoweredWorkflow,
  findings: Findings,
): Promise<void> {
  const { graph, steps, line } = workflow;
  if (!AgentGraph.safeParse(graph).success) {
    findings.error(
      line,
      "the workflow has more nodes or wires than an agent may; split it",
    );
    return;
  }
  const signatures = new Map<string, Signature>();
  for (const [id, { call }] of steps) {
    if (!call) continue;
    const { inputSchema, outputSchema } = call.gene;
    signatures.set(id, {
      title: call.operation.id,
      input: standalone(inputSchema),
      output: standalone(outputSchema),
    });
  }
  const topology = new Topology(graph);
  const problems = [
    ...checkStructure(graph, topology),
    ...(await checkSyntax(workspace, graph)),
    ...new SchemaFlow(topology, signatures, graph.inputSchema).problems,
  ];
  for (const problem of problems) {
    const at = lineOf(workflow, problem);
    if (problem.severity === "error") findings.error(at, problem.message);
    else if (problem.type !== "unreachable")
      findings.warn(at, "CHECK", problem.message);
  }
}

/** Undefined if no step needs them, or if they do not load and the text has errors to tell of first. */
async function apisFor(
  reader: Reader,
  { documents, choices }: WorkflowText,
  { workflows }: ProjectSyntax,
  findings: Findings,
): Promise<ApiCatalogue | undefined> {
  const isNeeded = workflows.some(({ steps }) =>
    steps.some(({ values }) => values.has("OPERATION")),
  );
  if (!isNeeded) return undefined;
  return loadApis(reader, documents, choices).catch((error: unknown) => {
    expectedFailure(error);
    if (findings.errorCount === 0) throw error;
    return undefined;
  });
}

/**
 * `shippedBy` reads the documents for a server that others will get. Its genes
 * take no address from a variable, which may be private, or hold a secret.
 */
export async function compileWorkflows(
  workspace: Workspace,
  text: WorkflowText,
  shippedBy?: Reader,
): Promise<Compiled> {
  const reader = shippedBy ?? workspace;
  const findings = new Findings();
  const project = parseProject(text.dsl, findings);
  const catalogue = await apisFor(reader, text, project, findings);
  const corrected = new Map<string, string>();
  const findCall: FindCall = catalogue
    ? callFinder(
        catalogue,
        shippedBy ? undefined : reader.user,
        findings,
        corrected,
      )
    : () => undefined;
  const workflows = project.workflows.flatMap(
    (workflow) => lowerWorkflow(workflow, findCall, findings) ?? [],
  );
  // A graph with a part missing would only give errors that follow from the first.
  if (findings.errorCount === 0)
    for (const workflow of workflows)
      await checkGraph(workspace, workflow, findings);

  const calls = workflows.flatMap(({ steps }) =>
    [...steps.values()].flatMap(({ call }) => call ?? []),
  );
  const genes = [
    ...new Map(calls.map(({ gene }) => [gene.name, gene])).values(),
  ];
  return {
    ...{
      name: project.name,
      description: project.description,
      workflows,
      genes,
    },
    corrected: Object.fromEntries(corrected),
    errors: findings.errors,
    warnings: findings.warnings,
    notes: [
      ...new Set([
        ...(catalogue?.warnings ?? []),
        ...genes.flatMap(({ notes }) => notes),
      ]),
    ],
  };
}

/** The failure's `details` has every error. */
export function requireNoErrors({ errors }: Compiled): void {
  if (errors.length === 0) return;
  const told = errors
    .slice(0, MOST_TOLD)
    .map(({ line, message }) => `Line ${line}: ${message}`);
  if (errors.length > MOST_TOLD)
    told.push(`and ${countOf(errors.length - MOST_TOLD, "more error")}`);
  throw new RotiferError(
    failure("bad-workflow", `DSL error: ${told.join("\n")}`, {
      hint: "nothing was written; correct these lines. docs/reference/workflows.md has the language",
      details: errors,
    }),
  );
}
