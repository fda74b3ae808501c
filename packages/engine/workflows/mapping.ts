/** The MAP lines of a step, merged into one value. */
import { fieldAt } from "../agents/expression-shapes.ts";
import { choicesOf, propertiesOf, typesOf } from "../agents/schema-shapes.ts";
import { parsedOrNot } from "../runtime/graph/first-json.ts";
import {
  isJsonObject,
  isNestedDeeperThan,
  type JsonObject,
} from "../runtime/json.ts";
import { FORBIDDEN_KEYS } from "./code.ts";
import { quote, type Findings } from "./findings.ts";
import type { Statement } from "./statements.ts";
import { loneCode, parseTemplate, type Template } from "./template.ts";

const MOST_SEGMENTS = 10;
const MOST_LEVELS = 20;
const BARE_REFERENCE = /^(?:steps|params)\.\w+(?:\.\w+|\[\d+\])*$/;

/** Stands for a placeholder while the JSON around it is parsed. */
const MARK = "\ue000";

export interface MappedObject {
  kind: "object";
  fields: Map<string, Mapped>;
}

export type Mapped =
  | MappedObject
  | { kind: "array"; items: Mapped[] }
  | { kind: "literal"; value: unknown; written: string }
  /** A template that `keepsType` gives a lone placeholder's value as it is. */
  | { kind: "text"; template: Template; keepsType: boolean };

/** The types that a schema allows, but for null. None if it does not say. */
export function wantedTypes(schema: JsonObject | undefined): string[] {
  const each = (choicesOf(schema) ?? [schema]).map(typesOf);
  if (each.includes(undefined)) return [];
  return [...new Set(each.flatMap((types) => types ?? []))].filter(
    (type) => type !== "null",
  );
}

export function wantsOnlyText(schema: JsonObject | undefined): boolean {
  return wantedTypes(schema).join() === "string";
}

function isRounded(value: unknown): boolean {
  return Number.isInteger(value) && !Number.isSafeInteger(value);
}

function fromJson(
  value: unknown,
  line: number,
  findings: Findings,
  readText: (text: string) => Mapped,
): Mapped {
  const read = (item: unknown): Mapped => {
    if (typeof item === "string") return readText(item);
    if (Array.isArray(item)) return { kind: "array", items: item.map(read) };
    if (isRounded(item))
      findings.error(
        line,
        "an integer beyond 2^53 would be rounded; put it in quotes",
      );
    if (!isJsonObject(item))
      return { kind: "literal", value: item, written: JSON.stringify(item) };
    const fields = Object.entries(item).map(
      ([key, inner]): [string, Mapped] => {
        if (FORBIDDEN_KEYS.includes(key))
          findings.error(line, `MAP cannot set ${key}`);
        if (key.includes(MARK))
          findings.error(
            line,
            "a key cannot have a placeholder; build the object in a transform",
          );
        return [key, read(inner)];
      },
    );
    return { kind: "object", fields: new Map(fields) };
  };
  if (!isNestedDeeperThan(value, MOST_LEVELS)) return read(value);
  findings.error(line, `a MAP value may be nested at most ${MOST_LEVELS} deep`);
  return read(null);
}

/**
 * JSON with placeholders where values go. It is parsed now, and not once it is
 * filled in, so that no value can add fields or break out of its quotes.
 */
