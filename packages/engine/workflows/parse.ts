/** The blocks of a text of workflows. It never stops at an error. */
import { geneNameProblem } from "../presentation/names.ts";
import { fail } from "../runtime/failure.ts";
import { MIB } from "../runtime/limits.ts";
import { quote, type Findings } from "./findings.ts";
import { parseStep, type StepSyntax } from "./parse-step.ts";
import {
  blocksOf,
  lineValue,
  statementsOf,
  type Statement,
} from "./statements.ts";

const MOST_WORKFLOWS = 100;
const MOST_STEPS = 200;
const PARAM_TYPES = ["string", "number", "boolean", "object", "array"];

export interface Param {
  type: string;
  description: string;
}

export interface WorkflowSyntax {
  name: string;
  line: number;
  description: string;
  params: Map<string, Param>;
  steps: StepSyntax[];
}

export interface ProjectSyntax {
  name: string;
  description: string;
  workflows: WorkflowSyntax[];
}

/** The value of the one statement of its kind that `owner` must have. */
function single(
  statements: Statement[],
  keyword: string,
  owner: { title: string; line: number },
  findings: Findings,
): string {
  const [first, ...others] = statements.filter(
    (one) => one.keyword === keyword,
  );
  for (const { line } of others)
    findings.error(line, `${owner.title} already has a ${keyword}`);
  if (!first) findings.error(owner.line, `${owner.title} needs a ${keyword}`);
  return (first && lineValue(first, findings)) ?? "";
}

function refuseOthers(
  statements: Statement[],
  keywords: string[],
  next: string,
  findings: Findings,
): void {
  for (const { keyword, line } of statements)
    if (!keywords.includes(keyword))
      findings.error(
        line,
        `${quote(keyword)} does not belong here; expected ${keywords.join(", ")} or ${next}`,
      );
}

function parseParams(
  lead: Statement[],
  findings: Findings,
): Map<string, Param> {
  const params = new Map<string, Param>();
  for (const { keyword, value, line } of lead) {
    if (keyword !== "PARAM") continue;
    const [before = "", written = "", ...text] = value.split(":");
    const [name, type] = [before.trim(), written.trim()];
    if (!/^(?!__proto__$)\S+$/.test(name) || !type)
      findings.error(line, "a parameter is PARAM <name> : <type> [: <text>]");
    else if (!PARAM_TYPES.includes(type))
      findings.error(
        line,
        `${quote(type)} is no type of parameter; there are ${PARAM_TYPES.join(", ")}`,
      );
    else if (params.has(name))
      findings.error(line, `there is already a parameter ${quote(name)}`);
    params.set(name, { type, description: text.join(":").trim() });
  }
  return params;
}

function parseWorkflow(
  header: Statement,
  body: Statement[],
  findings: Findings,
): WorkflowSyntax {
  const { line } = header;
  const name = lineValue(header, findings) ?? "";
  const problem = /^[a-z]([a-z0-9_]*[a-z0-9])?$/.test(name)
    ? geneNameProblem(name)
    : "must be in snake case, such as post_digest";
  if (name && problem)
    findings.error(line, `the name ${quote(name)} ${problem}`);
  const owner = { title: "the workflow", line };
  const { lead, blocks } = blocksOf(body, ["STEP"]);
  refuseOthers(lead, ["DESCRIPTION", "PARAM"], "STEP", findings);
  if (blocks.length === 0) findings.error(line, "the workflow needs a STEP");
  const isTooLong = blocks.length > MOST_STEPS;
  if (isTooLong)
    findings.error(line, `a workflow may have at most ${MOST_STEPS} steps`);

  const steps = new Map<string, StepSyntax>();
  for (const block of isTooLong ? [] : blocks) {
    const step = parseStep(block.header, block.body, findings);
    if (step && steps.has(step.id))
      findings.error(step.line, `there is already a step ${quote(step.id)}`);
    else if (step) steps.set(step.id, step);
  }
  return {
    name,
    line,
    description: single(lead, "DESCRIPTION", owner, findings),
    params: parseParams(lead, findings),
    steps: [...steps.values()],
  };
}

function checkWebhook(
  header: Statement,
  body: Statement[],
  findings: Findings,
): void {
  lineValue(header, findings);
  refuseOthers(body, ["DESCRIPTION", "METHODS"], "WORKFLOW", findings);
  const lists = body.filter(({ keyword }) => keyword === "METHODS");
  if (lists.length === 0)
    findings.error(header.line, "the webhook needs METHODS");
  for (const { value, line } of lists)
    if (!value.split(/\s+/).every((method) => /^(get|post)$/i.test(method)))
      findings.error(line, `METHODS takes get and post, not ${quote(value)}`);
  findings.warn(
    header.line,
    "FIELD_STRIPPED",
    "a WEBHOOK is checked, but nothing serves it",
  );
}

export function parseProject(text: string, findings: Findings): ProjectSyntax {
  if (Buffer.byteLength(text) > MIB) {
    fail("too-large", "the workflows are larger than the 1 MiB allowed", {
      hint: "split them into several projects",
    });
  }
  const statements = statementsOf(text, findings);
  const owner = { title: "the file", line: statements[0]?.line ?? 1 };
  const { lead, blocks } = blocksOf(
    statements.filter(({ keyword }) => keyword !== "PROJECT"),
    ["WORKFLOW", "WEBHOOK"],
  );
  refuseOthers(lead, ["PROJECT", "DESCRIPTION"], "WORKFLOW", findings);

  const workflows: WorkflowSyntax[] = [];
  for (const { header, body } of blocks) {
    if (header.keyword === "WEBHOOK") {
      checkWebhook(header, body, findings);
      continue;
    }
    if (workflows.length === MOST_WORKFLOWS) {
      findings.error(
        header.line,
        `a file may have at most ${MOST_WORKFLOWS} workflows`,
      );
      break;
    }
    if (workflows.some(({ name }) => name && name === header.value))
      findings.error(
        header.line,
        `there is already a workflow ${quote(header.value)}`,
      );
    workflows.push(parseWorkflow(header, body, findings));
  }
  if (workflows.length === 0)
    findings.error(owner.line, "the file needs a WORKFLOW");
  return {
    name: single(statements, "PROJECT", owner, findings),
    description: single(lead, "DESCRIPTION", owner, findings),
    workflows,
  };
}

/** The name of a project's folder and package. */
export function folderNameOf(project: string): string {
  const name =
    project
      .toLowerCase()
      .match(/[a-z0-9]+/g)
      ?.join("_") ?? "server";
  return /^[a-z]/.test(name) ? name : `mcp_${name}`;
}
