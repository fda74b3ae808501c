/** Running an agent for a model, whether through agent_run or as a tool of its own. */
import type { AgentProblem, AgentRun, InputOf } from "@rotifer/engine";
import { shorten } from "@rotifer/engine/presentation";
import { z } from "zod";
import { MOST_MESSAGE, toSteps } from "./agent-steps.ts";
import { endOfLog } from "./gene-calls.ts";
import { abridge, CallFailure } from "./results.ts";
import type { Call } from "./tool.ts";

const MOST_PROBLEMS = 20;

export const Problems = z
  .array(
    z.object({
      severity: z.string().describe("An error prevents a run."),
      type: z.string(),
      message: z.string(),
      hint: z.string(),
      node: z.string().optional(),
      field: z.string().optional(),
      fits: z
        .array(z.string())
        .describe("Expressions that would fit the field."),
    }),
  )
  .describe(`The first ${MOST_PROBLEMS}, errors first.`);

export function toProblems(all: AgentProblem[]): z.infer<typeof Problems> {
  const sorted = all.toSorted((one, other) =>
    one.severity.localeCompare(other.severity),
  );
  return Problems.parse(sorted.slice(0, MOST_PROBLEMS)).map((problem) => ({
    ...problem,
    message: shorten(problem.message, MOST_MESSAGE),
  }));
}

/** The genes whose grants are all that kept a run from starting: of a pool, only the first. */
function ungrantedIn({ ok, steps, problems }: AgentRun): string[] {
  const errors = problems.filter(({ severity }) => severity === "error");
  if (
    ok ||
    steps.length > 0 ||
    errors.some(({ type }) => type !== "not-granted")
  )
    return [];
  const firsts = errors.filter(
    ({ node }, place) => errors[place - 1]?.node !== node,
  );
  return [...new Set(firsts.flatMap(({ gene }) => gene ?? []))];
}

/** Gives what to tell the model, unless every gene now has its grant. */
async function askForGrants(
  { askForGrant, peer }: Call<"agent.run">,
  genes: string[],
): Promise<string | undefined> {
  const obstacles: string[] = [];
  for (const gene of genes) {
    const obstacle = await askForGrant(gene);
    if (obstacle) obstacles.push(obstacle);
    // One no settles it. Where nobody can be asked, all are left waiting at once.
    if (obstacle && peer.confirm) break;
  }
  return obstacles.join(" ") || undefined;
}

function nextStep({
  error,
  steps,
}: Extract<AgentRun, { ok: false }>): string | undefined {
  if (error.reason === "declined")
    return "The user stopped it. Do not run it again unless they ask you to.";
  if (error.reason === "nobody-to-ask")
    return "Nothing has run. Tell the user what the hint says.";
  if (
    ["agent-not-ready", "bad-expression", "merge-conflict"].includes(
      error.reason,
    )
  )
    return "Read its graph with list_local_agents, and correct it with create_agent and replace.";
  if (error.reason === "invalid-input" && steps.length === 0)
    return "Correct the input. list_local_agents with agent_name gives the whole inputSchema.";
  return undefined;
}

/** Gives a run that succeeded, and throws one that did not. */
export async function callAgent(
  call: Call<"agent.run">,
  request: InputOf<"agent.run">,
): Promise<Extract<AgentRun, { ok: true }>> {
  const { recorded } = call.settings;
  const asked = new Set<string>();
  // An agent inside another tells of one missing grant at a time.
  for (;;) {
    const run = await call.perform("agent.run", {
      ...request,
      recorded,
      hideSecrets: true,
    });
    if (run.ok) return run;
    const genes = ungrantedIn(run).filter((gene) => !asked.has(gene));
    for (const gene of genes) asked.add(gene);
    const obstacle = await askForGrants(call, genes);
    if (genes.length > 0 && !obstacle) continue;
    const next = obstacle ?? nextStep(run);
    throw new CallFailure(run.error, {
      ...(next && { next }),
      runId: run.runId,
      node: run.node,
      output: abridge(run.output),
      problems: toProblems(run.problems),
      steps: toSteps(run.steps),
      logs: endOfLog(run.logs),
    });
  }
}
