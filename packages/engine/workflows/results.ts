/** Fits each reference to the result that its step really gives. */
import { fieldAt } from "../agents/expression-shapes.ts";
import { propertiesOf } from "../agents/schema-shapes.ts";
import { objectOf, type JsonObject } from "../runtime/json.ts";
import type { Findings } from "./findings.ts";
import { valueOf, type WorkflowStep } from "./read-step.ts";
import { absorb, around, readersOf, type Reference } from "./references.ts";
import { wordsOf } from "./template.ts";

function keptSchema({ call, outputPath }: WorkflowStep): JsonObject {
  return fieldAt(call?.gene.outputSchema ?? {}, outputPath) ?? {};
}

/** Whether a step's result has a field named `result`. Undefined if only a run can tell. */
function hasResultField(step: WorkflowStep): boolean | undefined {
  if (step.type === "conditional" || step.values.has("FOR_EACH")) return false;
  if (step.type === "sampling")
    return (
      step.givesJson &&
      /\bresult\b/.test(wordsOf([...step.system, ...step.text])) &&
      undefined
    );
  if (step.type === "elicitation")
    return propertiesOf(step.schema).has("result");
  const fields = propertiesOf(keptSchema(step));
  return fields.size > 0 ? fields.has("result") : undefined;
}

/** The first key after the step, unless it is a method, an index or a length. */
export function fieldRead({ links: [first] }: Reference): string | undefined {
  const isField =
    first && !first.isCalled && !/^(length|\d+)$/.test(first.key ?? "0");
  return isField ? first.key : undefined;
}

function dropOutputPath(
  reference: Reference,
  step: WorkflowStep,
  findings: Findings,
): boolean {
  const { outputPath, id } = step;
  const repeats =
    outputPath.length > 0 &&
    !step.values.has("FOR_EACH") &&
    outputPath.every((key, place) => reference.links[place]?.key === key) &&
    !propertiesOf(keptSchema(step)).has(outputPath[0] ?? "");
  if (!repeats) return false;
  absorb(reference, outputPath.length);
  findings.warn(
    reference.line,
    "OUTPUT_PATH_REF_FIXED",
    `steps.${id} is already its ${outputPath.join(".")}`,
  );
  return true;
}

/** A template inserts a misspelt field as nothing. Documents leave fields out too, so this only warns. */
function warnOfUnlisted(
  { links, line, isInTemplate }: Reference,
  step: WorkflowStep,
  findings: Findings,
): void {
  if (!isInTemplate || !step.call || step.values.has("FOR_EACH")) return;
  let schema = keptSchema(step);
  for (const { key, isCalled } of links) {
    if (key === undefined || isCalled || key === "length") return;
    const fields = propertiesOf(schema);
    const inner = /^\d+$/.test(key) ? objectOf(schema.items) : fields.get(key);
    if (!inner && fields.size > 0)
      findings.warn(
        line,
        "CHECK",
        `the document lists no field ${key} in the reply of ${step.id}; if it is absent, nothing is inserted`,
      );
    if (!inner) return;
    schema = inner;
  }
}

function fit(
  reference: Reference,
  step: WorkflowStep,
  findings: Findings,
): void {
  const { id, type, givesJson } = step;
  const isShortened = dropOutputPath(reference, step, findings);
  if (!isShortened && fieldRead(reference) === "result") {
    const has = hasResultField(step);
    if (!has) absorb(reference, 1);
    if (!has) dropOutputPath(reference, step, findings);
    reference.mayHaveResult = has === undefined;
    if (has === false)
      findings.warn(
        reference.line,
        "FIELD_STRIPPED",
        `${id} has no field result, so steps.${id}.result is read as steps.${id}`,
      );
  }
  warnOfUnlisted(reference, step, findings);
  const field = fieldRead(reference);
  if (field === undefined) return;
  if (type === "conditional")
    findings.error(
      reference.line,
      `steps.${id} is true or false, and has no field ${field}`,
    );
  if (type === "sampling" && !givesJson)
    findings.error(
      reference.line,
      `steps.${id} is text, and has no field ${field}; give that step RESPONSE_FORMAT json`,
    );
}

