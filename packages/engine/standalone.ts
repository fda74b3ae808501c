/**
 * The part of the engine that an exported server bundles. Nothing behind this
 * entry may need a compiler, a database or a native module.
 */
import type * as Checks from "./exporting/served/checks.ts";
import type * as Running from "./exporting/served/runner.ts";

export type { Check } from "./exporting/served/checks.ts";
export { loadEnvFile } from "./exporting/served/env-file.ts";
export type { ServedTool, ServerIndex } from "./exporting/served/format.ts";
export { readIndex } from "./exporting/served/index-file.ts";
export type { Runner } from "./exporting/served/runner.ts";
export { markStarted } from "./exporting/served/started.ts";
export { parseInput } from "./project/input-text.ts";
export { realPath } from "./project/paths.ts";
export {
  fail,
  failure,
  RotiferError,
  toFailure,
  type Failure,
} from "./runtime/failure.ts";
export type {
  ModelQuestion,
  UserAnswer,
  UserQuestion,
} from "./runtime/graph/steps.ts";
export {
  followPointer,
  isJsonObject,
  listOf,
  objectOf,
  type JsonObject,
} from "./runtime/json.ts";
export { isSameSecret } from "./runtime/same-secret.ts";

/** The sandbox and the executor, which a server can list its tools without. */
export function loadRunner(): Promise<typeof Running> {
  return import("./exporting/served/runner.ts");
}

export function loadChecks(): Promise<typeof Checks> {
  return import("./exporting/served/checks.ts");
}
