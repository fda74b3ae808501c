/** One workflow as the graph of an agent. */
import { freeNodeId, nodeIdProblem } from "../presentation/agent-graphs.ts";
import type { AgentGraph, AgentNode, Wire } from "../runtime/graph/model.ts";
import type { JsonObject } from "../runtime/json.ts";
import { advise } from "./advice.ts";
import { holdsOf } from "./approvals.ts";
import { Dependencies } from "./dependencies.ts";
import type { Findings } from "./findings.ts";
import type { ImageGene } from "./image-gene.ts";
import { lowerStep, type Lowering } from "./lower-step.ts";
import type { WorkflowSyntax } from "./parse.ts";
import { readStep, type FindCall, type WorkflowStep } from "./read-step.ts";
import { referencesOf } from "./references.ts";
import { fitReferences } from "./results.ts";
import { sourcesOf } from "./wiring.ts";

export interface LoweredWorkflow {
  name: string;
  line: number;
  graph: AgentGraph;
  /** By the id of each of their nodes. */
  steps: Map<string, WorkflowStep>;
  imageGenes: ImageGene[];
}

/** A workflow that declares no parameters takes those that it reads. */
function inputSchemaOf(
  { params }: WorkflowSyntax,
  steps: WorkflowStep[],
): JsonObject {
  const read = steps
    .flatMap(({ references }) => references)
    .flatMap(({ root, name }) =>
      root === "params" && name !== undefined ? [[name, {}] as const] : [],
    );
  const declared = [...params].map(
    ([name, { type, description }]) =>
      [
        name,
        {
          type,
          ...(type === "array" && { items: {} }),
          ...(description && { description }),
        },
      ] as const,
  );
  return {
    type: "object",
    properties: Object.fromEntries<JsonObject>(
      params.size > 0 ? declared : read,
    ),
  };
}

function checkSampling(
  { params }: WorkflowSyntax,
  step: WorkflowStep,
  findings: Findings,
): void {
  const isFixed = [
    step.text,
    step.system,
    ...step.content.map(({ template }) => template),
  ]
    .flat()
    .every((part) => typeof part === "string");
  const hasImage = step.content.some(({ isImage }) => isImage);
  if (
    step.type === "sampling" &&
    params.size > 0 &&
    step.text.length > 0 &&
    isFixed &&
    !hasImage
  )
    findings.error(
      step.line,
      `the model would see nothing of this run; put {{params.…}} or {{steps.…}} in the prompt of ${step.id}`,
    );
}

function graphOf(
  lowering: Lowering,
): Pick<LoweredWorkflow, "steps"> & Pick<AgentGraph, "nodes" | "wires"> {
  const { dependencies, holds } = lowering;
  const [input, output] = [lowering.freeId("input"), lowering.freeId("result")];
  const sources = sourcesOf(dependencies, holds, input);
  const nodes: AgentNode[] = [{ id: input, kind: "input" }];
  const wires: Wire[] = [];
  const steps = new Map<string, WorkflowStep>();
  for (const step of dependencies.steps) {
    let into = sources.get(step) ?? [];
    for (const node of lowerStep(step, lowering)) {
      nodes.push(node);
      steps.set(node.id, step);
      wires.push(...into.map((source) => ({ ...source, to: node.id })));
      into = [{ from: node.id }];
    }
  }
  const wired = new Set(
    wires.flatMap(({ from, waits }) => (waits ? [] : from)),
  );
  for (const { id } of nodes)
    if (!wired.has(id)) wires.push({ from: id, to: output });
  return {
    nodes: [...nodes, { id: output, kind: "output", report: true }],
    wires,
    steps,
  };
}

/** Undefined if its steps are too broken to join, which `findings` then says. */
export function lowerWorkflow(
  workflow: WorkflowSyntax,
  findCall: FindCall,
  findings: Findings,
): LoweredWorkflow | undefined {
  const { name, line, description, params } = workflow;
  const taken = new Set(workflow.steps.map(({ id }) => id));
  const freeId = (wish: string): string => {
    const id = freeNodeId(wish, taken);
    taken.add(id);
    return id;
  };
  const steps = new Map(
    workflow.steps.map((step) => [
      step.id,
      readStep(
        step,
        nodeIdProblem(step.id) ? freeId(step.id) : step.id,
        findCall,
        findings,
      ),
    ]),
  );
  const all = [...steps.values()];
  for (const step of all) {
    step.references = referencesOf(step, { params, steps }, findings);
    checkSampling(workflow, step, findings);
  }
  fitReferences(all, findings);
  const dependencies = new Dependencies(steps, findings);
  if (
    all.length === 0 ||
    all.some((step) => dependencies.ancestorsOf(step).has(step))
  )
    return undefined;

  advise(workflow, dependencies, findings);
  const imageGenes = new Map<string, ImageGene>();
  const holds = holdsOf(dependencies, findings);
  const { steps: byNode, ...joined } = graphOf({
    params,
    steps,
    dependencies,
    holds,
    findings,
    freeId,
    imageGenes,
  });
  const graph = {
    description,
    inputSchema: inputSchemaOf(workflow, all),
    ...joined,
  };
  return {
    name,
    line,
    graph,
    steps: byNode,
    imageGenes: [...imageGenes.values()],
  };
}
