import { randomUUID } from "node:crypto";
import { z } from "zod";
import {
  agentPath,
  checkNameIsFree,
  findAgent,
  listAgents,
  loadAgent,
  writeAgent,
} from "../agents/agent-files.ts";
import { AgentRequest, graphFor } from "../agents/new-agent.ts";
import { agentRename } from "../agents/renames.ts";
import {
  AgentSummary,
  summariseAgent,
  AgentVersion,
} from "../agents/summary.ts";
import { agentRemoval, agentReturn, replaceAgent } from "../agents/trash.ts";
import { offerWithdrawal } from "../assistants/offer-list.ts";
import {
  restoreWithOffer,
  trashWithOffer,
} from "../assistants/offered-trash.ts";
import { Problem } from "../project/genes.ts";
import { GeneName } from "../project/names.ts";
import { fail } from "../runtime/failure.ts";
import { AgentGraph } from "../runtime/graph/model.ts";
import { renameAgentRuns } from "../store/agent-runs.ts";
import { operation } from "./operation.ts";
import { changeFiles } from "../project/file-changes.ts";

export const AgentRef = z.string().min(1).describe("The name of an agent.");

export const agentOperations = {
  "agent.list": operation({
    description: "List the project's agents, and the files that do not load.",
    effect: "reads",
    input: z.strictObject({
      graphs: z.boolean().default(false).describe("Give each one's graph."),
    }),
    output: z.object({
      agents: z.array(AgentSummary.extend({ graph: AgentGraph.optional() })),
      problems: z.array(Problem),
    }),
    run({ graphs }, context) {
      const { project } = context.open();
      const { agents, problems } = listAgents(project);
      return {
        agents: agents.map((agent) => ({
          ...summariseAgent(project, agent),
          ...(graphs && { graph: agent.graph }),
        })),
        problems,
      };
    },
  }),

  "agent.read": operation({
    description: "Read an agent's graph.",
    effect: "reads",
    input: z.strictObject({ name: AgentRef }),
    output: AgentSummary.extend({ graph: AgentGraph }),
    run({ name }, context) {
      const { project } = context.open();
      const agent = loadAgent(project, name);
      return { ...summariseAgent(project, agent), graph: agent.graph };
    },
  }),

  "agent.save": operation({
    description:
      "Save an agent's graph, finished or not, unless its file has changed since it was read.",
    effect: "writes",
    input: z.strictObject({
      name: AgentRef,
      graph: AgentGraph,
      baseVersion: AgentVersion.nullable().describe(
        "The version being replaced; null for a new agent.",
      ),
    }),
    output: z.object({ path: z.string(), version: AgentVersion }),
    run({ name, graph, baseVersion }, context) {
      const { project, store } = context.open();
      const path = agentPath(name);
      return store.exclusively(() => {
        const old = findAgent(project, name);
        if ((old?.version ?? null) !== baseVersion) {
          fail(
            "changed-on-disk",
            `${old?.path ?? path} has changed on disk since it was opened`,
            { hint: "compare the two, then save again" },
          );
        }
        return { path, version: writeAgent(project, name, graph, old) };
      });
    },
  }),

  "agent.create": operation({
    description:
      "Make an agent from genes, from a domain's champion, from the Arena's best, or from a whole graph. A shipped gene that the project lacks is installed.",
    effect: "writes",
    input: AgentRequest,
    output: AgentSummary.extend({
      graph: AgentGraph,
      replaced: z
        .string()
        .nullable()
        .describe("Where the file that it replaced is kept."),
    }),
    async run(request, context) {
      const workspace = context.open();
      const { project, store } = workspace;
      const { name, description, replace } = request;
      if (!replace) checkNameIsFree(project, name);
      const made = await graphFor(workspace, request);
      return store.exclusively(() => {
        if (!replace) checkNameIsFree(project, name);
        const graph = AgentGraph.parse({
          ...made,
          description: description ?? made.description,
        });
        const replaced = replaceAgent(project, name, graph);
        const agent = loadAgent(project, name);
        return {
          ...summariseAgent(project, agent),
          graph: agent.graph,
          replaced,
        };
      });
    },
  }),

  "agent.rename": operation({
    description: "Rename an agent. The agents that call it follow.",
    effect: "writes",
    input: z.strictObject({ name: AgentRef, newName: GeneName }),
    output: AgentSummary,
    run({ name, newName }, context) {
      const workspace = context.open();
      const { project, store } = workspace;
      store.exclusively(() => {
        renameAgentRuns(store, name, newName);
        changeFiles(workspace, [
          ...offerWithdrawal(workspace, { kind: "agent", name }, newName),
          ...agentRename(project, name, newName),
        ]);
      });
      return summariseAgent(project, loadAgent(project, newName));
    },
  }),

  "agent.delete": operation({
    description: "Move an agent to the project's trash.",
    effect: "writes",
    input: z.strictObject({ name: AgentRef }),
    output: z.object({ trashId: z.string() }),
    run({ name }, context) {
      const workspace = context.open();
      const trashId = randomUUID();
      workspace.store.exclusively(() => {
        const moves = agentRemoval(workspace.project, name, trashId);
        trashWithOffer(workspace, { kind: "agent", name }, trashId, moves);
      });
      return { trashId };
    },
  }),

  "agent.restore": operation({
    description: "Bring a deleted agent back.",
    effect: "writes",
    input: z.strictObject({ trashId: z.uuid() }),
    output: z.object({ name: z.string() }),
    run({ trashId }, context) {
      const workspace = context.open();
      const name = workspace.store.exclusively(() =>
        restoreWithOffer(
          workspace,
          "agent",
          trashId,
          agentReturn(workspace.project, trashId),
        ),
      );
      return { name };
    },
  }),
};
