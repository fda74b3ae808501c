import type { ComponentProps, ReactElement } from "react";

interface Props extends Omit<ComponentProps<"input">, "onChange"> {
  /** It is also the placeholder, unless there is one. */
  label: string;
  value: string;
  onChange(text: string): void;
}

export function SearchField({
  label,
  className = "",
  onChange,
  ...rest
}: Props): ReactElement {
  return (
    <input
      className={`input ${className}`}
      type="search"
      aria-label={label}
      placeholder={label}
      spellCheck={false}
      onChange={({ target }) => onChange(target.value)}
      {...rest}
    />
  );
}
