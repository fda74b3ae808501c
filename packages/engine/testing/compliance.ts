/** C1 to C6 of Rotifer's `test --compliance`. */
import { phenotypeAsWritten } from "../compiler/gene-id.ts";
import { formatFuel, formatScore } from "../presentation/amounts.ts";
import type { Check, Finding } from "../project/check.ts";
import { declarationOf } from "../project/declared-access.ts";
import type { Gene } from "../project/genes.ts";
import type { Workspace } from "../project/workspace.ts";
import { pathWithin } from "../runtime/path-steps.ts";
import type { CallResult } from "../runtime/sandbox/call-gene.ts";
import type { TestReport } from "./test-gene.ts";

interface Evidence {
  report: TestReport;
  /** On one legal input, if there is any. */
  run: CallResult | undefined;
  verdict: string;
}

function passed(message?: string): Finding {
  return { status: "passed", message };
}

function failed(message: string, hint: string): Finding {
  return { status: "failed", message, hint };
}

const NO_RUN = failed(
  "there is no legal input to run it on",
  "add a case with one",
);

function ranInSandbox({ run }: Evidence): Finding {
  if (!run) return NO_RUN;
  if (run.ok || ["refused", "invalid-output"].includes(run.error.kind))
    return passed();
  return failed(run.error.message, run.error.hint);
}

function wasMetered({ run, report }: Evidence): Finding {
  if (!run) return NO_RUN;
  const isDry = !run.ok && run.error.kind === "out-of-fuel";
  if (isDry || report.results.some(({ outcome }) => outcome === "out-of-fuel"))
    return failed(
      "it ran out of fuel",
      'make it leaner, or raise "config.fuel" in the suite',
    );
  return run.fuel > 0
    ? passed(`${formatFuel(run.fuel)} fuel`)
    : failed("no fuel was measured", "see why the run stopped");
}

/** Limits above the user's ceilings, which the gate also covers, do not load at all. */
function passesGate(
  workspace: Workspace,
  gene: Gene,
  { report }: Evidence,
): Finding {
  const outside = declarationOf(workspace, gene).access.folders.find(
    (folder) => pathWithin(workspace.project.root, folder) === undefined,
  );
  if (outside !== undefined)
    return failed(
      `it asks to read ${outside}, outside the project`,
      "keep fileSystem.read to the project's folders",
    );
  const denied = report.results.find(
    ({ outcome }) => outcome === "permission-denied",
  );
  return denied
    ? failed(
        denied.message ?? "it was denied access",
        "declare that in phenotype.json, or do without it",
      )
    : passed();
}

/** Without the other four, a phenotype does not load. */
function isComplete(gene: Gene): Finding {
  return "fidelity" in phenotypeAsWritten(gene)
    ? passed()
    : failed(
        "fidelity is missing",
        'add "fidelity" to phenotype.json: Wrapped, Hybrid or Native',
      );
}

function hasMetrics({ report: { fitness } }: Evidence): Finding {
  return fitness === null
    ? failed(
        "it has no F(g): it was stopped, or lacks cases or a recording",
        "mend or record the cases that did not finish",
      )
    : passed(`F(g) ${formatScore(fitness)}`);
}

function isVerified({ verdict }: Evidence): Finding {
  return verdict === "PASS"
    ? passed()
    : failed(
        verdict,
        "build the module without SIMD, with at most 16 MiB of memory at first and a maximum of 64 MiB",
      );
}

export function checkCompliance(
  workspace: Workspace,
  gene: Gene,
  evidence: Evidence,
): Check[] {
  return [
    { id: "C1", name: "C1 Runs in the sandbox", ...ranInSandbox(evidence) },
    { id: "C2", name: "C2 Fuel is metered", ...wasMetered(evidence) },
    { id: "C3", name: "C3 L0 gate", ...passesGate(workspace, gene, evidence) },
    { id: "C4", name: "C4 Whole phenotype", ...isComplete(gene) },
    { id: "C5", name: "C5 Metrics", ...hasMetrics(evidence) },
    { id: "C6", name: "C6 Verifier says PASS", ...isVerified(evidence) },
  ];
}
