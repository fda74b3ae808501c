/** The reference of a run's limits, from the values that the engine enforces. */
import {
  DEFAULT_CEILINGS,
  LIMIT_NAMES,
  LimitFields,
} from "../../packages/engine/project/limit-settings.ts";
import {
  DEFAULT_LIMITS,
  type Limits,
} from "../../packages/engine/runtime/limits.ts";
import { code, table } from "./markdown.ts";

const MEANINGS: Record<keyof Limits, string> = {
  fuel: "WebAssembly operators run; `--fuel`",
  memoryMiB: "The gene's memory; `--memory`",
  timeoutMs: "Wall time; `--timeout`",
  inputMiB: "The input, as JSON",
  outputMiB: "The output, as JSON",
  logMiB: "What the gene logs",
  jsonDepth: "Levels of nesting in the input and the output",
  httpAttempts: "Requests, with their redirects and retries",
};

function amount(value: number | null): string {
  return value === null || value >= Number.MAX_SAFE_INTEGER
    ? ""
    : value.toLocaleString("en-US");
}

export function limitsPage(): string[] {
  return [
    "# The limits of a run",
    'A project sets limits in `rotifer.json`, as in `"limits": { "memoryMiB": 1024 }`. It may lower them freely, and raise them up to your ceilings, so a cloned project cannot take your whole machine.',
    'Set a ceiling in `~/.rotifer/workbench.json`, as in `{ "ceilings": { "memoryMiB": 4096 } }`. One below a default lowers that too. The flags of `rotifer run` hold for that run, and may pass a ceiling.',
    table(
      ["Key", "Bounds", "Default", "Ceiling", "Most"],
      LIMIT_NAMES.map((name) => [
        code(name),
        MEANINGS[name],
        amount(DEFAULT_LIMITS[name]),
        amount(DEFAULT_CEILINGS[name]),
        amount(LimitFields[name].maxValue),
      ]),
    ),
    "Two limits are fixed: 64 MiB for any file or artifact, and 2 s to check a value against a schema. [Cases](suites.md#the-file), [agents](agent-graphs.md#limits), [requests](access.md#declaring) and [the history](activity.md#what-is-kept) have bounds of their own.",
  ];
}
