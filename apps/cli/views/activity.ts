import type { ActivityRow, OutputOf, Step } from "@rotifer/engine";
import {
  describeCaller,
  describeHostCall,
  describeProvenance,
  formatDuration,
  formatFuel,
} from "@rotifer/engine/presentation";
import type { Column } from "../terminal/table.ts";
import { dim, green, linesOf, red, type Text } from "../terminal/text.ts";
import { describeLogs } from "./logs.ts";

type Version = OutputOf<"activity.version">["version"];

const STATES = {
  current: "unchanged since",
  changed: "changed since",
  gone: "no longer in the project",
};

/** In the local time zone. Swedish writes dates as ISO does. */
function timeOf({ startedAt }: ActivityRow): string {
  return new Date(startedAt).toLocaleString("sv");
}

function outcomeOf({ outcome }: ActivityRow): Text {
  return outcome === "ok" ? green(outcome) : red(outcome);
}

function titleOf({ kind, name }: ActivityRow): string {
  return kind === "agent" ? `${name} (agent)`.trim() : name;
}

export const RUN_COLUMNS: Column<ActivityRow>[] = [
  { title: "Run", cell: ({ runId }) => dim(runId) },
  { title: "Of", whenNarrow: "cut last", cell: titleOf },
  { title: "Outcome", cell: outcomeOf },
  { title: "Caller", whenNarrow: "cut", cell: describeCaller },
  { title: "Input", whenNarrow: "cut", cell: (run) => run.inputPreview },
  { title: "Time", whenNarrow: "drop", cell: timeOf },
];

function describeVersion(version: Version): string {
  if (!version) return "not kept";
  const { number, artifactHash, state } = version;
  return [number, artifactHash?.slice(0, 12), STATES[state]]
    .filter(Boolean)
    .join(", ");
}

function describeStep({ within, node, status, gene, runId }: Step): string {
  const served = runId ? `, by ${gene}, run ${runId}` : "";
  return `${[...within, node].join("/")}: ${status}${served}`;
}

export function describeRun(
  run: OutputOf<"activity.get">,
  version: Version,
): Text[] {
  const { fuel, error, stepOf } = run;
  const field = (label: string, lines: readonly Text[]): Text[] =>
    lines.map((line, place) => [dim((place ? "" : label).padEnd(9)), line]);
  const json = (value: unknown): string[] =>
    value === undefined ? [] : linesOf(JSON.stringify(value, null, 2));
  const spent =
    fuel === null || !run.sandboxed ? "no sandbox" : `${formatFuel(fuel)} fuel`;
  return [
    ...field("run", [[titleOf(run), ", ", outcomeOf(run)]]),
    ...field("caller", [`${describeCaller(run)}, ${timeOf(run)}`]),
    ...field(
      "step of",
      stepOf ? [`${stepOf.agentName}, run ${stepOf.runId}`] : [],
    ),
    ...field("version", [describeVersion(version)]),
    ...field("cost", [
      `${spent}, ${formatDuration(run.durationMs)}, ${describeProvenance(run)}`,
    ]),
    ...field("input", json(run.input)),
    ...field("output", json(run.output)),
    ...field("error", error ? linesOf(error.message) : []),
    ...field("steps", run.steps.map(describeStep)),
    ...field(
      "calls",
      run.calls
        .map(describeHostCall)
        .map(({ request, answer }) => `${request}: ${answer}`),
    ),
    ...describeLogs(run.logs),
  ];
}
