/** What is wrong with a text of workflows, or worth a look, by line. */
import { z } from "zod";
import { shorten } from "../presentation/preview.ts";

const MOST_ERRORS = 200;
const MOST_WARNINGS = 200;
const ROUTINE =
  /_(ADDED|REWRITTEN|WRAPPED|UNWRAPPED|SHORTHAND|INFERRED|FIXED|PARSED|ROOTS)$/;

export const WorkflowError = z.object({ line: z.int(), message: z.string() });
export type WorkflowError = z.infer<typeof WorkflowError>;

export const WorkflowWarning = WorkflowError.extend({
  code: z.enum([
    // Advice
    "UNUSED_SAMPLING",
    "ORPHANED_STEP",
    "MULTIPLE_ROOTS",
    "DUPLICATE_API_CALL",
    "DEEP_CHAIN",
    "HARDCODED_RID",
    "SAMPLING_SCHEMA_MISMATCH",
    "EVENT_PARAM_SHORTHAND",
    "APPROVAL_MAY_BE_SKIPPED",
    "NO_RETURN",
    "CHECK",
    // What was changed
    "IMPLICIT_DEP_ADDED",
    "APPROVAL_FIELD",
    "TEMPLATE_AUTO_WRAPPED",
    "AS_VAR_REWRITTEN",
    "REQUEST_BODY_UNWRAPPED",
    "EVENT_PARAM_REWRITTEN",
    "FIELD_STRIPPED",
    "FIELD_AUTO_SET",
    "OUTPUT_PATH_INFERRED",
    "OUTPUT_PATH_REF_FIXED",
    "STRINGIFIED_JSON_PARSED",
  ]),
  isRoutine: z
    .boolean()
    .describe("Whether it only tells how the text was read."),
});
export type WorkflowWarning = z.infer<typeof WorkflowWarning>;

/** A piece of the user's text, for a message. */
export function quote(text: string): string {
  return JSON.stringify(shorten(text, 80));
}

function byLine<T extends WorkflowError>(found: Map<string, T>): T[] {
  return [...found.values()].sort((one, other) => one.line - other.line);
}

export class Findings {
  readonly #errors = new Map<string, WorkflowError>();
  readonly #warnings = new Map<string, WorkflowWarning>();
  /** With those past the limit, and repeats. */
  errorCount = 0;

  error(line: number, message: string): undefined {
    this.errorCount++;
    if (this.#errors.size < MOST_ERRORS)
      this.#errors.set(`${line} ${message}`, { line, message });
    else if (this.#errors.size === MOST_ERRORS)
      this.#errors.set("", {
        line,
        message: `there are more errors than the ${MOST_ERRORS} listed`,
      });
    return undefined;
  }

  warn(line: number, code: WorkflowWarning["code"], message: string): void {
    if (this.#warnings.size < MOST_WARNINGS)
      this.#warnings.set(`${line} ${message}`, {
        line,
        code,
        message,
        isRoutine: ROUTINE.test(code),
      });
  }

  get errors(): WorkflowError[] {
    return byLine(this.#errors);
  }

  /** The routine ones come last. */
  get warnings(): WorkflowWarning[] {
    return byLine(this.#warnings).sort(
      (one, other) => Number(one.isRoutine) - Number(other.isRoutine),
    );
  }
}
