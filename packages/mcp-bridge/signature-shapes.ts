/** A gene's or an agent's signature as a tool: its listing, its arguments and its result. */
import type { Tool as Listing } from "@modelcontextprotocol/sdk/types.js";
import { CfWorkerJsonSchemaValidator } from "@modelcontextprotocol/sdk/validation/cfworker";
import type { Signature } from "@rotifer/engine";
import { shorten } from "@rotifer/engine/presentation";
import {
  fail,
  isJsonObject,
  type JsonObject,
} from "@rotifer/engine/standalone";
import { parseTextProperties } from "./json-text.ts";
import { objectRooted } from "./portable-schema.ts";

const MOST_DESCRIPTION = 1000;

/** `about` follows its own description. */
export function listingOf(
  signature: Signature,
  about = "",
): Omit<Listing, "name"> {
  const { description, sends, reaches } = signature;
  return {
    description: `${shorten(description, MOST_DESCRIPTION)}\n${about}`.trim(),
    inputSchema: objectRooted(signature.inputSchema, "input").schema,
    outputSchema: objectRooted(signature.outputSchema, "result").schema,
    // Files can only be read, so nothing but a request can change anything.
    annotations: {
      readOnlyHint: !sends,
      destructiveHint: sends,
      idempotentHint: !sends,
      openWorldHint: reaches,
    },
  };
}

export function inputOf(args: JsonObject, signature: Signature): unknown {
  const { schema, isWrapped } = objectRooted(signature.inputSchema, "input");
  const parsed = parseTextProperties(args, schema);
  if (!isWrapped) return parsed;
  if (Object.keys(parsed).join() === "input") return parsed.input;
  return fail("bad-argument", "this tool takes one argument, named input", {
    hint: 'call it as {"input": …}',
  });
}

export function resultOf(output: unknown, signature: Signature): JsonObject {
  const { isWrapped } = objectRooted(signature.outputSchema, "result");
  return !isWrapped && isJsonObject(output) ? output : { result: output };
}

/** Why a client would turn this result down, if it would. */
export function misfitOf(
  result: JsonObject,
  signature: Signature,
): string | undefined {
  const { schema } = objectRooted(signature.outputSchema, "result");
  return new CfWorkerJsonSchemaValidator().getValidator(schema)(result)
    .errorMessage;
}
