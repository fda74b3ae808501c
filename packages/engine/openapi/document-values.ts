/** Reads the parts of a document, which may be missing, malformed or behind a `$ref`. */
import { fail } from "../runtime/failure.ts";
import { isJsonObject, type JsonObject } from "../runtime/json.ts";

const MOST_HOPS = 50;

export function objectOf(value: unknown): JsonObject {
  return isJsonObject(value) ? value : {};
}

export function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

/** YAML makes numbers of names such as `404`. */
export function textOf(value: unknown): string {
  return typeof value === "string" || typeof value === "number"
    ? String(value).replace(/\r\n?/g, "\n").trim()
    : "";
}

export function oneLine(value: unknown): string {
  return textOf(value).replace(/[\s\p{Cc}]+/gu, " ");
}

/** Gives up on one operation. The document's others are not affected. */
export function cannotImport(why: string): never {
  return fail("bad-file", why, {
    hint: "correct the document, or write this operation's gene yourself",
  });
}

function decodeStep(step: string): string {
  let text = step;
  try {
    text = decodeURIComponent(step);
  } catch {
    // A % that was meant as it is.
  }
  return text.replaceAll("~1", "/").replaceAll("~0", "~");
}

/** Other files were bundled in when the document was read, so each `$ref` is a pointer. */
export function targetOf(root: JsonObject, reference: string): unknown {
  let value: unknown = /^#(\/|$)/.test(reference) ? root : undefined;
  for (const step of reference.split("/").slice(1).map(decodeStep)) {
    value =
      typeof value === "object" && value !== null
        ? Object.getOwnPropertyDescriptor(value, step)?.value
        : undefined;
  }
  return value ?? cannotImport(`the $ref ${reference} leads to nothing`);
}

/** The object that a value stands for. What is written beside a `$ref` holds over its target. */
export function resolved(root: JsonObject, value: unknown): JsonObject {
  let object = objectOf(value);
  for (let hops = 0; ; hops++) {
    const { $ref, ...beside } = object;
    if (typeof $ref !== "string") return object;
    if (hops === MOST_HOPS) cannotImport(`the $ref ${$ref} leads to itself`);
    object = { ...objectOf(targetOf(root, $ref)), ...beside };
  }
}

export function isJsonType(mediaType: string): boolean {
  return /^(application|text)\/([^;]*\+)?json\s*(;|$)/i.test(mediaType);
}
