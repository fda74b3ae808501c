/** Compares the cost of work at its usual size and at ten times that. */
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { median } from "../timing.ts";
import type { Finding } from "./finding.ts";
import { SIZED_WORK, times } from "./sized-work.ts";
import type { Cost } from "./weigh.ts";

const FACTOR = 10;
/** Sorting, and the noise of a clock, need a little more. */
const MOST_RATIO = 12;
/** Less than this is within the noise of the collector, and counts as this. */
const LEAST = { ms: 20, MB: 20 };

const ROUNDS = 3;

function weighOnce(name: string, factor: number): Cost {
  const script = join(import.meta.dirname, "weigh.ts");
  const args = ["--import", "tsx", script, name, `${factor}`];
  // It is our own script's.
  return JSON.parse(execFileSync(process.execPath, args).toString()) as Cost;
}

/** The system's share of the time varies widely, so each amount is a median. */
function weigh(name: string, factor: number): Cost {
  const costs = times(ROUNDS, () => weighOnce(name, factor));
  const cpuMs = Object.keys(costs[0]?.cpuMs ?? {}).map(
    (operation): [string, number] => [
      operation,
      median(costs.map((cost) => cost.cpuMs[operation] ?? NaN)),
    ],
  );
  return {
    cpuMs: Object.fromEntries(cpuMs),
    megabytes: median(costs.map(({ megabytes }) => megabytes)),
  };
}

export function* growth(names = Object.keys(SIZED_WORK)): Generator<Finding> {
  for (const name of names) {
    const usual = SIZED_WORK[name]?.usual ?? NaN;
    const [small, large] = [weigh(name, 1), weigh(name, FACTOR)];
    const compare = (
      what: string,
      unit: "ms" | "MB",
      one: number,
      other = NaN,
    ): [number, string] => {
      const ratio = other / Math.max(one, LEAST[unit]);
      return [
        ratio,
        `${what} ${ratio.toFixed(1)}× (${Math.round(one)} to ${Math.round(other)} ${unit})`,
      ];
    };
    const rows = [
      ...Object.entries(small.cpuMs).map(([operation, ms]) =>
        compare(operation, "ms", ms, large.cpuMs[operation]),
      ),
      compare("memory", "MB", small.megabytes, large.megabytes),
    ];
    yield {
      name: `From ${usual} to ${usual * FACTOR} ${name}`,
      figures: rows.map(([, text]) => text).join(", "),
      misses: rows
        .filter(([ratio]) => !(ratio <= MOST_RATIO))
        .map(([, text]) => text),
    };
  }
}
