import { useState, type ReactElement } from "react";
import { Field } from "../../controls/field.tsx";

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
    <Field
      label={label}
      inputMode="numeric"
      placeholder="The default"
      value={refused ?? String(value ?? "")}
      problem={
        refused === undefined
          ? undefined
          : `It must be a whole number from 1 to ${most.toLocaleString("en-US")}`
      }
      onChange={read}
      onBlur={() => setRefused(undefined)}
    />
  );
}
