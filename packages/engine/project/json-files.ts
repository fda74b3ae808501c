import {
  findNodeAtLocation,
  parseTree,
  printParseErrorCode,
  visit,
  type JSONPath,
  type ParseError,
} from "jsonc-parser";
import stripJsonComments from "strip-json-comments";
import type { z } from "zod";
import { fail, type SourceLocation } from "../runtime/failure.ts";
import { isNestedDeeperThan } from "../runtime/json.ts";

/** Deeper values could overflow the stack of the code that walks them. */
export const MOST_JSON_DEPTH = 1000;

/** JSON text, and what to call it in a message. */
export interface JsonSource {
  file: string;
  text: string;
}

function locateOffset(
  { file, text }: JsonSource,
  offset: number,
): SourceLocation {
  const lines = text.slice(0, offset).split("\n");
  return { file, line: lines.length, column: (lines.at(-1)?.length ?? 0) + 1 };
}

/** Where a value is, or else the nearest value that holds it. */
export function locateJsonPath(
  source: JsonSource,
  path: JSONPath,
): SourceLocation {
  const tree = parseTree(source.text);
  for (let length = path.length; tree && length > 0; length--) {
    const node = findNodeAtLocation(tree, path.slice(0, length));
    if (node)
      return locateOffset(
        source,
        (node.parent?.type === "property" ? node.parent : node).offset,
      );
  }
  return locateOffset(source, tree?.offset ?? 0);
}

function findSyntaxError(text: string): ParseError | undefined {
  const errors: ParseError[] = [];
  try {
    parseTree(text, errors, { allowTrailingComma: true });
  } catch {
    // Nested too deeply for this parser. An error before that point is kept.
  }
  return errors[0];
}

function adviceOnSyntax(what: string, rest: string): string {
  if (rest.startsWith("```"))
    return "leave out the ``` lines of the Markdown around it";
  if (/^-?(NaN|Infinity|undefined|None|True|False)\b/.test(rest))
    return "JSON has no such value; it has finite numbers, true, false and null";
  if (/^[“”„‘’]/.test(rest))
    return `${rest[0]} is a curly quote, which chats and word processors put in; write " in its place`;
  return /^(comma|colon|close \w+|value|end of file) expected/.test(what)
    ? "look for a missing or extra comma, colon, bracket or quote, here or just before"
    : 'keys and strings need straight double quotes, as in {"name": "world"}';
}

function badJson(source: JsonSource): never {
  if (source.text.trim() === "") {
    fail("bad-json", `${source.file} is not valid JSON: it is empty`, {
      hint: "give it a JSON value, such as {}",
      location: locateOffset(source, 0),
    });
  }
  const error = findSyntaxError(source.text);
  const what = error
    ? printParseErrorCode(error.error)
        .replace(/\B[A-Z]/g, " $&")
        .toLowerCase()
    : "it ends too early";
  return fail("bad-json", `${source.file} is not valid JSON: ${what}`, {
    hint: adviceOnSyntax(what, source.text.slice(error?.offset)),
    location: locateOffset(source, error?.offset ?? 0),
  });
}

/** Text without this has no comment and no trailing comma, and is read faster. */
const MAY_BE_LOOSE = /\/[/*]|,\s*[\]}]/;

/** Reads JSON as people write it, with comments and trailing commas. */
export function parseJson(source: JsonSource): unknown {
  let value: unknown;
  try {
    const { text } = source;
    value = JSON.parse(
      MAY_BE_LOOSE.test(text)
        ? stripJsonComments(text, { trailingCommas: true })
        : text,
    );
  } catch {
    badJson(source);
  }
  if (isNestedDeeperThan(value, MOST_JSON_DEPTH)) {
    fail(
      "too-large",
      `${source.file} is nested deeper than the ${MOST_JSON_DEPTH} levels that any JSON may have`,
      {
        hint: "flatten it",
      },
    );
  }
  return value;
}

function describePath(path: JSONPath): string {
  const steps = path.map((step) =>
    typeof step === "number" ? `[${step}]` : `.${step}`,
  );
  return steps.join("").replace(/^\./, "");
}

const COUNTED: Record<string, string> = {
  array: "items",
  string: "characters",
};

/** Undefined unless it is zod's own wording of a limit that was passed. */
function limitIn(issue: z.core.$ZodIssue | undefined): string | undefined {
  if (issue?.code !== "too_big" || !issue.message.startsWith("Too big"))
    return undefined;
  const unit = COUNTED[issue.origin];
  if (unit) return `may have at most ${issue.maximum} ${unit}`;
  return `must be ${issue.inclusive ? "at most" : "less than"} ${issue.maximum}`;
}

/** Puts the first of zod's complaints into a sentence, with its place. */
export function describeIssue(error: z.ZodError): {
  text: string;
  path: JSONPath;
} {
  const [issue] = error.issues;
  const path = (issue?.path ?? []).filter((step) => typeof step !== "symbol");
  if (issue?.code === "unrecognized_keys") {
    path.push(...issue.keys.slice(0, 1));
    return { text: `${describePath(path)} is not a known key`, path };
  }
  const place = describePath(path) || "the top level";
  const isMissing = issue?.code !== "too_small" && issue?.input === undefined;
  const message =
    limitIn(issue) ?? issue?.message.replace(/^Invalid input: /, "");
  return {
    text: isMissing ? `${place} is missing` : `${place}: ${message}`,
    path,
  };
}

/** Parses a file of ours. `hint` says what shape it should have. */
export function parseJsonAs<T>(
  schema: z.ZodType<T>,
  source: JsonSource,
  hint: string,
): T {
  const parsed = schema.safeParse(parseJson(source), { reportInput: true });
  if (parsed.success) return parsed.data;
  const { text, path } = describeIssue(parsed.error);
  const location = locateJsonPath(source, path);
  return fail("bad-file", `in ${source.file}, ${text}`, { hint, location });
}

/** A parser keeps only the last of two equal keys, which a merge can leave. */
export function checkKeysDiffer(source: JsonSource): void {
  const open: Set<string>[] = [];
  visit(source.text, {
    onObjectBegin: () => void open.push(new Set()),
    onObjectEnd: () => void open.pop(),
    onObjectProperty(key, offset) {
      if (open.at(-1)?.has(key)) {
        fail(
          "bad-file",
          `in ${source.file}, the key ${JSON.stringify(key)} appears twice`,
          {
            hint: "keep one of the two",
            location: locateOffset(source, offset),
          },
        );
      }
      open.at(-1)?.add(key);
    },
  });
}

export function formatJson(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}
