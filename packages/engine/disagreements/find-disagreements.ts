import { setMaxListeners } from "node:events";
import { countOf } from "../presentation/amounts.ts";
import type { Workspace } from "../project/workspace.ts";
import { cancelled, RotiferError, toFailure } from "../runtime/failure.ts";
import { Gate } from "./gate.ts";
import { findCommonGround, lineUp } from "./line-up.ts";
import { Panel } from "./panel.ts";
import type { SearchReport } from "./report.ts";
import { Search } from "./search.ts";

export const DEFAULT_SECONDS = 6;
export const DEFAULT_INPUTS = 5000;
export const MOST_SECONDS = 600;
export const MOST_INPUTS = 1e6;

const PROGRESS_INTERVAL_MS = 100;
/** With fewer inputs answered than this share, agreement says little. */
const FEW_ANSWERS = 0.02;

export interface SearchRequest {
  domain: string;
  seed: number;
  seconds?: number;
  inputs?: number;
  limit: number;
}

/** Why a search may have found less than there is. */
function caveatsOf(
  { inputs, answered, stoppedBy }: SearchReport,
  gate: Gate,
): string[] {
  return [
    gate.hasSlowPattern &&
      "A pattern in inputSchema backtracks without end, so only short text was tried.",
    inputs === 0 &&
      (stoppedBy === "exhausted"
        ? "Every input that could be made is a shared case already."
        : "The search ended before the rivals had answered any input."),
    answered < FEW_ANSWERS * inputs &&
      "The rivals refused or crashed on nearly every input. Add a case, or examples in inputSchema, for the search to vary.",
  ].filter((note) => typeof note === "string");
}

/** When cancelled, gives what it has found so far. */
export async function findDisagreements(
  workspace: Workspace,
  request: SearchRequest,
  onFindings: (report: SearchReport) => void,
): Promise<SearchReport> {
  const { domain, seed, limit } = request;
  // One bound that is given lifts the other.
  const seconds =
    request.seconds ?? (request.inputs ? MOST_SECONDS : DEFAULT_SECONDS);
  const inputs =
    request.inputs ?? (request.seconds ? MOST_INPUTS : DEFAULT_INPUTS);
  const compiled = await lineUp(workspace, domain);

  const startedAt = performance.now();
  const ending = new AbortController();
  const timer = setTimeout(() => ending.abort(), seconds * 1000);
  const signal = AbortSignal.any([
    ending.signal,
    ...(workspace.signal ? [workspace.signal] : []),
  ]);
  setMaxListeners(0, signal);
  const bounded = { ...workspace, signal };
  const gate = new Gate(bounded);
  let field = compiled;
  const searchOf = (): Search =>
    new Search(
      field,
      { gate, panel: new Panel(bounded, field.rivals, field.conditions) },
      { seed, inputs },
    );
  let search = searchOf();
  const report = (stoppedBy: SearchReport["stoppedBy"]): SearchReport => ({
    ...search.report(limit),
    domain,
    rivals: field.rivals.map(({ gene }) => gene.name),
    leftOut: field.leftOut,
    seed,
    notes: [...field.notes],
    stoppedBy,
    durationMs: performance.now() - startedAt,
  });

  let stoppedBy: SearchReport["stoppedBy"];
  try {
    field = await findCommonGround(compiled, gate);
    search = searchOf();
    let revision = -1;
    let shownAt = -Infinity;
    const steps = search.steps();
    while (!(await steps.next()).done) {
      if (signal.aborted) throw new RotiferError(cancelled());
      const now = performance.now();
      if (now - shownAt < PROGRESS_INTERVAL_MS && revision > 0) continue;
      shownAt = now;
      if (revision !== search.revision) onFindings(report(null));
      revision = search.revision;
      const share = Math.max(
        (now - startedAt) / seconds / 1000,
        search.inputs / inputs,
      );
      workspace.onProgress({
        label: `Comparing on ${countOf(search.inputs, "input")}`,
        done: Math.min(Math.round(share * 100), 100),
        total: 100,
      });
    }
    stoppedBy = search.inputs < inputs ? "exhausted" : "inputs";
  } catch (thrown) {
    if (!signal.aborted || toFailure(thrown).reason !== "cancelled")
      throw thrown;
    stoppedBy = workspace.signal?.aborted ? "cancelled" : "time";
  } finally {
    clearTimeout(timer);
    ending.abort();
  }

  const unfinished = search.finish();
  const result = report(stoppedBy);
  result.notes.push(...unfinished, ...caveatsOf(result, gate));
  return result;
}
