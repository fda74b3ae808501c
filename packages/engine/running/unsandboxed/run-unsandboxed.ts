/** `--no-sandbox`: one run as plain Node. Nothing of it is replayed, recorded or ranked. */
import { findEntry } from "../../compiler/compile-source.ts";
import { redactorOf } from "../../permissions/live-access.ts";
import { loadGene, type Gene } from "../../project/genes.ts";
import { isInstalled } from "../../project/installed.ts";
import type { Workspace } from "../../project/workspace.ts";
import { fail } from "../../runtime/failure.ts";
import { encodeInput, linesOfLog } from "../../runtime/sandbox/call-gene.ts";
import { sha256 } from "../../runtime/sha256.ts";
import { remember } from "../remember.ts";
import { limitsFor, type RunRequest, type RunResult } from "../run-gene.ts";
import { bundleForNode } from "./bundle-for-node.ts";
import { callInNode } from "./call-in-node.ts";

type Request = Pick<RunRequest, "gene" | "input" | "limits" | "validate"> & {
  trustUnsigned: boolean;
};

export function trustedEntry(
  root: string,
  gene: Gene,
  isTrusted: boolean,
): string {
  if (!isTrusted && isInstalled(root, gene)) {
    fail(
      "untrusted",
      `${gene.name} was installed from elsewhere, and outside the sandbox it would have all your rights`,
      {
        hint: `run it in the sandbox; or read ${gene.dir}, then add --trust-unsigned`,
      },
    );
  }
  return (
    findEntry(root, gene) ??
    fail(
      "no-source",
      `${gene.dir} has no index.ts or index.js for Node to run`,
      {
        hint: "a WebAssembly module runs only in the sandbox",
      },
    )
  );
}

export async function runUnsandboxed(
  workspace: Workspace,
  request: Request,
): Promise<RunResult> {
  const { project, pool } = workspace;
  const { input, validate, trustUnsigned } = request;
  const gene = loadGene(project, request.gene);
  const entry = trustedEntry(project.root, gene, trustUnsigned);
  const limits = limitsFor(workspace, request.limits);
  encodeInput(input, limits);

  if (validate) pool.warm();
  const compileStarted = performance.now();
  const bundle = await bundleForNode(project.root, entry);
  const compileMs = performance.now() - compileStarted;
  const redactor = redactorOf(workspace, gene);
  const startedAt = Date.now();
  const call = { gene, bundle, input, limits, validate };
  const { output, error, log, ...measured } = await callInNode(workspace, call);

  const result = {
    ...(error
      ? ({ ok: false, error: redactor.failure(error) } as const)
      : ({ ok: true } as const)),
    output: output && (JSON.parse(output) as unknown),
    ...measured,
    fuel: null,
    memoryBytes: null,
    logs: linesOfLog(redactor.text(log)),
    // What it reached cannot be known, so it is never called local.
    source: "live" as const,
    capturedAt: new Date(startedAt).toISOString(),
  };
  const runId = remember(workspace, redactor, result, {
    geneName: gene.name,
    startedAt,
    sandboxed: false,
    input,
    calls: [],
    artifactHash: sha256(bundle.code),
    seed: "",
    clock: startedAt,
  });
  const notice = `${gene.name} was run outside the sandbox, as plain Node with all your rights: no grant applied, and no fuel or memory was measured`;
  return { ...result, runId, compileMs, limits, notice };
}
