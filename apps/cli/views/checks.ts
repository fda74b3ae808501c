import type { Check } from "@rotifer/engine";
import {
  dim,
  green,
  linesOf,
  red,
  yellow,
  type Text,
} from "../terminal/text.ts";

const MOST_NAME_WIDTH = 24;

const MARKS: Record<Check["status"], Text> = {
  passed: green("✓"),
  failed: red("✗"),
  warning: yellow("!"),
  skipped: dim("-"),
};

/** A line for each check, with its cure below it. */
export function describeChecks(checks: readonly Check[]): Text[] {
  const longest = Math.max(...checks.map(({ name }) => name.length));
  const width = Math.min(longest, MOST_NAME_WIDTH);
  const indent = " ".repeat(width + 4);
  return checks.flatMap(({ name, status, message, hint }): Text[] => {
    const [first, ...rest] = message === undefined ? [] : linesOf(message);
    const isQuiet = status === "passed" || status === "skipped";
    return [
      first === undefined
        ? [MARKS[status], " ", name]
        : [
            MARKS[status],
            " ",
            name.padEnd(width),
            "  ",
            isQuiet ? dim(first) : first,
          ],
      ...rest.map((line) => [indent, line]),
      ...(hint ? [[indent, dim(`help: ${hint}`)]] : []),
    ];
  });
}
