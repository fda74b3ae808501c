/** What is allowed in a workflow, but probably not meant. */
import type { Dependencies } from "./dependencies.ts";
import type { Findings } from "./findings.ts";
import type { WorkflowSyntax } from "./parse.ts";
import { valueOf, type WorkflowStep } from "./read-step.ts";
import { readersOf } from "./references.ts";
import { returnsOf } from "./write-code.ts";

const MOST_LEVELS = 8;

function adviseOnStep(
  step: WorkflowStep,
  dependencies: Dependencies,
  findings: Findings,
): void {
  const { id, line, type, code, call } = step;
  const { steps } = dependencies;
  const isNeeded = steps.some((other) => dependencies.needsOf(other).has(step));
  if (
    type === "sampling" &&
    step !== steps.at(-1) &&
    readersOf(step, steps).length === 0
  )
    findings.warn(
      line,
      "UNUSED_SAMPLING",
      `no step reads what the model says in ${id}`,
    );
  if (steps.length > 1 && !isNeeded && dependencies.needsOf(step).size === 0)
    findings.warn(
      line,
      "ORPHANED_STEP",
      `${id} needs no step, and no step needs it`,
    );
  if (code && !code.expression && returnsOf(code).length === 0)
    findings.warn(
      line,
      "NO_RETURN",
      `the statements of ${id} have no return, so its result is null`,
    );
  if (
    step.givesJson &&
    type === "sampling" &&
    !step.values.has("RESPONSE_FORMAT")
  )
    findings.warn(
      line,
      "FIELD_AUTO_SET",
      `the prompt of ${id} seems to ask for JSON, so its reply is parsed; RESPONSE_FORMAT text keeps it whole`,
    );
  if (type === "sampling" && step.schema)
    findings.warn(
      line,
      "FIELD_STRIPPED",
      `the SCHEMA of ${id} has no effect; describe the reply in its PROMPT`,
    );
  const room = step.repeated.find(({ value }) =>
    /^(message\.)?rid\s*=(?!.*(\{\{|params\.|steps\.))/.test(value),
  );
  if (room && call?.operation.id.endsWith("chat_sendMessage"))
    findings.warn(
      room.line,
      "HARDCODED_RID",
      "this room's id exists on only one server; take it from a parameter or a step",
    );
}

function adviseOnTwins(dependencies: Dependencies, findings: Findings): void {
  const seen = new Map<string, WorkflowStep>();
  for (const step of dependencies.steps) {
    if (!step.call) continue;
    const key = JSON.stringify([
      step.call.gene.name,
      valueOf(step, "FOR_EACH"),
      step.repeated.map(({ value }) => value).sort(),
      dependencies
        .choicesBefore(step)
        .map((choice) => [choice.id, dependencies.sidesOf(step, choice)]),
    ]);
    const twin = seen.get(key);
    if (twin)
      findings.warn(
        step.line,
        "DUPLICATE_API_CALL",
        `${step.id} makes the same call as ${twin.id}`,
      );
    else seen.set(key, step);
  }
}

export function advise(
  { line }: WorkflowSyntax,
  dependencies: Dependencies,
  findings: Findings,
): void {
  const { steps } = dependencies;
  for (const step of steps) adviseOnStep(step, dependencies, findings);
  adviseOnTwins(dependencies, findings);
  const roots = steps.filter((step) => dependencies.needsOf(step).size === 0);
  if (roots.length > 1)
    findings.warn(
      line,
      "MULTIPLE_ROOTS",
      `these steps depend on no other, whatever their order: ${roots.map(({ id }) => id).join(", ")}`,
    );
  const levels = new Map<WorkflowStep, number>();
  const depthOf = (step: WorkflowStep): number =>
    dependencies.ancestorsOf(step).size;
  for (const step of steps.toSorted(
    (one, other) => depthOf(one) - depthOf(other),
  )) {
    const below = [...dependencies.needsOf(step)].map(
      (need) => levels.get(need) ?? 0,
    );
    levels.set(step, Math.max(0, ...below) + 1);
  }
  const most = Math.max(0, ...levels.values());
  if (most > MOST_LEVELS)
    findings.warn(line, "DEEP_CHAIN", `${most} steps run one after the other`);
}
