/** The few words on a node. */
import type {
  AgentNode,
  AgentProblem,
  MergeStrategy,
  NodeKind,
  NodeReport,
  Step,
} from "@rotifer/engine";
import {
  formatDuration,
  formatFuel,
  freeNodeId,
  NODE_TITLES,
} from "@rotifer/engine/presentation";
import { calleeName, calleeOf } from "../graph/pieces.ts";

export type Standing = Step["status"] | "idle" | "stale" | "error" | "warning";

/** Only plain values, so that a node is drawn again only when it looks different. */
export type Face = {
  kind: NodeKind;
  title: string;
  detail: string;
  standing: Standing;
  note: string;
  isPinned: boolean;
  /** A wire leaves its failure output. */
  isCaught: boolean;
};

export const STRATEGY_TITLES: Record<MergeStrategy, string> = {
  merge: "All, as one object",
  concat: "All, as an array",
  first: "The first that succeeds",
  fastest: "The fastest that succeeds",
};

const BRIEF_PROBLEMS: Record<AgentProblem["type"], string> = {
  unfinished: "unfinished",
  "bad-wire": "bad wire",
  cycle: "in a cycle",
  missing: "not found",
  broken: "broken",
  mismatch: "does not fit",
  unmapped: "needs a mapping",
  "bad-expression": "bad expression",
  "not-granted": "needs a grant",
  unreachable: "not wired",
};

function briefProblem({ type, field }: AgentProblem): string {
  const name = field?.match(/^map\.(.+)/)?.[1];
  if (name && type === "unmapped") return `needs ${name}`;
  return name && type === "mismatch"
    ? `${name} does not fit`
    : BRIEF_PROBLEMS[type];
}

export function worstOf(
  problems: readonly AgentProblem[] = [],
): AgentProblem | undefined {
  return problems.find(({ severity }) => severity === "error") ?? problems[0];
}

export function describeCost({
  durationMs,
  fuel,
}: Pick<Step, "durationMs" | "fuel">): string {
  const time = formatDuration(durationMs);
  return fuel > 0 ? `${time} · ${formatFuel(fuel)} fuel` : time;
}

export function describeStep(step: Step): string {
  if (step.status === "running")
    return step.kind === "ask-user" ? "waiting for you" : "running";
  if (step.status === "failed")
    return step.port === "failure" ? "failed, and was caught" : "failed";
  if (step.status !== "ok") return step.status;
  if (step.pinned && step.fuel === 0) return "pinned data";
  if (step.kind === "ask-user") return "answered";
  return step.kind === "cond" ? `took ${step.port}` : describeCost(step);
}

function detailOf(
  node: AgentNode,
  isNamedForIt: boolean,
  report?: NodeReport,
): string {
  const name = calleeName(calleeOf(node));
  const [best] = report?.genes ?? [];
  switch (node.kind) {
    case "gene":
    case "agent":
      if (!name)
        return `Choose ${node.kind === "gene" ? "a gene" : "an agent"}`;
      return isNamedForIt
        ? report?.description || NODE_TITLES[node.kind]
        : name;
    case "champion":
      return best ? `now ${best}` : (name ?? "Choose a domain");
    case "pool":
      return report?.genes.join(", ") || name || "Choose a domain";
    case "for-each":
      return name ? `each by ${name}` : "Choose what to run";
    case "merge":
      return STRATEGY_TITLES[node.strategy];
    case "transform":
      return node.expression ?? "";
    case "cond":
      return node.condition ?? "";
    case "ask-model":
      return node.prompt ?? "";
    case "ask-user":
      return node.message ?? "";
    default:
      return "";
  }
}

interface Known {
  report?: NodeReport;
  problem?: AgentProblem;
  step?: Step;
  isStale: boolean;
  isPast: boolean;
  isCaught: boolean;
}

function standingOf({
  problem,
  step,
  isStale,
  isPast,
}: Known): Pick<Face, "standing" | "note"> {
  if (problem && (problem.severity === "error" || !step || isStale || isPast))
    return { standing: problem.severity, note: briefProblem(problem) };
  if (!step) return { standing: "idle", note: "" };
  if (isPast)
    return {
      standing: "stale",
      note: `past run · ${step.status === "ok" ? "ok" : describeStep(step)}`,
    };
  return isStale
    ? { standing: "stale", note: "stale" }
    : { standing: step.status, note: describeStep(step) };
}

export function faceOf(node: AgentNode, known: Known): Face {
  const { id, kind, label, pinned } = node;
  const name =
    (kind !== "for-each" && calleeName(calleeOf(node))) || NODE_TITLES[kind];
  const isNamedForIt = freeNodeId(name, []).toLowerCase() === id;
  return {
    kind,
    title: label || (isNamedForIt ? name : id),
    detail: detailOf(node, isNamedForIt && !label, known.report),
    isPinned: pinned !== undefined,
    isCaught: known.isCaught,
    ...standingOf(known),
  };
}
