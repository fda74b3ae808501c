import { z } from "zod";
import { loadAgent } from "../agents/agent-files.ts";
import { Cast } from "../agents/cast.ts";
import { Inspector } from "../agents/inspect.ts";
import { answerQuestion, askByEvent } from "../agents/open-questions.ts";
import { AgentCheck, AgentRun } from "../agents/reports.ts";
import { runAgent } from "../agents/run-agent.ts";
import { JsonValue } from "../project/json-values.ts";
import type { Project } from "../project/project.ts";
import { fail } from "../runtime/failure.ts";
import { AgentGraph, Budget } from "../runtime/graph/model.ts";
import { UserAnswer } from "../runtime/graph/steps.ts";
import {
  AgentRunSummary,
  findAgentRun,
  listAgentRuns,
} from "../store/agent-runs.ts";
import { DEFAULT_SUITE_CONFIG } from "../testing/suite.ts";
import { AgentRef } from "./agents.ts";
import { operation } from "./operation.ts";

const Subject = z.strictObject({
  name: AgentRef.optional(),
  graph: AgentGraph.optional().describe("In place of the saved graph."),
});

function graphOf(
  project: Project,
  { name, graph }: z.infer<typeof Subject>,
): AgentGraph {
  if (graph) return graph;
  if (name !== undefined) return loadAgent(project, name).graph;
  return fail("bad-argument", "there is neither a name nor a graph", {
    hint: "name a saved agent, or give a graph",
  });
}

const StoredRun = z.object({ input: z.unknown(), run: AgentRun });

export const agentRunOperations = {
  "agent.check": operation({
    description:
      "Find what would stop an agent, and derive its schemas. Compiles its genes and brings their Arenas up to date.",
    effect: "writes",
    input: Subject,
    output: AgentCheck,
    async run(subject, context) {
      const workspace = context.open();
      const graph = graphOf(workspace.project, subject);
      const inspector = new Inspector(new Cast(workspace, {}));
      const callers = subject.name === undefined ? [] : [subject.name];
      return (await inspector.inspect(graph, callers)).check;
    },
  }),

  "agent.run": operation({
    description: "Check an agent, then run it.",
    effect: "reaches",
    input: Subject.extend({
      input: JsonValue,
      until: z
        .string()
        .optional()
        .describe("Run only this node and those before it."),
      usePinned: z
        .boolean()
        .default(false)
        .describe("Let pinned data stand in for inputs and outputs."),
      recorded: z
        .boolean()
        .default(false)
        .describe("Answer host calls from recordings, and send nothing."),
      seed: z
        .int()
        .nonnegative()
        .optional()
        .describe("Pins Math.random and the clock in every step."),
      hideSecrets: z
        .boolean()
        .optional()
        .describe(
          "Take secrets out of each gene's output before any other step sees it.",
        ),
      budget: Budget.partial().default({}),
      noSandbox: z
        .boolean()
        .default(false)
        .describe(
          "Run its genes as plain Node. Only the user may choose this.",
        ),
      trustUnsigned: z
        .boolean()
        .default(false)
        .describe("Allow noSandbox for installed genes."),
    }),
    output: AgentRun,
    run(request, context) {
      const workspace = context.open();
      const { caller, askModel } = context;
      const { name, recorded } = request;
      if (request.noSandbox && (recorded || request.seed !== undefined)) {
        fail(
          "bad-argument",
          "a run outside the sandbox can have no recording and no seed",
          { hint: "leave one of them out" },
        );
      }
      const inWindow =
        caller === "window"
          ? askByEvent((question) =>
              context.emit({ type: "question", ...question }),
            )
          : undefined;
      return runAgent(workspace, {
        ...request,
        name,
        graph: graphOf(workspace.project, request),
        seed:
          request.seed ?? (recorded ? DEFAULT_SUITE_CONFIG.seed : undefined),
        askUser: context.askUser ?? inWindow,
        askModel,
        onStep: (step) => context.emit({ type: "step", step }),
      });
    },
  }),

  "agent.runs": operation({
    description: "The latest runs of one agent or of all, latest first.",
    effect: "reads",
    input: z.strictObject({
      name: AgentRef.optional(),
      limit: z.int().positive().max(1000).default(100),
    }),
    output: z.object({ runs: z.array(AgentRunSummary) }),
    run: ({ name, limit }, context) => ({
      runs: listAgentRuns(context.open().store, name, limit),
    }),
  }),

  "agent.getRun": operation({
    description: "One past run of an agent, with its input and its steps.",
    effect: "reads",
    input: z.strictObject({ runId: z.string() }),
    output: AgentRunSummary.extend(StoredRun.shape),
    run({ runId }, context) {
      const { summary, detail } = findAgentRun(context.open().store, runId);
      return { ...summary, ...StoredRun.parse(detail) };
    },
  }),

  "agent.answer": operation({
    description: "Answer the question that a run in the window has put.",
    effect: "writes",
    input: z.strictObject({ questionId: z.string(), ...UserAnswer.shape }),
    output: z.object({}),
    run({ questionId, ...answer }) {
      answerQuestion(questionId, answer);
      return {};
    },
  }),
};
