import type { ReactElement } from "react";
import { SelectField } from "../../controls/select.tsx";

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