function inferOutputPath(
  step: WorkflowStep,
  references: Reference[],
  findings: Findings,
): void {
  if (
    step.type !== "api_call" ||
    step.outputPath.length > 0 ||
    step.values.has("FOR_EACH")
  )
    return;
  const [field] = references.map(fieldRead);
  const isSame = references.every(
    (one) => fieldRead(one) === field && !one.mayHaveResult,
  );
  // A missing field would become null, which `typeof` tells from undefined.
  const asksType = references.some((one) => {
    const outer = around(one);
    return outer?.type === "UnaryExpression" && outer.operator === "typeof";
  });
  // Reading a field of a call that failed must fail, and not insert nothing.
  const hidesFailure =
    step.continuesOnError && references.some((one) => one.isInTemplate);
  if (!field || field.includes(".") || !isSame || asksType || hidesFailure)
    return;
  step.outputPath = [field];
  for (const reference of references) absorb(reference, 1);
  findings.warn(
    step.line,
    "OUTPUT_PATH_INFERRED",
    `the result of ${step.id} is its field ${field}, the only one that is read`,
  );
}

export function fitReferences(steps: WorkflowStep[], findings: Findings): void {
  const takesAll = steps.some(({ references }) =>
    references.some(({ root, name }) => root === "steps" && name === undefined),
  );
  for (const step of steps) {
    const references = readersOf(step, steps).map(({ reference }) => reference);
    for (const reference of references) fit(reference, step, findings);
    if (!takesAll) inferOutputPath(step, references, findings);
  }
}

function typeRead(reference: Reference, reader: WorkflowStep): string {
  const next = reference.links[1];
  if (/^(join|map|filter|length|\d+)$/.test(next?.key ?? "")) return "array";
  if (next) return next.isCalled ? "string" : "object";
  const outer = around(reference);
  const isCompared =
    outer?.type === "BinaryExpression" &&
    [outer.left, outer.right].some(
      (side) => side.type === "Literal" && typeof side.value === "boolean",
    );
  // Where the field alone is the list or the condition, the text "false" would be true.
  const isWhole =
    reference.code === reader.code &&
    outer ===
      reference.code.parents.get(reference.code.expression ?? reference.base);
  if (isWhole && reader.type === "api_call") return "array";
  if (isCompared) return "boolean";
  const isTested =
    isWhole ||
    outer?.type === "LogicalExpression" ||
    (outer?.type === "UnaryExpression" && outer.operator === "!");
  return isTested && reader.type === "conditional" ? "tested" : "string";
}

/** A field that is only tested is a boolean, but one that is also inserted is text. */
function weightOf(type: string | undefined): number {
  const place = [undefined, "tested", "string"].indexOf(type);
  return place === -1 ? Infinity : place;
}

/** What to add to the prompt of a step that must give JSON: the fields that others read. */
export function fieldsWanted(
  step: WorkflowStep,
  steps: WorkflowStep[],
  findings: Findings,
): string {
  const types = new Map<string, string>();
  const words = wordsOf([...step.system, ...step.text]);
  for (const { reference, reader } of readersOf(step, steps)) {
    const field = fieldRead(reference);
    if (field === undefined || reference.mayHaveResult) continue;
    const type = typeRead(reference, reader);
    if (weightOf(type) > weightOf(types.get(field))) types.set(field, type);
    if (!words.includes(field))
      findings.warn(
        reference.line,
        "SAMPLING_SCHEMA_MISMATCH",
        `the prompt of ${step.id} does not mention ${field}`,
      );
  }
  if (valueOf(step, "RESPONSE_FORMAT") !== "json") return "";
  if (types.size === 0) return "\n\nReply with only JSON.";
  const list = [...types].map(
    ([field, type]) => `\n- ${field} (${type === "tested" ? "boolean" : type})`,
  );
  return `\n\nReply with only a JSON object that has these fields:${list.join("")}`;
}
