import { useEffect, useState, type ReactElement } from "react";
import { Comparison } from "../editor/compare-dialog.tsx";
import { formatJson } from "../editor/json-text.ts";
import { createModel } from "../editor/monaco.ts";

export function GraphComparison({
  edited,
  onDisk,
}: {
  edited: unknown;
  onDisk: unknown;
}): ReactElement {
  const [model] = useState(() => createModel(formatJson(edited), "json"));
  // After the comparison has let go of it.
  useEffect(() => () => void setTimeout(() => model.dispose()), [model]);
  return <Comparison model={model} diskText={formatJson(onDisk)} readOnly />;
}
