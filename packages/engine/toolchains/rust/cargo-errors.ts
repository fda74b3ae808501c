/** Puts the errors of cargo and rustc at their lines. */
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import {
  failure,
  type Failure,
  type SourceLocation,
} from "../../runtime/failure.ts";
import { pathWithin } from "../../runtime/path-steps.ts";
import type { Diagnostic, Message, Span } from "./cargo-messages.ts";

const MOST_ERRORS = 100;

/** rustc names a file from the top of its cargo workspace: the crate, or a folder above it. */
function pathOf(root: string, crate: string, name: string): string | undefined {
  const path = resolve(crate, name);
  if (existsSync(path)) return pathWithin(root, path);
  return pathWithin(root, crate)
    ? pathOf(root, resolve(crate, ".."), name)
    : undefined;
}

/** An error inside a library's macro belongs to the line that used the macro. */
function locate(
  root: string,
  crate: string,
  span: Span | undefined,
): SourceLocation | undefined {
  if (!span) return undefined;
  const file = pathOf(root, crate, span.file_name);
  return file
    ? { file, line: span.line_start, column: span.column_start }
    : locate(root, crate, span.expansion?.span);
}

function toFailure(root: string, crate: string, found: Diagnostic): Failure {
  const { message, code, spans, children } = found;
  const span = spans.find(({ is_primary }) => is_primary);
  const help = children.find(({ level }) => level === "help")?.message;
  // A linker's or a macro's own words come as notes.
  const notes = span ? [span.label] : children.map((child) => child.message);
  return failure(
    "build-failed",
    [message, ...notes].filter(Boolean).join(": ").slice(0, 2000),
    {
      hint:
        help ??
        (code && /^E\d+$/.test(code.code)
          ? `\`rustc --explain ${code.code}\` says more`
          : "correct the code at this place"),
      location: locate(root, crate, span),
    },
  );
}

export function compileErrors(
  root: string,
  crate: string,
  messages: readonly Message[],
): Failure[] {
  return messages
    .flatMap(({ message }) => (message?.level === "error" ? [message] : []))
    .filter(({ message }) => !message.startsWith("aborting due to"))
    .slice(0, MOST_ERRORS)
    .map((found) => toFailure(root, crate, found));
}
