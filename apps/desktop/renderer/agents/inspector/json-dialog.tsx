import { isJsonObject } from "@rotifer/engine/presentation";
import { useState, type ReactElement } from "react";
import { CallError } from "../../connection/call.ts";
import { FormDialog } from "../../controls/dialog.tsx";
import { JsonField } from "../../editor/json-field.tsx";
import { formatJson, parseField } from "../../editor/json-text.ts";

interface JsonProps {
  title: string;
  description: string;
  value: unknown;
  isSchema?: boolean;
  onDone(value: unknown): void;
}

export function JsonDialog({
  value,
  isSchema,
  onDone,
  ...dialog
}: JsonProps): ReactElement {
  const [text, setText] = useState(formatJson(value));
  const submit = async (): Promise<void> => {
    const parsed = parseField("the text", text);
    if (isSchema && !isJsonObject(parsed)) {
      throw new CallError({
        message: "a JSON Schema is an object",
        hint: 'such as {"type": "object", "properties": {"name": {"type": "string"}}}',
      });
    }
    onDone(parsed);
  };
  return (
    <FormDialog {...dialog} action="Apply" onSubmit={submit}>
      <JsonField label={dialog.title} value={text} onChange={setText} />
    </FormDialog>
  );
}
