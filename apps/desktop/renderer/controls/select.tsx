import type { ComponentProps, ReactElement } from "react";

export type Choices<Value> = readonly (readonly [Value, title: string])[];

type Plain = string | number | boolean | null | undefined;

interface Props<Value> extends Omit<
  ComponentProps<"select">,
  "value" | "onChange"
> {
  label: string;
  value: Value;
  choices: Choices<Value>;
  onChange(value: NoInfer<Value>): void;
}

export function Select<Value extends Plain>({
  label,
  value,
  choices,
  className = "",
  onChange,
  ...rest
}: Props<Value>): ReactElement {
  return (
    <select
      className={`input ${className}`}
      aria-label={label}
      value={String(value)}
      onChange={({ target }) => {
        const chosen = choices[target.selectedIndex];
        if (chosen) onChange(chosen[0]);
      }}
      {...rest}
    >
      {choices.map(([choice, title]) => (
        <option key={String(choice)} value={String(choice)}>
          {title}
        </option>
      ))}
    </select>
  );
}

/** With its label above it. */
export function SelectField<Value extends Plain>(
  props: Props<Value>,
): ReactElement {
  return (
    <label className="field">
      <span>{props.label}</span>
      <Select {...props} />
    </label>
  );
}
