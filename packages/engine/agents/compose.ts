/** The graphs of the classic compositions of genes. */
import { group } from "d3-array";
import { z } from "zod";
import { freeNodeId } from "../presentation/agent-graphs.ts";
import { loadGene, type Gene } from "../project/genes.ts";
import type { Project } from "../project/project.ts";
import { expectedFailure } from "../runtime/failure.ts";
import type {
  AgentGraph,
  AgentNode,
  Callee,
  MergeStrategy,
  Port,
} from "../runtime/graph/model.ts";
import { findMisfits } from "./schema-fit.ts";
import { propertiesOf, requiredOf, standalone } from "./schema-shapes.ts";

export const Composition = z.enum(["Seq", "Par", "Cond", "Try", "TryPool"]);
export type Composition = z.infer<typeof Composition>;

const COLUMN = 260;
const ROW = 130;
const DEFAULT_CONDITION = 'input?.type === "primary"';
const ENVELOPE_KEYS = ["error", "original_input"];

export interface Recipe {
  genes: string[];
  composition: Composition;
  parMerge: MergeStrategy;
  condition?: string;
  /** Gives the inputs and outputs the shapes that Rotifer's own CLI does. */
  asRotifer?: boolean;
}

/** Lays each node out one column after the first node that feeds it. */
class Sketch {
  readonly graph: AgentGraph = {
    nodes: [{ id: "input", kind: "input", position: { x: 0, y: 0 } }],
    wires: [],
  };

  add(
    name: string,
    make: (id: string) => AgentNode,
    sources: string[],
    port?: Port,
  ): string {
    const { nodes, wires } = this.graph;
    const id = freeNodeId(
      name,
      nodes.map((node) => node.id),
    );
    const source = nodes.find((node) => node.id === sources[0]);
    const x = (source?.position?.x ?? 0) + COLUMN;
    const y = nodes.filter(({ position }) => position?.x === x).length * ROW;
    nodes.push({ ...make(id), position: { x, y } });
    for (const from of sources)
      wires.push({ from, ...(port && { port }), to: id });
    return id;
  }

  call(name: string, callee: Callee, from = "input", port?: Port): string {
    return this.add(name, (id) => ({ id, ...callee }), [from], port);
  }

  gene(gene: string, from?: string, port?: Port): string {
    return this.call(gene, { kind: "gene", gene }, from, port);
  }

  /** Ends the graph with an object that has each node's output under a key. */
  collect(entries: [key: string, node: string][], partial?: true): void {
    const fields = entries.map(
      ([key, node]) => `[${JSON.stringify(key)}]: steps.${node}`,
    );
    const map = `{ ${fields.join(", ")} }`;
    const sources = entries.map(([, node]) => node);
    const to = this.add(
      "output",
      (id) => ({ id, kind: "output", map, ...(partial && { partial }) }),
      sources,
    );
    for (const from of partial ? sources : [])
      this.graph.wires.push({ from, port: "failure", to });
  }
}

/** A gene that does not load is for the checks to report. */
function findGene(project: Project, name: string): Gene | undefined {
  try {
    return loadGene(project, name);
  } catch (error) {
    expectedFailure(error);
    return undefined;
  }
}

/** Whether each gene's output could be the input of the next. */
export function fitEndToEnd(project: Project, genes: string[]): boolean {
  const phenotypes = genes.map((name) => loadGene(project, name).phenotype);
  return phenotypes
    .slice(1)
    .every(
      ({ inputSchema }, place) =>
        !findMisfits(
          standalone(phenotypes[place]?.outputSchema ?? {}),
          standalone(inputSchema),
        ).some(({ isCertain }) => isCertain),
    );
}

/** Whether a fallback is written for Rotifer's `{error, original_input}`. */
function wantsEnvelope(gene: Gene | undefined, asRotifer = false): boolean {
  const schema = gene?.phenotype.inputSchema ?? {};
  return asRotifer
    ? requiredOf(schema).every((key) => ENVELOPE_KEYS.includes(key))
    : propertiesOf(schema).has("original_input");
}

function envelopeFrom(node: string, gene: string | undefined): string {
  const error = `errors.${node}`;
  const codes = `{ "invalid-input": "INVALID_INPUT", refused: "INVALID_INPUT", timeout: "TIMEOUT", "permission-denied": "PERMISSION_DENIED", "out-of-fuel": "FUEL_EXHAUSTED", "out-of-memory": "RESOURCE_EXHAUSTED" }`;
  return `{ error: { geneId: ${JSON.stringify(gene)}, errorCode: (${codes})[${error}.kind] ?? "EXECUTION_FAILURE", message: ${error}.message, context: { retryable: ${error}.kind === "timeout", details: ${error}.details ?? null } }, original_input: input }`;
}

function addPools(sketch: Sketch, project: Project, recipe: Recipe): void {
  const byDomain = group(
    recipe.genes,
    (name) => findGene(project, name)?.phenotype.domain ?? "default",
  );
  const pools = [...byDomain].map(([domain, genes]): [string, string] => [
    domain,
    sketch.call(domain, { kind: "pool", genes }),
  ]);
  if (recipe.asRotifer || pools.length > 1) sketch.collect(pools, true);
}

export function compose(project: Project, recipe: Recipe): AgentGraph {
  const { genes, parMerge: strategy, asRotifer } = recipe;
  const sketch = new Sketch();
  const [first = "", second = ""] = genes;
  switch (genes.length < 2 ? "Seq" : recipe.composition) {
    case "Seq":
      genes.reduce((from, gene) => sketch.gene(gene, from), "input");
      break;
    case "Par": {
      const branches = genes.map((gene) => sketch.gene(gene));
      if (asRotifer && strategy !== "first")
        sketch.collect(branches.map((id, place) => [`branch_${place}`, id]));
      else
        sketch.add(
          "merge",
          (id) => ({ id, kind: "merge", strategy }),
          branches,
        );
      break;
    }
    case "Cond": {
      const condition = recipe.condition ?? DEFAULT_CONDITION;
      const cond = sketch.add(
        "cond",
        (id) => ({ id, kind: "cond", condition }),
        ["input"],
      );
      sketch.gene(first, cond, "true");
      sketch.gene(second, cond, "false");
      break;
    }
    case "Try":
      genes.slice(1).reduce((failed, gene, place) => {
        const callee: Callee = { kind: "gene", gene };
        if (wantsEnvelope(findGene(project, gene), asRotifer))
          callee.map = envelopeFrom(failed, genes[place]);
        return sketch.call(gene, callee, failed, "failure");
      }, sketch.gene(first));
      break;
    case "TryPool":
      addPools(sketch, project, recipe);
  }
  return sketch.graph;
}

export function followChampion(domain: string): AgentGraph {
  const sketch = new Sketch();
  sketch.call(domain, { kind: "champion", domain });
  return sketch.graph;
}
