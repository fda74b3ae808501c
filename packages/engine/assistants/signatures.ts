/** What a gene or an agent takes and gives, found without compiling or running anything. */
import { z } from "zod";
import { calleesOf, loadAgent } from "../agents/agent-files.ts";
import { currentStandings } from "../agents/arena-order.ts";
import { SchemaFlow } from "../agents/check-schemas.ts";
import { either, standalone } from "../agents/schema-shapes.ts";
import { listStandings, type Standings } from "../arena/domains.ts";
import { declarationOf } from "../project/declared-access.ts";
import { loadGene } from "../project/genes.ts";
import { JsonSchema } from "../project/json-values.ts";
import type { Workspace } from "../project/workspace.ts";
import { reachesOut } from "../runtime/capabilities/access.ts";
import { expectedFailure, fail } from "../runtime/failure.ts";
import type { Callee } from "../runtime/graph/model.ts";
import { Topology } from "../runtime/graph/topology.ts";
import type { JsonObject } from "../runtime/json.ts";

export const Signature = z.object({
  target: z.string().describe("The name of what a call runs."),
  description: z.string(),
  inputSchema: JsonSchema,
  outputSchema: JsonSchema,
  reaches: z.boolean().describe("Whether it may use the network or files."),
  sends: z.boolean().describe("Whether it may send requests."),
});
export type Signature = z.infer<typeof Signature>;

function effectsOf(all: Signature[]): Pick<Signature, "reaches" | "sends"> {
  return {
    reaches: all.some(({ reaches }) => reaches),
    sends: all.some(({ sends }) => sends),
  };
}

function schemaOfAny(
  all: Signature[],
  side: "inputSchema" | "outputSchema",
): JsonObject {
  return either(all.map((one) => standalone(one[side])));
}

function noChampion(domain: string, { domains, rankings }: Standings): never {
  const [summary] = domains;
  const needsSuite = summary?.sharedCases === null && rankings.length > 1;
  const why = needsSuite
    ? "its rivals share no suite"
    : (summary?.error?.message ?? rankings[0]?.reason ?? "a rival changed");
  return fail("not-found", `${domain} has no champion: ${why}`, {
    hint: needsSuite
      ? `add shared cases to ${summary.suitePath}, with add_test_case or \`rotifer suite start ${domain}\``
      : "mend one of its genes, and rank the domain again",
  });
}

export class Signatures {
  readonly #workspace: Workspace;
  readonly #toCall: boolean;
  /** Undefined while an agent's own is being worked out. */
  readonly #agents = new Map<string, Signature | undefined>();

  /** With `toCall`, a domain that has changed is first ranked again. */
  constructor(workspace: Workspace, toCall: boolean) {
    this.#workspace = workspace;
    this.#toCall = toCall;
  }

  gene(name: string): Signature {
    const gene = loadGene(this.#workspace.project, name);
    const { description, inputSchema, outputSchema } = gene.phenotype;
    const { access } = declarationOf(this.#workspace, gene);
    return {
      target: gene.name,
      description: description ?? "",
      inputSchema,
      outputSchema,
      reaches: reachesOut(access),
      sends: access.hosts.length > 0,
    };
  }

  async champion(domain: string): Promise<Signature> {
    const standings = await this.#standings(domain);
    const { domains, rankings } = standings;
    // The tool stays listed while rivals wait to be measured, which a call does.
    const isOpen = !this.#toCall && !domains[0]?.current;
    const name =
      (isOpen ? rankings[0]?.geneName : domains[0]?.champion) ??
      noChampion(domain, standings);
    return {
      ...this.gene(name),
      // Any rival may have won by the time of the call.
      ...effectsOf(rankings.map(({ geneName }) => this.gene(geneName))),
    };
  }

  async agent(name: string): Promise<Signature> {
    const known = this.#agents.get(name);
    if (known) return known;
    if (this.#agents.has(name)) {
      fail("agent-not-ready", `the agent ${name} calls itself in a cycle`, {
        hint: "remove one of the calls",
      });
    }
    this.#agents.set(name, undefined);
    const { graph } = loadAgent(this.#workspace.project, name);
    const served = new Map<string, Signature[]>();
    for (const node of graph.nodes)
      for (const callee of calleesOf({ nodes: [node], wires: [] }))
        served.set(node.id, await this.#serving(callee));
    const ends = [...served]
      .filter(([, all]) => all.length > 0)
      .map(([id, all]) => {
        const input = schemaOfAny(all, "inputSchema");
        const output = schemaOfAny(all, "outputSchema");
        return [id, { title: id, input, output }] as const;
      });
    const { inputSchema, outputSchema } = new SchemaFlow(
      new Topology(graph),
      new Map(ends),
      graph.inputSchema,
    );
    const { reaches, sends } = effectsOf([...served.values()].flat());
    const signature = {
      target: name,
      description: graph.description ?? "",
      inputSchema,
      outputSchema,
      reaches: reaches || graph.nodes.some(({ kind }) => kind === "ask-model"),
      sends,
    };
    this.#agents.set(name, signature);
    return signature;
  }

  #standings(domain: string): Promise<Standings> {
    const read = this.#toCall ? currentStandings : listStandings;
    return read(this.#workspace, domain);
  }

  /** Whatever may serve a node. None for one that is unfinished. */
  async #serving(callee: Callee): Promise<Signature[]> {
    if (callee.kind === "gene")
      return callee.gene ? [this.gene(callee.gene)] : [];
    if (callee.kind === "agent")
      return callee.agent ? [await this.agent(callee.agent)] : [];
    if (callee.kind === "pool" && callee.genes?.length)
      return callee.genes.flatMap((name) => this.#ifItLoads(name));
    if (!callee.domain) return [];
    if (callee.kind === "champion") return [await this.champion(callee.domain)];
    const { domains, rankings } = await this.#standings(callee.domain);
    return rankings
      .filter(({ admitted }) => admitted || !domains[0]?.current)
      .map(({ geneName }) => this.gene(geneName));
  }

  /** A pool does without a gene that is missing. */
  #ifItLoads(name: string): Signature[] {
    try {
      return [this.gene(name)];
    } catch (error) {
      expectedFailure(error);
      return [];
    }
  }
}
