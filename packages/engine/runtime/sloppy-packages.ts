/** Explains the failures of old packages that need JavaScript's sloppy mode. */
import type { SourceLocation } from "./failure.ts";

export const NEEDS_STRICT_MODE =
  "all of a gene runs in strict mode, which this package was not written for; use a later version or another package, or copy the code into the gene and correct it";

/** An undeclared variable, `this` for the global object, and `arguments.callee`. */
const SIGNS =
  /ReferenceError: \w+ is not defined|cannot set property .* of undefined|invalid property access/;

/** Advice for an error that a package threw, if strict mode may be the cause. */
export function adviceForSloppy(
  message: string,
  [innermost]: SourceLocation[] = [],
): string | undefined {
  if (!innermost?.file.startsWith("node_modules/") || !SIGNS.test(message))
    return undefined;
  return `if the same call works in Node: ${NEEDS_STRICT_MODE}`;
}
