/** Resolves the chosen tools, once and for all, to the agents and genes behind them. */
import { isAbsolute } from "node:path";
import { calleesOf, loadAgent } from "../agents/agent-files.ts";
import { Cast } from "../agents/cast.ts";
import { Inspector } from "../agents/inspect.ts";
import { firstBlocker } from "../agents/refusal.ts";
import { budgetFor } from "../agents/run-agent.ts";
import { toolNameOf } from "../assistants/tool-names.ts";
import { ensureBuilt, type Build } from "../compiler/build.ts";
import { grantState } from "../permissions/grants.ts";
import { WHY_NOT } from "../permissions/live-access.ts";
import { declarationOf } from "../project/declared-access.ts";
import { loadGene, type Gene } from "../project/genes.ts";
import type { Workspace } from "../project/workspace.ts";
import { reachesOut } from "../runtime/capabilities/access.ts";
import { expectedFailure, fail, RotiferError } from "../runtime/failure.ts";
import type { NodeKind } from "../runtime/graph/model.ts";
import { pathWithin } from "../runtime/path-steps.ts";
import { geneNameProblem } from "../presentation/names.ts";
import { isSkill } from "../skills/bundle-skill.ts";
import { reachOf } from "./reach.ts";
import type { ExportPreview, ToolChoice } from "./report.ts";
import type { ServedTool } from "./served/format.ts";
import type { AgentPart } from "./served/parts.ts";

export interface BuiltGene {
  gene: Gene;
  build: Build;
}

interface GatheredAgent extends Pick<
  ServedTool,
  "inputSchema" | "outputSchema"
> {
  part: AgentPart;
  /** These two count the agents that it calls. */
  genes: Set<string>;
  kinds: Set<NodeKind | "fastest">;
}

/** With room for the server's name, which clients put in front. */
const PLAIN_TOOL_NAME = /^(?!.*__)[\w-]{1,50}$/;

function nameTools(choices: ToolChoice[]): Required<ToolChoice>[] {
  const plain = ({ name, toolName }: ToolChoice): string =>
    toolName ?? name.replaceAll(".", "_");
  const unique = new Map(
    choices.map((one) => [`${one.kind} ${one.name} ${one.toolName}`, one]),
  );
  const all = [...unique.values()];
  const named = all.map((one) => {
    const isFree = all.every(
      (other) => other === one || plain(other) !== plain(one),
    );
    const keeps = one.toolName || (isFree && PLAIN_TOOL_NAME.test(plain(one)));
    return {
      ...one,
      toolName: keeps ? plain(one) : toolNameOf(one.kind, one.name),
    };
  });
  named.sort((one, other) => (one.toolName < other.toolName ? -1 : 1));
  const twin = named.find(
    ({ toolName }, place) => named[place + 1]?.toolName === toolName,
  );
  if (!twin) return named;
  return fail("bad-argument", `two tools would be named ${twin.toolName}`, {
    hint: "rename one, or leave it out",
  });
}

export class Gathered {
  readonly tools: ServedTool[] = [];
  readonly genes = new Map<string, BuiltGene>();
  readonly agents = new Map<string, GatheredAgent>();
  readonly #chosen: ExportPreview["tools"] = [];
  readonly #warnings: string[] = [];
  readonly #workspace: Workspace;
  readonly #cast: Cast;

  private constructor(workspace: Workspace) {
    this.#workspace = workspace;
    // Nothing runs live here, so a missing grant is no obstacle.
    this.#cast = new Cast(workspace, { recorded: true });
  }

