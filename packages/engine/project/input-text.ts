import { findChangedNumber } from "../presentation/large-numbers.ts";
import { parseJson, type JsonSource } from "./json-files.ts";
import { fail } from "../runtime/failure.ts";

/** Reads an input that a person wrote, refusing a number that reading would change. */
export function parseInput(source: JsonSource): unknown {
  const { file, text } = source;
  const input = parseJson(source);
  const changed = findChangedNumber(file, text);
  if (!changed) return input;
  const { message, hint, ...place } = changed;
  return fail("bad-json", message, { hint, location: { file, ...place } });
}
