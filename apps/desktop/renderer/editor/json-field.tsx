import type { ReactElement } from "react";
import { onDemand } from "../controls/on-demand.tsx";
import type { JsonFieldProps } from "./json-editor.tsx";

const JsonEditor = onDemand(
  async () => (await import("./json-editor.tsx")).JsonEditor,
);

/** A small editor for one JSON value, which grows with its text. */
export function JsonField(props: JsonFieldProps): ReactElement {
  return (
    <div className="json-field">
      <JsonEditor {...props} />
    </div>
  );
}
