/** Pure functions that the window may import. Nothing here touches Node. */
export * from "./access.ts";
export * from "./agent-graphs.ts";
export * from "./amounts.ts";
export * from "./cell-values.ts";
export * from "./expectations.ts";
export * from "./callers.ts";
export * from "./host-calls.ts";
export * from "./export-formats.ts";
export * from "./json-lists.ts";
export * from "./large-numbers.ts";
export * from "./names.ts";
export * from "./preview.ts";
export * from "./round-changes.ts";
export * from "./standing.ts";
export * from "./suite-text.ts";
export * from "./tool-caps.ts";
export * from "./trust.ts";
