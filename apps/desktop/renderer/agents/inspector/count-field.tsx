import { useId, useState, type ReactElement } from "react";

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
