import type { JsonObject } from "@rotifer/engine";
import {
  describeTolerance,
  EXPECTATION_KEYS,
  EXPECTATION_KINDS,
  expectationKind,
  parseTolerance,
  type Expectation,
  type ExpectationKind,
} from "@rotifer/engine/presentation";
import { useId, type ReactElement } from "react";
import { CallError } from "../connection/call.ts";
import { Field } from "../controls/field.tsx";
import { JsonField } from "../editor/json-field.tsx";
import { formatJson, parseField } from "../editor/json-text.ts";

/** An expectation as it is being typed. Changing its kind loses no text. */
export interface ExpectationDraft {
  kind: ExpectationKind;
  answer: string;
  schema: string;
  tolerance: string;
}

const KIND_LABELS: Record<ExpectationKind, string> = {
  exact: "Exact value",
  subset: "Subset",
  schema: "Schema",
  refusal: "Refusal",
};

const NOTES: Record<ExpectationKind, string> = {
  exact: "The answer must be this JSON. The order of keys does not matter.",
  subset: "The answer must have these fields, and may have others.",
  schema: "The answer must fit this JSON Schema.",
  refusal: "The gene must refuse this input.",
};

export const TOLERANCE_FORM = "write an amount such as 0.01, or a share: 2%";

export function draftOf(expectation: Expectation): ExpectationDraft {
  const kind = expectationKind(expectation) ?? "exact";
  return {
    kind,
    answer: formatJson(
      kind === "subset"
        ? expectation.expectedSubset
        : expectation.expectedOutput,
    ),
    schema: formatJson(expectation.expectedSchema),
    tolerance: describeTolerance(expectation).replace("± ", ""),
  };
}

export function isComplete({ kind, ...texts }: ExpectationDraft): boolean {
  if (kind === "refusal") return true;
  return (kind === "schema" ? texts.schema : texts.answer).trim() !== "";
}

/** Throws a failure that names the field which cannot be read. */
export function expectationOf(draft: ExpectationDraft): Expectation {
  const { kind, answer, schema } = draft;
  if (kind === "refusal") return { expectedRefusal: true };
  const key: string = EXPECTATION_KEYS[kind];
  if (kind === "schema") return { [key]: parseField("the schema", schema) };
  const tolerance = parseTolerance(draft.tolerance);
  if (!tolerance) {
    throw new CallError({
      kind: "invalid-input",
      message: `${draft.tolerance} is not a tolerance`,
      hint: TOLERANCE_FORM,
    });
  }
  return { [key]: parseField("the expected answer", answer), ...tolerance };
}

interface Props {
  value: ExpectationDraft;
  /** From `editor.schemas`, to complete the answer from. */
  outputSchema?: JsonObject;
  onChange(value: ExpectationDraft): void;
  /** In place of the note under an exact value. */
  hint?: string;
}

/** What a case expects. Start it with `draftOf`, and read it with `expectationOf`. */
export function ExpectationField({
  value,
  outputSchema,
  onChange,
  hint,
}: Props): ReactElement {
  const group = useId();
  const { kind, answer, schema, tolerance } = value;
  const hasAnswer = kind === "exact" || kind === "subset";
  return (
    <>
      <fieldset className="field">
        <legend>Expect</legend>
        <div className="expectation-kinds">
          {EXPECTATION_KINDS.map((one) => (
            <label key={one} className="choice">
              <input
                type="radio"
                name={group}
                checked={kind === one}
                onChange={() => onChange({ ...value, kind: one })}
              />
              {KIND_LABELS[one]}
            </label>
          ))}
        </div>
        {hasAnswer && (
          <JsonField
            label="Expected answer"
            value={answer}
            // A subset may leave out what is required.
            schema={kind === "exact" ? outputSchema : {}}
            onChange={(text) => onChange({ ...value, answer: text })}
          />
        )}
        {kind === "schema" && (
          <JsonField
            label="Expected schema"
            value={schema}
            onChange={(text) => onChange({ ...value, schema: text })}
          />
        )}
        <p className="small muted">
          {(kind === "exact" && hint) || NOTES[kind]}
        </p>
      </fieldset>
      {hasAnswer && (tolerance !== "" || /\d/.test(answer)) && (
        <Field
          label="Tolerance"
          value={tolerance}
          onChange={(text) => onChange({ ...value, tolerance: text })}
          hint="How far each number may be off, such as 0.01 or 2%. Optional."
          problem={parseTolerance(tolerance) ? undefined : TOLERANCE_FORM}
        />
      )}
    </>
  );
}
