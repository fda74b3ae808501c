import { useId, type ComponentProps, type ReactElement } from "react";

interface Props extends Pick<
  ComponentProps<"input">,
  "inputMode" | "placeholder" | "onBlur"
> {
  label: string;
  value: string;
  onChange(value: string): void;
  hint?: string;
  /** What is wrong with the value. It takes the place of the hint. */
  problem?: string;
  suggestions?: readonly string[];
}

export function Field({
  label,
  value,
  onChange,
  hint,
  problem,
  suggestions,
  ...rest
}: Props): ReactElement {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <input
        id={id}
        className="input"
        autoComplete="off"
        spellCheck={false}
        list={suggestions && `${id}-suggestions`}
        aria-invalid={problem !== undefined}
        aria-describedby={`${id}-note`}
        value={value}
        onChange={(event) => onChange(event.target.value)}
        {...rest}
      />
      {suggestions && (
        <datalist id={`${id}-suggestions`}>
          {suggestions.map((suggestion) => (
            <option key={suggestion} value={suggestion} />
          ))}
        </datalist>
      )}
      <p
        id={`${id}-note`}
        className={problem ? "small bad" : "small muted"}
        aria-live="polite"
      >
        {problem ?? hint}
      </p>
    </div>
  );
}
