/** The genes and agents of an exported server, loaded when they are first needed. */
import { z } from "zod";
import type { Gene } from "../../project/genes.ts";
import { Phenotype } from "../../project/phenotype.ts";
import { fail } from "../../runtime/failure.ts";
import { AgentNode, Budget, Wire } from "../../runtime/graph/model.ts";
import type {
  CallableGene,
  InnerAgent,
  Servant,
} from "../../runtime/graph/plan.ts";
import { Topology } from "../../runtime/graph/topology.ts";
import { toArtifact } from "../../runtime/sandbox/call-gene.ts";
import type { Artifact } from "../../runtime/sandbox/jobs.ts";
import { findAsker } from "../../agents/refusal.ts";
import {
  agentFile,
  artifactFile,
  geneFile,
  INDEX_FILE,
  strayParts,
  type ReadPart,
  type ServerIndex,
} from "./format.ts";
import { readJsonPart } from "./index-file.ts";

const GenePart = z.object({
  isSkill: z.boolean(),
  phenotype: Phenotype,
});
type GenePart = z.infer<typeof GenePart>;

export const AgentPart = z.object({
  description: z.string(),
  budget: Budget,
  /** A schema that the input must fit before any step runs. */
  demands: z.record(z.string(), z.unknown()).optional(),
  nodes: z.array(AgentNode),
  wires: z.array(Wire),
  /** By the id of the node, as they stood at the export. */
  servants: z.record(
    z.string(),
    z.union([
      z.object({ genes: z.array(z.string()).min(1) }),
      z.object({ agent: z.string() }),
    ]),
  ),
});
export type AgentPart = z.infer<typeof AgentPart>;

export interface ServedGene {
  gene: Gene;
  artifact: Artifact;
  isSkill: boolean;
}

export class Parts {
  readonly index: ServerIndex;
  readonly #read: ReadPart;
  readonly #genes = new Map<string, ServedGene>();
  readonly #agents = new Map<string, AgentPart>();

  constructor(index: ServerIndex, read: ReadPart) {
    this.index = index;
    this.#read = read;
  }

  get geneNames(): string[] {
    return Object.keys(this.index.parts).flatMap(
      (path) => /^genes\/(.+)\/gene\.json$/.exec(path)?.[1] ?? [],
    );
  }

  /** Gives a reader of the very bytes that were checked. */
  checked(paths: string[]): ReadPart {
    const files = new Map(paths.map((path) => [path, this.#read(path)]));
    const read: ReadPart = (path) => files.get(path);
    const [stray] = strayParts(this.index.parts, read, paths);
    if (stray === undefined) return read;
    const why = read(stray)
      ? `is not the one that ${INDEX_FILE} was exported with`
      : "is missing";
    return fail("parts-disagree", `${stray} ${why}`, {
      hint: "restart the server if it has just been exported again; otherwise export it again, after moving edited files aside",
    });
  }

  gene(name: string): ServedGene {
    let served = this.#genes.get(name);
    if (!served) {
      const file = geneFile(name);
      const read = this.checked([file, artifactFile(name)]);
      const { phenotype, isSkill } = readJsonPart(read, file, GenePart);
      const phenotypeSource = { file, text: "" };
      served = {
        gene: { name, dir: `genes/${name}`, phenotype, phenotypeSource },
        artifact: toArtifact(read(artifactFile(name)) ?? new Uint8Array()),
        isSkill,
      };
      this.#genes.set(name, served);
    }
    return served;
  }

  agent(name: string): AgentPart {
    const file = agentFile(name);
    const agent =
      this.#agents.get(name) ??
      readJsonPart(this.checked([file]), file, AgentPart);
    this.#agents.set(name, agent);
    return agent;
  }

  /** Loads all that the agent may call, so that a stray part stops it before any step. */
  plan(name: string, cast: (gene: ServedGene) => CallableGene): InnerAgent {
    const planned = new Map<string, InnerAgent | undefined>();
    const planOf = (agent: string): InnerAgent => {
      if (planned.has(agent)) {
        return (
          planned.get(agent) ??
          fail("agent-not-ready", `the agent ${agent} calls itself`, {
            hint: `correct ${agentFile(agent)}`,
          })
        );
      }
      planned.set(agent, undefined);
      const { nodes, wires, servants, demands } = this.agent(agent);
      const plan = {
        topology: new Topology({ nodes, wires }),
        resultNode: nodes.find(({ kind }) => kind === "output")?.id,
        servants: new Map(
          Object.entries(servants).map(([id, one]): [string, Servant] => [
            id,
            "agent" in one
              ? planOf(one.agent)
              : { genes: one.genes.map((gene) => cast(this.gene(gene))) },
          ]),
        ),
      };
      const asksUser = findAsker(plan, "ask-user", false) !== undefined;
      const inner = { plan, demands, asksUser };
      planned.set(agent, inner);
      return inner;
    };
    return planOf(name);
  }
}
