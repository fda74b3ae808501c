/** Sees to it that nothing acts ahead of an approval, or after a no. */
import { propertiesOf, typesOf } from "../agents/schema-shapes.ts";
import { choicesIn, offersNo, yesesIn } from "../runtime/graph/yes-or-no.ts";
import type { JsonObject } from "../runtime/json.ts";
import type { Dependencies } from "./dependencies.ts";
import type { Findings } from "./findings.ts";
import { acts, type WorkflowStep } from "./read-step.ts";
import { around, readersOf, type Reference } from "./references.ts";
import { fieldRead } from "./results.ts";

const APPROVING =
  /approv|confirm|proceed|consent|agree|accept|allow$|authori[sz]e|^(ok|okay|yes|go|go_?ahead|continue|sure|decision)$/i;
/** Of free text, only these are a verdict: `approved_text` is content. */
const VERDICT =
  /^(is_?)?(approved?|approval|confirm(ed|ation)?|proceed|consent|agreed?|accept(ed)?|ok|okay|go_?ahead|continue|decision)$/i;
/** A box whose tick means no. */
const REFUSING =
  /^(is_?)?(cancel|abort|reject|den[yi]|declin|skip|stop|dry|disapprov|do_?n[o']?t)/i;

export interface Holds {
  /** By step, the approvals that it waits for, though it does not depend on them. */
  approvals: Map<WorkflowStep, WorkflowStep[]>;
  /** By step, all that settles before it. */
  before: Map<WorkflowStep, Set<WorkflowStep>>;
}

function warnOfHold(
  call: WorkflowStep,
  question: WorkflowStep,
  dependencies: Dependencies,
  findings: Findings,
): void {
  findings.warn(
    call.line,
    "IMPLICIT_DEP_ADDED",
    `${call.id} waits for the answer to ${question.id}`,
  );
  const choice = dependencies
    .choicesBefore(question)
    .find(
      (one) =>
        dependencies.sidesOf(question, one).length === 1 &&
        dependencies.sidesOf(call, one).length !== 1,
    );
  if (choice && acts(call))
    findings.warn(
      call.line,
      "APPROVAL_MAY_BE_SKIPPED",
      `when ${choice.id} skips ${question.id}, ${call.id} runs unasked; to skip it too, add DEPENDS ON ${question.id}`,
    );
}

/** A call that acts, or is written after a question, waits for it, unless the question needs the call. */
export function holdsOf(dependencies: Dependencies, findings: Findings): Holds {
  const { steps } = dependencies;
  const before = new Map(
    steps.map((step) => [step, new Set(dependencies.ancestorsOf(step))]),
  );
  const approvals: Holds["approvals"] = new Map();
  const questions = steps
    .filter(({ type }) => type === "elicitation")
    .reverse();
  const calls = steps
    .filter(({ type }) => type === "api_call")
    .sort(
      (one, other) =>
        dependencies.ancestorsOf(one).size -
        dependencies.ancestorsOf(other).size,
    );
  // Where two holds exclude each other, that of the earlier rule stands.
  const rules: ((call: WorkflowStep, question: WorkflowStep) => boolean)[] = [
    (call, question) => acts(call) && question.line < call.line,
    acts,
    (call, question) => question.line < call.line,
  ];
  for (const applies of rules) {
    for (const call of calls) {
      for (const question of questions.filter((one) => applies(call, one))) {
        const earlier = before.get(question) ?? new Set();
        if (before.get(call)?.has(question) || earlier.has(call)) continue;
        approvals.set(call, [...(approvals.get(call) ?? []), question]);
        warnOfHold(call, question, dependencies, findings);
        for (const [step, own] of before)
          if (step === call || own.has(call))
            for (const one of [question, ...earlier]) own.add(one);
      }
    }
  }
  return { approvals, before };
}

function reads(reference: Reference, field: string): boolean {
  const read = fieldRead(reference);
  return read === undefined
    ? reference.code.source.includes(field)
    : read === field;
}

/** The conditionals that test a field of a step, also by way of transforms. */
function testersOf(
  step: WorkflowStep,
  field: string,
  steps: WorkflowStep[],
): WorkflowStep[] {
  const carriers = new Set([step]);
  for (const carrier of carriers) {
    if (carrier.type === "conditional") continue;
    const passesOnlyIt = carrier !== step && carrier.references.length === 1;
    for (const { reader, reference } of readersOf(carrier, steps)) {
      const isWhole = carrier !== step && fieldRead(reference) === undefined;
      const isCode =
        reader.type === "transform" || reader.type === "conditional";
      if (isCode && (passesOnlyIt || isWhole || reads(reference, field)))
        carriers.add(reader);
    }
  }
  return [...carriers].filter(({ type }) => type === "conditional");
}

function isBox(schema: JsonObject): boolean {
  return typesOf(schema)?.includes("boolean") ?? false;
}

function isYesOrNo(
  field: string,
  schema: JsonObject,
  isRead: boolean,
): boolean {
  if (isBox(schema) || offersNo(schema)) return true;
  // A choice with neither a yes nor a no is data, if a step reads it.
  if (choicesIn(schema).length > 0)
    return APPROVING.test(field)
      ? !isRead || yesesIn(schema).length > 0
      : !isRead && yesesIn(schema).length > 0;
  return VERDICT.test(field) && (typesOf(schema)?.includes("string") ?? true);
}

/** To JavaScript, the text "no" is as true as "yes". */
function isTakenAsTruth(reference: Reference): boolean {
  const type = around(reference)?.type ?? "";
  return (
    reference.links.length === 1 &&
    /^(ExpressionStatement|ReturnStatement|IfStatement|(Logical|Unary|Conditional|Parenthesized)Expression)$/.test(
      type,
    )
  );
}

/**
 * The fields of a form in which a no stops the run: one that is named as an
 * approval, unless conditionals on it decide all that acts afterwards; and in
 * a form with none so named, each yes-or-no that nothing reads.
 */
export function approvalFields(
  question: WorkflowStep,
  dependencies: Dependencies,
  { before }: Holds,
  findings: Findings,
): string[] {
  const { steps } = dependencies;
  const line = question.values.get("SCHEMA")?.line ?? question.line;
  const readers = readersOf(question, steps);
  const isRead = (field: string): boolean =>
    readers.some(({ reference }) => reads(reference, field));
  const schemas = propertiesOf(question.schema);
  const isObeyed = (field: string): boolean => {
    const testers = testersOf(question, field, steps);
    const isMisread =
      !isBox(schemas.get(field) ?? {}) &&
      readers.some(
        ({ reader, reference }) =>
          reader.type === "conditional" &&
          fieldRead(reference) === field &&
          isTakenAsTruth(reference),
      );
    return (
      isRead(field) &&
      !isMisread &&
      steps
        .filter((step) => acts(step) && before.get(step)?.has(question))
        .every((step) =>
          testers.some((one) => dependencies.sidesOf(step, one).length > 0),
        )
    );
  };
  const all = [...schemas]
    .filter(([field, schema]) => isYesOrNo(field, schema, isRead(field)))
    .map(([field]) => field);
  for (const field of all.filter((one) => REFUSING.test(one) && !isRead(one)))
    findings.error(
      line,
      `nothing reads ${field}, so ticking it would stop nothing; test it in a conditional`,
    );
  const asked = all.filter((field) => !REFUSING.test(field));
  const named = asked.filter((field) => APPROVING.test(field));
  const fields =
    named.length > 0
      ? named.filter((field) => !isObeyed(field))
      : asked.filter((field) => !isRead(field));
  for (const field of fields) {
    const schema = schemas.get(field) ?? {};
    if (choicesIn(schema).length > 0 && yesesIn(schema).length === 0)
      findings.error(
        line,
        `no choice of ${field} is plainly a yes; start one with "Yes", or test ${field} in a conditional`,
      );
    else
      findings.warn(
        line,
        "APPROVAL_FIELD",
        `anything but a yes in ${field} stops the run, as declining does`,
      );
  }
  return fields;
}
