/** A step with its operation found, and its code and templates parsed. */
import type { ApiOperation } from "../openapi/api.ts";
import type { OperationGene } from "../openapi/gene-files.ts";
import { parsedOrNot } from "../runtime/graph/first-json.ts";
import { isJsonObject, type JsonObject } from "../runtime/json.ts";
import { parseCode, type Code } from "./code.ts";
import type { Findings } from "./findings.ts";
import { readMapping, type Mapped } from "./mapping.ts";
import type { Keyword, StepSyntax } from "./parse-step.ts";
import type { Reference } from "./references.ts";
import type { Statement } from "./statements.ts";
import { loneCode, parseTemplate, wordsOf, type Template } from "./template.ts";

const ASKS_FOR_JSON = /json|respond only with|output format:/i;
const READING_METHODS = ["GET", "HEAD", "OPTIONS"];

export interface Call {
  operation: ApiOperation;
  gene: OperationGene;
}

/** Undefined if there is no such operation, which has then been reported. */
export type FindCall = (id: string, line: number) => Call | undefined;

export interface WorkflowStep extends StepSyntax {
  /** Its id in the graph, where fewer characters are allowed. */
  node: string;
  call?: Call;
  mapping?: Mapped;
  /** Its EXPRESSION, CONDITION or FOR_EACH. */
  code?: Code;
  /** Its PROMPT or MESSAGE. */
  text: Template;
  system: Template;
  content: { isImage: boolean; template: Template; line: number }[];
  schema?: JsonObject;
  givesJson: boolean;
  continuesOnError: boolean;
  outputPath: string[];
  references: Reference[];
}

/** Whether it can change something outside the run. */
export function acts({ call }: WorkflowStep): boolean {
  return call !== undefined && !READING_METHODS.includes(call.operation.method);
}

export function valueOf(
  step: StepSyntax,
  keyword: Keyword,
): string | undefined {
  return step.values.get(keyword)?.value;
}

function readItems(
  { value, line }: Statement,
  findings: Findings,
): Code | undefined {
  if (!value.includes("{{")) return parseCode(value, line, findings);
  const before = findings.errorCount;
  const code = loneCode(parseTemplate(value, line, findings));
  if (!code && findings.errorCount === before)
    findings.error(
      line,
      "FOR_EACH takes one expression, such as {{steps.rooms}}",
    );
  return code;
}

function readCall(
  step: StepSyntax,
  findCall: FindCall,
  findings: Findings,
): Pick<WorkflowStep, "call" | "mapping" | "continuesOnError"> {
  const { value: id, line = step.line } = step.values.get("OPERATION") ?? {};
  let call = id === undefined ? undefined : findCall(id, line);
  const preset = call?.operation.document.preset;
  const written = step.repeated.map(({ value }) => {
    const [key = "", ...rest] = value.split("=");
    return [key.trim(), rest.join("=").trim()] as const;
  });
  const adjusted =
    call &&
    preset?.adjustCall({
      operationId: call.operation.id,
      mapping: Object.fromEntries(written),
    });
  if (adjusted) {
    findings.warn(line, "FIELD_STRIPPED", adjusted.note);
    call = findCall(adjusted.operationId, line);
  }
  const lines = step.repeated.filter(
    (_, place) =>
      !adjusted || Object.hasOwn(adjusted.mapping, written[place]?.[0] ?? ""),
  );
  const isAsked = step.values.has("CONTINUE_ON_ERROR");
  const isUsual =
    (call && preset?.continuesOnError(call.operation.id)) ?? false;
  if (isUsual && !isAsked)
    findings.warn(
      line,
      "FIELD_AUTO_SET",
      `${step.id} gets CONTINUE_ON_ERROR, since this operation also fails when its work is done already`,
    );
  return {
    call,
    mapping: readMapping(lines, call?.gene.inputSchema ?? {}, findings),
    continuesOnError: isAsked || isUsual,
  };
}

export function readStep(
  step: StepSyntax,
  node: string,
  findCall: FindCall,
  findings: Findings,
): WorkflowStep {
  const { values, type } = step;
  const templateOf = (statement: Statement | undefined): Template =>
    statement
      ? parseTemplate(statement.value, statement.valueLine, findings)
      : [];
  const text = templateOf(values.get("PROMPT") ?? values.get("MESSAGE"));
  const system = templateOf(values.get("SYSTEM_PROMPT"));
  const [items, code] = [
    values.get("FOR_EACH"),
    values.get("EXPRESSION") ?? values.get("CONDITION"),
  ];
  const schema = parsedOrNot(valueOf(step, "SCHEMA") ?? "");
  const format = valueOf(step, "RESPONSE_FORMAT");
  return {
    ...step,
    ...{ node, text, system },
    code: items
      ? readItems(items, findings)
      : code && parseCode(code.value, code.valueLine, findings, true),
    content: (type === "sampling" ? step.repeated : []).map((statement) => ({
      isImage: statement.keyword === "CONTENT_IMAGE",
      template: templateOf(statement),
      line: statement.line,
    })),
    schema: isJsonObject(schema) ? schema : undefined,
    givesJson: format
      ? format === "json"
      : ASKS_FOR_JSON.test(wordsOf([...system, ...text])),
    continuesOnError: false,
    outputPath: valueOf(step, "OUTPUT_PATH")?.split(".") ?? [],
    references: [],
    ...(type === "api_call" && readCall(step, findCall, findings)),
  };
}
