/** Reads the parts of a document, which may be missing, malformed or behind a `$ref`. */
import { fail } from "../runtime/failure.ts";
import { followPointer, objectOf, type JsonObject } from "../runtime/json.ts";

const MOST_HOPS = 50;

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

/** Other files were bundled in when the document was read, so each `$ref` is a pointer. */
export function targetOf(root: JsonObject, reference: string): unknown {
  return (
    followPointer(root, reference) ??
    cannotImport(`the $ref ${reference} leads to nothing`)
  );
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
