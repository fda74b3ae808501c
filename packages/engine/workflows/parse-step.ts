/** One STEP block. Whatever is wrong is noted, and the rest is still read. */
import { parsedOrNot } from "../runtime/graph/first-json.ts";
import { isJsonObject, isNestedDeeperThan } from "../runtime/json.ts";
import { quote, type Findings } from "./findings.ts";
import { lineValue, type Statement } from "./statements.ts";

const MOST_TOKENS = 1_000_000;
const MOST_SCHEMA_CHARACTERS = 102_400;
const MOST_SCHEMA_DEPTH = 64;

const KEYWORDS = {
  api_call: [
    "OPERATION",
    "MAP",
    "OUTPUT_PATH",
    "FOR_EACH",
    "AS",
    "CONTINUE_ON_ERROR",
  ],
  sampling: [
    "PROMPT",
    "SYSTEM_PROMPT",
    "CONTENT_TEXT",
    "CONTENT_IMAGE",
    "MAX_TOKENS",
    "RESPONSE_FORMAT",
    "SCHEMA",
  ],
  elicitation: ["MESSAGE", "SCHEMA", "ON_DECLINE"],
  transform: ["EXPRESSION"],
  conditional: ["CONDITION", "THEN", "ELSE"],
} as const;
type StepType = keyof typeof KEYWORDS;

const IN_ANY_STEP = ["LABEL", "DEPENDS ON"] as const;
export type Keyword =
  (typeof KEYWORDS)[StepType][number] | (typeof IN_ANY_STEP)[number];

const ALL: readonly Keyword[] = [
  ...IN_ANY_STEP,
  ...Object.values(KEYWORDS).flat(),
];
const IGNORED_ELSEWHERE: Keyword[] = [
  "OUTPUT_PATH",
  "FOR_EACH",
  "AS",
  "CONTINUE_ON_ERROR",
];
const REPEATING: Keyword[] = ["MAP", "CONTENT_TEXT", "CONTENT_IMAGE"];
const WITH_HEREDOC: Keyword[] = [
  "PROMPT",
  "SYSTEM_PROMPT",
  "CONTENT_TEXT",
  "SCHEMA",
  "MESSAGE",
  "EXPRESSION",
  "CONDITION",
];

export interface StepSyntax {
  id: string;
  line: number;
  /** Undefined if its header is wrong. Other steps can still name it. */
  type: StepType | undefined;
  /** Only values that are well formed. */
  values: Map<Keyword, Statement>;
  /** The MAP or CONTENT lines, in order. */
  repeated: Statement[];
}

function isStepType(type: string): type is StepType {
  return Object.hasOwn(KEYWORDS, type);
}

function schemaComplaint(text: string): string | undefined {
  if (text.length > MOST_SCHEMA_CHARACTERS)
    return `may have at most ${MOST_SCHEMA_CHARACTERS} characters`;
  const schema = parsedOrNot(text);
  if (!isJsonObject(schema)) return "must be a JSON object";
  return isNestedDeeperThan(schema, MOST_SCHEMA_DEPTH)
    ? `may be nested at most ${MOST_SCHEMA_DEPTH} deep`
    : undefined;
}

/** What is wrong with a value, as the rest of a sentence about its keyword. */
function complaintAbout(keyword: Keyword, value: string): string | undefined {
  const unless = (holds: boolean, what: string): string | undefined =>
    holds ? undefined : `must be ${what}, not ${quote(value)}`;
  switch (keyword) {
    case "MAX_TOKENS":
      return unless(
        /^\d+$/.test(value) && +value >= 1 && +value <= MOST_TOKENS,
        `a whole number from 1 to ${MOST_TOKENS}`,
      );
    case "RESPONSE_FORMAT":
      return unless(["text", "json"].includes(value), "text or json");
    case "ON_DECLINE":
      return unless(
        ["abort", "skip_remaining"].includes(value),
        "abort or skip_remaining",
      );
    case "AS":
      return unless(
        /^(?!params$|steps$)[A-Za-z_$][\w$]*$/.test(value),
        "a name of its own, such as room",
      );
    case "OUTPUT_PATH":
      return unless(!value.split(".").includes(""), "fields joined by dots");
    case "DEPENDS ON":
      return unless(
        !value.includes(","),
        "ids with spaces between them, and no commas",
      );
    case "SCHEMA":
      return schemaComplaint(value);
    default:
      return undefined;
  }
}

