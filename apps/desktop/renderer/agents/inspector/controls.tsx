/** The plain parts of the inspector. */
import { isJsonObject } from "@rotifer/engine/presentation";
import { useId, useState, type ReactElement, type ReactNode } from "react";
import { CallError } from "../../connection/call.ts";
import { FormDialog } from "../../controls/dialog.tsx";
import { SelectField } from "../../controls/select.tsx";
import { JsonField } from "../../editor/json-field.tsx";
import { formatJson, parseField } from "../../editor/json-text.ts";

export function Section({
  title,
  aside,
  children,
}: {
  title: string;
  aside?: ReactNode;
  children: ReactNode;
}): ReactElement {
  return (
    <div className="section">
      <div className="row section-head">
        <h2 className="heading clip">{title}</h2>
        {aside && <span className="trailing small">{aside}</span>}
      </div>
      {children}
    </div>
  );
}

interface ChoiceProps<Value> {
  label: string;
  value: Value | undefined;
  options: readonly Value[];
  titleOf?(option: Value): string;
  onChange(value: Value): void;
}

export function Choice<Value extends string>({
  label,
  value,
  options,
  titleOf = String,
  onChange,
}: ChoiceProps<Value>): ReactElement {
  // What the file names is shown even if the project lacks it.
  const all =
    value === undefined || options.includes(value)
      ? options
      : [value, ...options];
  return (
    <SelectField<Value | undefined>
      label={label}
      value={value}
      choices={[
        ...(value === undefined ? [[undefined, "Choose…"] as const] : []),
        ...all.map((option) => [option, titleOf(option)] as const),
      ]}
      onChange={(chosen) => chosen !== undefined && onChange(chosen)}
    />
  );
}

interface CountProps {
  label: string;
  value: number | undefined;
  most: number;
  onChange(value: number | undefined): void;
}

/** Only a whole number within its limits gets into the graph. Left blank, it has its default. */
export function CountField({
  label,
  value,
  most,
  onChange,
}: CountProps): ReactElement {
  const id = useId();
  const [refused, setRefused] = useState<string>();
  const read = (text: string): void => {
    const count = text.trim() === "" ? undefined : Number(text);
    const fits =
      count === undefined ||
      (Number.isInteger(count) && count >= 1 && count <= most);
    setRefused(fits ? undefined : text);
    if (fits) onChange(count);
  };
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <input
        id={id}
        className="input"
        inputMode="numeric"
        autoComplete="off"
        placeholder="The default"
        aria-invalid={refused !== undefined}
        value={refused ?? value ?? ""}
        onChange={({ target }) => read(target.value)}
        onBlur={() => setRefused(undefined)}
      />
      {refused !== undefined && (
        <p className="small bad" role="alert">
          It must be a whole number from 1 to {most.toLocaleString("en-US")}
        </p>
      )}
    </div>
  );
}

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
