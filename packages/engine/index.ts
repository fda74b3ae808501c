export type { OpenQuestion } from "./agents/open-questions.ts";
export type {
  AgentCheck,
  AgentProblem,
  AgentRun,
  NodeReport,
} from "./agents/reports.ts";
export type { Checked, DomainCheck } from "./arena/check.ts";
export type { DomainSummary, Standings } from "./arena/domains.ts";
export type { Grid } from "./arena/grid.ts";
export {
  Judge,
  meterVersion,
  readJudgedSuite,
  type JudgedSuite,
  type Judgement,
} from "./arena/judge.ts";
export type { Ranking } from "./arena/ranking.ts";
export type { Place, Round, RoundChange } from "./arena/round-schema.ts";
export { HEARTBEAT_MS, type ConnectedClient } from "./assistants/clients.ts";
export type { OfferKind } from "./assistants/offer-list.ts";
export type { OfferedTool } from "./assistants/offers.ts";
export type { Signature } from "./assistants/signatures.ts";
export { contentHash } from "./compiler/rotifer-hashes.ts";
export { CLIENT_IDS, SCOPES } from "./connect/clients.ts";
export { APP_RELAY } from "./connect/relay-scripts.ts";
export type { McpLauncher } from "./connect/server-entry.ts";
export type { Disagreement, SearchReport } from "./disagreements/report.ts";
export type { ExportReport, Reach } from "./exporting/report.ts";
export {
  catalogue,
  type InputOf,
  type OperationName,
  type OutputOf,
} from "./operations/catalogue.ts";
export { parseInput } from "./project/input-text.ts";
export type { OperationEvent } from "./operations/operation.ts";
export { Workbench, type CallOptions } from "./operations/workbench.ts";
export type { Check } from "./project/check.ts";
export type { Problem } from "./project/genes.ts";
export { describeIssue } from "./project/json-files.ts";
export { checkWritable, realPath } from "./project/paths.ts";
export { hasDotSegment, pathWithin } from "./runtime/path-steps.ts";
export { findProject, isProject } from "./project/project.ts";
export { writeAtomically } from "./project/atomic-write.ts";
export { decodeText, readBytes } from "./project/text-files.ts";
export { currentUser, type User } from "./project/user.ts";
export { isInTheClear, normaliseEndpoint } from "./registry/address.ts";
export { isLoopback } from "./runtime/routing.ts";
export { exchangeOverNetwork } from "./registry/transport.ts";
export type { EmbeddedRegistry } from "./registry/embedded.ts";
export type { Progress } from "./project/workspace.ts";
export {
  codeOf,
  fail,
  failure,
  messageOf,
  RotiferError,
  systemFailure,
  toFailure,
  type Failure,
  type SourceLocation,
} from "./runtime/failure.ts";
export type {
  AgentGraph,
  AgentNode,
  Callee,
  MergeStrategy,
  NodeKind,
  Port,
  Wire,
} from "./runtime/graph/model.ts";
export type {
  Askers,
  Step,
  UserAnswer,
  UserQuestion,
} from "./runtime/graph/steps.ts";
export { hasDisplay } from "./browser/display.js";
export { openBrowser } from "./browser/open-browser.ts";
export { SKILL_FOLDERS } from "./importing/scan.ts";
export { isJsonObject, type JsonObject } from "./runtime/json.ts";
export type { FlameBar } from "./runtime/profile/profile.ts";
export { readAtMost } from "./runtime/read-at-most.ts";
export { isSameSecret } from "./runtime/same-secret.ts";
export { sha256 } from "./runtime/sha256.ts";
export type { Finding } from "./safety/report.ts";
export type { ActivityFilter, ActivityRow } from "./store/history-search.ts";
export type { RunSummary } from "./store/runs.ts";
export { BUSY_TIMEOUT_MS, sqlite, useWriteAheadLog } from "./store/sqlite.ts";
export {
  findLogDamage,
  identityOf,
  isDamage,
  setAside,
} from "./store/damage.ts";
export type { Difference } from "./testing/difference.ts";
export type { CaseDetail } from "./testing/explain-case.ts";
export { efficiency } from "./testing/fitness.ts";
export type { ImportPlan } from "./testing/importing/import-cases.ts";
export { checkImportBytes } from "./testing/importing/limits.ts";
export type { Marks } from "./testing/measure.ts";
export type { Outcome } from "./testing/run-case.ts";
export type { Conflict, Settlements } from "./testing/suite-conflicts.ts";
export type { Shape, SuiteShapes } from "./testing/suite-shapes.ts";
export type { TestReport, TestResult } from "./testing/test-gene.ts";
export { isApiFile } from "./openapi/load-apis.ts";
export { WorkflowError } from "./workflows/findings.ts";