function isWellFormed(
  keyword: Keyword,
  statement: Statement,
  findings: Findings,
): boolean {
  const { value, line, isHeredoc } = statement;
  if (keyword === "CONTINUE_ON_ERROR") {
    if (value) findings.error(line, `${keyword} takes no value`);
    return !value;
  }
  if (!isHeredoc || !WITH_HEREDOC.includes(keyword))
    if (!lineValue(statement, findings)) return false;
  const complaint = value.trim()
    ? complaintAbout(keyword, value)
    : "needs a value";
  if (complaint) findings.error(line, `${keyword} ${complaint}`);
  return !complaint;
}

function strayComplaint({ keyword }: Statement, type: StepType): string {
  if (keyword === "DESCRIPTION")
    return "a step has no DESCRIPTION; use LABEL, or put this before the first STEP";
  if (keyword === "PARAM") return "PARAM must come before the first STEP";
  const owner = Object.entries<readonly string[]>(KEYWORDS).find(([, own]) =>
    own.includes(keyword),
  );
  if (owner) return `${keyword} belongs in ${owner[0]} steps, not in ${type}`;
  return `${quote(keyword)} is no keyword; ${type} takes ${[...KEYWORDS[type], ...IN_ANY_STEP].join(", ")}, and text of several lines goes between <<< and >>>`;
}

function checkNeeds(
  { id, line }: StepSyntax,
  type: StepType,
  written: Set<Keyword>,
  findings: Findings,
): void {
  const needs = (what: string): undefined =>
    findings.error(line, `the step ${id} needs ${what}`);
  const [required] = KEYWORDS[type];
  if (!written.has(required)) needs(required);
  if (type === "conditional" && !written.has("THEN") && !written.has("ELSE"))
    needs("THEN or ELSE");
  if (written.has("FOR_EACH") !== written.has("AS"))
    needs("FOR_EACH and AS together");
}

export function parseStep(
  header: Statement,
  body: Statement[],
  findings: Findings,
): StepSyntax | undefined {
  const { line } = header;
  const [before = "", ...after] = header.value.split(":");
  const [id, type] = [before.trim(), after.join(":").trim()];
  const [firstWord = ""] = id.split(/\s/);
  const step: StepSyntax = {
    id: firstWord,
    line,
    type: undefined,
    values: new Map(),
    repeated: [],
  };
  if (!id || id !== firstWord || !type || id.length > 100) {
    findings.error(
      line,
      "a step starts with STEP <id> : <type>; an id is one word of up to 100 characters",
    );
    return id ? step : undefined;
  }
  if (!isStepType(type)) {
    findings.error(
      line,
      `${quote(type)} is no type of step; there are ${Object.keys(KEYWORDS).join(", ")}`,
    );
    return step;
  }

  const own: Keyword[] = [...IN_ANY_STEP, ...KEYWORDS[type]];
  const written = new Set<Keyword>();
  for (const statement of body) {
    const keyword = ALL.find((known) => known === statement.keyword);
    if (!keyword || !own.includes(keyword)) {
      if (keyword && IGNORED_ELSEWHERE.includes(keyword))
        findings.warn(
          statement.line,
          "FIELD_STRIPPED",
          `${keyword} has no effect outside api_call`,
        );
      else findings.error(statement.line, strayComplaint(statement, type));
      continue;
    }
    if (keyword === "OPERATION" && written.has(keyword))
      findings.error(statement.line, "a step has only one OPERATION");
    written.add(keyword);
    if (!isWellFormed(keyword, statement, findings)) continue;
    if (REPEATING.includes(keyword)) step.repeated.push(statement);
    else step.values.set(keyword, statement);
  }
  checkNeeds(step, type, written, findings);
  return { ...step, type };
}
