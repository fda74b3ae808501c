import {
  changeCases,
  expectationKind,
  findCaseFault,
  setTextAt,
  textAt,
  valueTextOf,
  withExpectation,
  withValues,
} from "@rotifer/engine/presentation";
import { useState, type ReactElement } from "react";
import {
  draftOf,
  ExpectationField,
  expectationOf,
  isComplete,
} from "../cases/expectation-field.tsx";
import { FormDialog } from "../controls/dialog.tsx";
import { Field } from "../controls/field.tsx";
import { JsonField } from "../editor/json-field.tsx";
import { formatJson, parseField } from "../editor/json-text.ts";
import { useSession } from "../project/session.ts";
import { useOperation } from "../project/use-operation.ts";
import { blankCase, indexOfHeld } from "./case-edits.ts";
import { refuse, rowOf } from "./cells.ts";
import type { Held, Sheet } from "./sheet.ts";

/** The whole of one case, or without `held`, of a new one. What is left alone is not written again. */
export function CaseDialog({
  sheet,
  held,
}: {
  sheet: Sheet;
  held?: Held;
}): ReactElement {
  const [first] = useState(() => {
    const { body, value } = held ? rowOf(held.body) : blankCase(sheet);
    const written = textAt(body, ["input"]) ?? "";
    const indent = /\n([ \t]*).*$/.exec(written)?.[1] ?? "";
    const input = written.replaceAll(`\n${indent}`, "\n").replaceAll("\r", "");
    return {
      body,
      value,
      indent,
      input,
      name: String(value.name ?? ""),
      draft: draftOf(value),
    };
  });
  const gene = useSession().view.get().gene ?? "";
  const schemas = useOperation("editor.schemas", { gene }).lastOutput;
  const [name, setName] = useState(first.name);
  const [input, setInput] = useState(first.input || formatJson({}));
  const [draft, setDraft] = useState(first.draft);

  const apply = async (): Promise<void> => {
    let body = first.body;
    if (name !== first.name)
      body = withValues(body, { name: name.trim() || undefined });
    if (input !== first.input) {
      parseField("the input", input);
      body = setTextAt(
        body,
        ["input"],
        valueTextOf(input)?.replaceAll("\n", `\n${first.indent}`),
      );
    }
    if (draft !== first.draft) {
      const expectation = isComplete(draft) ? expectationOf(draft) : {};
      const fault = findCaseFault(expectation, false);
      if (fault) refuse(`this case ${fault.problem}`, fault.hint);
      // A schema beside a value is not shown here, so it is not this dialog's to remove.
      const keepsSchema =
        draft.kind === expectationKind(first.value) && draft.kind !== "schema";
      body = withExpectation(body, {
        ...(keepsSchema && { expectedSchema: first.value.expectedSchema }),
        ...expectation,
      });
    }
    const index = held ? indexOfHeld(sheet, held) : sheet.read().rows.length;
    sheet.write(
      changeCases(
        sheet.suite,
        held ? { replaced: new Map([[index, body]]) } : { added: [body] },
      ),
    );
    sheet.selectCases(index);
  };
  return (
    <FormDialog
      title={held ? `Case ${held.index + 1}` : "New case"}
      description={`In ${sheet.document.path}`}
      size="roomy"
      action="Apply"
      onSubmit={apply}
    >
      <Field label="Name" value={name} onChange={setName} />
      <div className="field">
        <span>Input</span>
        <JsonField
          label="Input of the case"
          value={input}
          schema={schemas?.input}
          onChange={setInput}
        />
      </div>
      <ExpectationField
        value={draft}
        outputSchema={schemas?.output}
        onChange={setDraft}
      />
    </FormDialog>
  );
}