  static async of(
    workspace: Workspace,
    choices: ToolChoice[],
  ): Promise<Gathered> {
    const gathered = new Gathered(workspace);
    const named = nameTools(choices);
    for (const [done, choice] of named.entries()) {
      const { kind, name } = choice;
      workspace.onProgress({
        label: `Compiling ${name}`,
        done,
        total: named.length,
      });
      await gathered.#addTool(choice).catch((thrown: unknown) => {
        const cause = expectedFailure(thrown);
        const what = kind === "champion" ? "champion of" : kind;
        const message = `the ${what} ${name} cannot be exported: ${cause.message}`;
        throw new RotiferError({ ...cause, message });
      });
    }
    return gathered;
  }

  get preview(): ExportPreview {
    const workspace = this.#workspace;
    const built = [...this.genes.values()];
    const agents = [...this.agents.values()];
    const reach = reachOf(built.map(({ gene }) => gene));
    const relative = reach.filter(
      ({ kind, subject }) =>
        kind === "folder" && !/^([~/\\]|\w:)/.test(subject),
    );
    return {
      tools: this.#chosen,
      genes: [...this.genes.keys()].sort(),
      reach,
      ungranted: built
        .filter(
          ({ gene, build }) =>
            WHY_NOT[
              grantState(workspace, declarationOf(workspace, gene), build)
            ],
        )
        .map(({ gene }) => gene.name)
        .sort(),
      usesSampling:
        agents.some(({ kinds }) => kinds.has("ask-model")) ||
        built.some(({ build }) => isSkill(build)),
      usesElicitation: agents.some(({ kinds }) => kinds.has("ask-user")),
      warnings: [
        ...this.#warnings,
        ...relative.map(
          ({ subject }) =>
            `the folder ${JSON.stringify(subject)} is not copied: the server looks for it in its own folder, or in MCP_FILES_ROOT`,
        ),
      ],
    };
  }

  async #addTool(choice: Required<ToolChoice>): Promise<void> {
    const { toolName, name } = choice;
    const target =
      choice.kind === "champion" ? await this.#cast.champion(name) : name;
    const agent = choice.kind === "agent" ? await this.#agent(name) : undefined;
    const { inputSchema, outputSchema, description } = agent
      ? { ...agent, description: agent.part.description }
      : (await this.#gene(target)).gene.phenotype;
    const accesses = [...this.genes.values()]
      .filter(({ gene }) =>
        agent ? agent.genes.has(gene.name) : gene.name === target,
      )
      .map(({ gene }) => declarationOf(this.#workspace, gene).access);
    this.#chosen.push({ ...choice, target });
    this.tools.push({
      ...{ toolName, kind: agent ? "agent" : "gene", target },
      ...{ description: description ?? "", inputSchema, outputSchema },
      reaches:
        accesses.some(reachesOut) || (agent?.kinds.has("ask-model") ?? false),
      sends: accesses.some(({ hosts }) => hosts.length > 0),
    });
  }

  async #gene(name: string): Promise<BuiltGene> {
    const known = this.genes.get(name);
    if (known) return known;
    const { project, user } = this.#workspace;
    const gene = loadGene(project, name);
    for (const folder of gene.phenotype.fileSystem?.read ?? []) {
      const isOwn = [project.root, user.home].some(
        (own) => isAbsolute(folder) && pathWithin(own, folder) !== undefined,
      );
      if (!isOwn) continue;
      fail(
        "not-exportable",
        `${name} reads ${folder}, a path of your own machine`,
        {
          hint: `in ${gene.phenotypeSource.file}, give it relative to the project, or under ~`,
        },
      );
    }
    const built = { gene, build: await ensureBuilt(this.#workspace, gene) };
    this.genes.set(name, built);
    return built;
  }

  async #agent(name: string): Promise<GatheredAgent> {
    const known = this.agents.get(name);
    if (known) return known;
    const { graph } = loadAgent(this.#workspace.project, name);
    // Rotifer's own records may have any name, and it becomes a file's here.
    const problem = geneNameProblem(name.toLowerCase());
    if (problem) {
      fail("not-exportable", `the name ${JSON.stringify(name)} ${problem}`, {
        hint: "rename the agent",
      });
    }
    const inspector = new Inspector(this.#cast);
    const { check, plan, demands } = await inspector.inspect(graph, [name]);
    const blocker = firstBlocker(check.problems, plan, false);
    if (blocker) throw new RotiferError(blocker.error);
    for (const { type, node, message } of check.problems) {
      if (type === "missing" || type === "broken")
        this.#warnings.push(
          `${name} goes without a part, at ${node}: ${message}`,
        );
    }

    const runs = (id: string): boolean => plan.topology.node(id) !== undefined;
    // Pinned data comes from the exporter's own runs.
    const nodes = graph.nodes
      .filter(({ id }) => runs(id))
      .map((node) => ({ ...node, pinned: undefined, position: undefined }));
    const genes = new Set<string>();
    const kinds: GatheredAgent["kinds"] = new Set();
    const servants: AgentPart["servants"] = {};
    for (const node of nodes) {
      kinds.add(node.kind);
      if (node.kind === "merge" && node.strategy === "fastest")
        kinds.add("fastest");
      const [callee] = calleesOf({ nodes: [node], wires: [] });
      const servant = plan.servants.get(node.id);
      if (servant && "genes" in servant) {
        const names = servant.genes.map((gene) => gene.name);
        servants[node.id] = { genes: names };
        for (const gene of names) genes.add((await this.#gene(gene)).gene.name);
      } else if (callee?.kind === "agent" && callee.agent) {
        servants[node.id] = { agent: callee.agent };
        const inner = await this.#agent(callee.agent);
        for (const gene of inner.genes) genes.add(gene);
        for (const kind of inner.kinds) kinds.add(kind);
      }
    }
    const part = {
      description: graph.description ?? "",
      budget: budgetFor(this.#workspace, { name, graph, budget: {} }),
      demands,
      nodes,
      wires: graph.wires.filter(({ from, to }) => runs(from) && runs(to)),
      servants,
    };
    const { inputSchema, outputSchema } = check;
    const gathered = { part, genes, kinds, inputSchema, outputSchema };
    this.agents.set(name, gathered);
    return gathered;
  }
}
