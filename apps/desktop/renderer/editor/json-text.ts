import { findChangedNumber } from "@rotifer/engine/presentation";
import {
  getNodeValue,
  parseTree,
  stripComments,
  type ParseError,
} from "jsonc-parser";
import { CallError } from "../connection/call.ts";

export function formatJson(value: unknown): string {
  return JSON.stringify(value, null, 2) ?? "";
}

/** Without comments and trailing commas. Any other fault stays, at its place. */
function strictJson(text: string): string {
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true });
  return tree && errors.length === 0
    ? JSON.stringify(getNodeValue(tree))
    : stripComments(text, " ");
}

/** `what` names the field in the failure that this throws. */
export function parseField(what: string, text: string): unknown {
  let value: unknown;
  try {
    value = JSON.parse(strictJson(text));
  } catch (thrown) {
    throw new CallError({
      kind: "invalid-input",
      message: `${what} is not valid JSON: ${thrown instanceof Error ? thrown.message : ""}`,
      hint: 'keys and strings need straight double quotes, as in {"name": "world"}',
    });
  }
  const changed = findChangedNumber(what, text);
  if (!changed) return value;
  const { message, hint } = changed;
  throw new CallError({ kind: "invalid-input", message, hint });
}