function fromSkeleton(
  template: Template,
  line: number,
  findings: Findings,
): Mapped | undefined {
  let isQuoted = false;
  const text = template.map((part, place) => {
    if (typeof part !== "string")
      return isQuoted ? `${MARK}${place}${MARK}` : `"${MARK}=${place}"`;
    for (const [found] of part.matchAll(/\\.|"/g))
      if (found === '"') isQuoted = !isQuoted;
    return part;
  });
  const value = parsedOrNot(text.join(""));
  if (value === undefined) return undefined;
  return fromJson(value, line, findings, (marked) => ({
    kind: "text",
    keepsType: marked.startsWith(`${MARK}=`),
    template: marked
      .split(MARK)
      .map(
        (piece, at) =>
          (at % 2 ? template[Number(piece.replace("=", ""))] : piece) ?? "",
      )
      .filter((part) => part !== ""),
  }));
}

function readValue(
  written: string,
  wanted: JsonObject | undefined,
  line: number,
  findings: Findings,
): Mapped {
  const readText = (text: string): Extract<Mapped, { kind: "text" }> => {
    const isBare = BARE_REFERENCE.test(text);
    if (isBare)
      findings.warn(
        line,
        "TEMPLATE_AUTO_WRAPPED",
        `${quote(text)} is read as a placeholder`,
      );
    const template = parseTemplate(
      isBare ? `{{${text}}}` : text,
      line,
      findings,
    );
    return { kind: "text", template, keepsType: true };
  };
  if (/^(true|false|-?\d+(\.\d+)?)$/.test(written)) {
    const value = /\d/.test(written) ? Number(written) : written === "true";
    return {
      kind: "literal",
      value: isRounded(value) ? written : value,
      written,
    };
  }
  const isText = wantsOnlyText(wanted);
  const json = /^[{[]/.test(written) ? parsedOrNot(written) : undefined;
  if (json !== undefined && (!isText || written.includes("{{")))
    return fromJson(json, line, findings, readText);

  const text = readText(written);
  const [first] = text.template;
  // "[{{tag}}]" is more likely a piece of text than a list.
  const looksLikeJson =
    typeof first === "string" &&
    (/^(\[\s*)?\{\s*"|^\[\s*"/.test(first) ||
      (first.startsWith("[") && wantedTypes(wanted).includes("array")));
  if (!looksLikeJson || json !== undefined || /\ue000|\\ue000/i.test(written))
    return text;
  const skeleton = fromSkeleton(text.template, line, findings);
  if (skeleton)
    findings.warn(
      line,
      "STRINGIFIED_JSON_PARSED",
      "this value is read as JSON with placeholders in it",
    );
  return skeleton ?? text;
}

function merged(old: Mapped | undefined, added: Mapped): Mapped {
  if (old?.kind !== "object" || added.kind !== "object") return added;
  for (const [key, value] of added.fields)
    old.fields.set(key, merged(old.fields.get(key), value));
  return old;
}

function pathComplaint(path: string[]): string | undefined {
  if (path.includes("")) return "has an empty part";
  if (path.length > MOST_SEGMENTS)
    return `may have at most ${MOST_SEGMENTS} parts`;
  const forbidden = path.find((key) => FORBIDDEN_KEYS.includes(key));
  return forbidden && `cannot have ${forbidden} in it`;
}

/** Whether the key can only be a wrapper around the operation's real fields. */
function isWrapper(key: string | undefined, schema: JsonObject): boolean {
  if (key !== "body" && key !== "requestBody") return false;
  const real = propertiesOf(schema).get(key);
  return !real || wantsOnlyText(real);
}

/** `schema` is that of the operation's input. A lone placeholder may stand for all of it. */
export function readMapping(
  lines: Statement[],
  schema: JsonObject,
  findings: Findings,
): Mapped {
  const whole: MappedObject = { kind: "object", fields: new Map() };
  for (const { value: text, line } of lines) {
    const [before = "", ...after] = text.split("=");
    const [path, written] = [before.trim().split("."), after.join("=").trim()];
    const complaint = pathComplaint(path);
    if (!before || !written)
      findings.error(line, "a mapping is MAP <path> = <value>");
    else if (complaint)
      findings.error(line, `the path ${quote(before.trim())} ${complaint}`);
    else {
      const inner =
        path.length > 1 && isWrapper(path[0], schema) ? path.slice(1) : path;
      const value = readValue(written, fieldAt(schema, inner), line, findings);
      merged(
        whole,
        path.reduceRight<Mapped>(
          (held, key) => ({ kind: "object", fields: new Map([[key, held]]) }),
          value,
        ),
      );
    }
  }
  const [[key, only] = [], other] = whole.fields;
  if (!key || !only || other || !isWrapper(key, schema)) return whole;
  const isWhole =
    only.kind === "text" &&
    loneCode(only.template) &&
    !propertiesOf(schema).has(key);
  if (only.kind !== "object" && !isWhole) return whole;
  findings.warn(
    lines[0]?.line ?? 1,
    "REQUEST_BODY_UNWRAPPED",
    `the fields of ${key} are mapped directly`,
  );
  return only;
}

export function templatesIn(value: Mapped): Template[] {
  if (value.kind === "text") return [value.template];
  if (value.kind === "literal") return [];
  return (
    value.kind === "array" ? value.items : [...value.fields.values()]
  ).flatMap(templatesIn);
}
