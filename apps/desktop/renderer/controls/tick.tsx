import type { ReactElement } from "react";

export function Tick({
  label,
  value,
  onChange,
}: {
  label: string;
  value: boolean;
  onChange(value: boolean): void;
}): ReactElement {
  return (
    <label className="choice wrap">
      <input
        type="checkbox"
        checked={value}
        onChange={({ target }) => onChange(target.checked)}
      />
      {label}
    </label>
  );
}
