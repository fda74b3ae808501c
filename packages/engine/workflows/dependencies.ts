/** Which steps each step needs. Their order in the file orders nothing. */
import type { Port } from "../runtime/graph/model.ts";
import { quote, type Findings } from "./findings.ts";
import type { Keyword } from "./parse-step.ts";
import type { WorkflowStep } from "./read-step.ts";
import { takenApart } from "./references.ts";

type Steps = ReadonlyMap<string, WorkflowStep>;

function namedIn(
  step: WorkflowStep,
  keyword: Keyword,
  steps: Steps,
  findings: Findings,
): WorkflowStep[] {
  const { value, line = step.line } = step.values.get(keyword) ?? {};
  const ids = keyword === "DEPENDS ON" ? value?.split(/\s+/) : value && [value];
  return (ids || []).flatMap(
    (id) =>
      steps.get(id) ??
      findings.error(
        line,
        `${keyword} names ${quote(id)}, but there is no such step`,
      ) ??
      [],
  );
}

export class Dependencies {
  readonly steps: WorkflowStep[];
  readonly #needs = new Map<WorkflowStep, Set<WorkflowStep>>();
  readonly #targets = new Map<WorkflowStep, Map<WorkflowStep, Port>>();
  readonly #ancestors = new Map<WorkflowStep, Set<WorkflowStep>>();

  constructor(steps: Steps, findings: Findings) {
    this.steps = [...steps.values()];
    for (const step of this.steps)
      this.#needs.set(
        step,
        new Set(namedIn(step, "DEPENDS ON", steps, findings)),
      );
    for (const step of this.steps) this.#findTargets(step, steps, findings);
    for (const [choice, targets] of this.#targets)
      for (const target of targets.keys()) this.needsOf(target).add(choice);
    for (const step of this.steps) this.#addRead(step, steps, findings);
    for (const step of this.steps) {
      const found = new Set(this.needsOf(step));
      for (const ancestor of found)
        for (const next of this.needsOf(ancestor)) found.add(next);
      this.#ancestors.set(step, found);
    }
    this.#checkCycles(findings);
  }

  needsOf(step: WorkflowStep): Set<WorkflowStep> {
    return this.#needs.get(step) ?? new Set();
  }

  ancestorsOf(step: WorkflowStep): ReadonlySet<WorkflowStep> {
    return this.#ancestors.get(step) ?? new Set();
  }

  /** The port by which a conditional leads to its THEN or ELSE step. */
  portTo(target: WorkflowStep, choice: WorkflowStep): Port | undefined {
    return this.#targets.get(choice)?.get(target);
  }

  /** The ports of a conditional behind which a step lies. With both, it joins them. */
  sidesOf(step: WorkflowStep, choice: WorkflowStep): Port[] {
    return [...(this.#targets.get(choice) ?? [])].flatMap(([target, port]) =>
      target === step || this.ancestorsOf(step).has(target) ? [port] : [],
    );
  }

  /** The conditionals behind a branch of which a step lies. */
  choicesBefore(step: WorkflowStep): WorkflowStep[] {
    return [...this.#targets.keys()].filter(
      (choice) => this.sidesOf(step, choice).length > 0,
    );
  }

  /** Whether it can run though a step before it was skipped. */
  isJoin(step: WorkflowStep): boolean {
    return [...this.#targets.keys()].some(
      (choice) => this.sidesOf(step, choice).length > 1,
    );
  }

  #findTargets(step: WorkflowStep, steps: Steps, findings: Findings): void {
    if (step.type !== "conditional") return;
    let [onTrue] = namedIn(step, "THEN", steps, findings);
    const [onFalse] = namedIn(step, "ELSE", steps, findings);
    if (onFalse && !step.values.has("THEN")) {
      const others = this.steps.filter(
        (one) => one !== onFalse && this.needsOf(one).has(step),
      );
      if (others.length === 1) onTrue = others[0];
      if (onTrue)
        findings.warn(
          step.line,
          "FIELD_AUTO_SET",
          `THEN of ${step.id} is taken to be ${onTrue.id}`,
        );
      else
        findings.error(
          step.line,
          `${step.id} needs THEN, since ${others.length === 0 ? "no other step depends" : "several steps depend"} on it`,
        );
    }
    if (onTrue && onTrue === onFalse)
      findings.error(
        step.line,
        `THEN and ELSE of ${step.id} name the same step`,
      );
    const targets = new Map<WorkflowStep, Port>();
    if (onTrue) targets.set(onTrue, "true");
    if (onFalse) targets.set(onFalse, "false");
    this.#targets.set(step, targets);
  }

  #addRead(step: WorkflowStep, steps: Steps, findings: Findings): void {
    const needs = this.needsOf(step);
    for (const reference of step.references) {
      if (reference.root !== "steps") continue;
      for (const id of reference.name === undefined
        ? takenApart(reference)
        : [reference.name]) {
        const read = steps.get(id);
        if (!read || needs.has(read)) continue;
        needs.add(read);
        findings.warn(
          reference.line,
          "IMPLICIT_DEP_ADDED",
          `${step.id} waits for ${id}, which it reads`,
        );
      }
    }
  }

  #checkCycles(findings: Findings): void {
    const told = new Set<WorkflowStep>();
    for (const step of this.steps) {
      if (told.has(step) || !this.ancestorsOf(step).has(step)) continue;
      const circle = this.steps.filter(
        (other) =>
          this.ancestorsOf(step).has(other) &&
          this.ancestorsOf(other).has(step),
      );
      for (const member of circle) told.add(member);
      findings.error(
        step.line,
        circle.length === 1
          ? `${step.id} depends on itself`
          : `these steps depend on each other in a cycle: ${circle.map(({ id }) => id).join(", ")}`,
      );
    }
  }
}
