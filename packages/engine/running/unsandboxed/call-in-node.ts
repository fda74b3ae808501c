/** One call of a gene as plain Node, with its input and output checked in the pool. */
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { valuesFor } from "../../permissions/secrets.ts";
import { declarationOf } from "../../project/declared-access.ts";
import { schemaOf, type Gene } from "../../project/genes.ts";
import type { Workspace } from "../../project/workspace.ts";
import { toFailure, type Failure } from "../../runtime/failure.ts";
import { BUNDLE_FILE } from "../../runtime/guest/contract.ts";
import { MIB, type Limits } from "../../runtime/limits.ts";
import { shortened } from "../../runtime/sandbox/call-io.ts";
import { locateStack } from "../../runtime/sandbox/source-positions.ts";
import {
  describeReport,
  readOutput,
  unfitInput,
  unfitOutput,
} from "../../runtime/sandbox/verdicts.ts";
import { supervise, type ChildOutcome, type Ending } from "./supervise.ts";
import { makeScratchFolder } from "../../project/temporary.ts";

interface NodeCall {
  gene: Gene;
  bundle: { code: string; sourceMap: string };
  input: unknown;
  limits: Limits;
  validate: boolean;
}

interface Verdict {
  /** JSON text. */
  output?: string;
  error?: Failure;
}

const UNFIT = { inputSchema: unfitInput, outputSchema: unfitOutput };

async function check(
  { pool, signal }: Workspace,
  { gene, validate }: NodeCall,
  name: keyof typeof UNFIT,
  json: string,
): Promise<Failure | undefined> {
  if (!validate) return undefined;
  const schema = schemaOf(gene, name);
  try {
    const job = { type: "check" as const, schema, values: [json] };
    const [problem] = await pool.submit(job, { signal });
    return problem ? UNFIT[name](schema, problem) : undefined;
  } catch (error) {
    return toFailure(error);
  }
}

async function runChild(
  workspace: Workspace,
  { gene, bundle, input, limits }: NodeCall,
): Promise<ChildOutcome> {
  const { project, user, signal } = workspace;
  const { access } = declarationOf(workspace, gene);
  const folder = makeScratchFolder();
  try {
    writeFileSync(join(folder, "package.json"), '{"type":"module"}');
    writeFileSync(join(folder, BUNDLE_FILE), bundle.code);
    const task = {
      parentPid: process.pid,
      bundleUrl: pathToFileURL(join(folder, BUNDLE_FILE)).href,
      input,
      credentials: access.credentials,
      mostOutputBytes: limits.outputMiB * MIB,
    };
    const env = {
      ...process.env,
      ...Object.fromEntries(valuesFor(user, access)),
    };
    return await supervise(task, { cwd: project.root, env, limits, signal });
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

async function judge(
  workspace: Workspace,
  call: NodeCall,
  ending: Ending,
): Promise<Verdict> {
  if ("error" in ending) return ending;
  if ("report" in ending) {
    const { report } = ending;
    const place = locateStack(report.stack, call.bundle.sourceMap);
    return { error: { ...describeReport(shortened(report)), ...place } };
  }
  const { output } = ending;
  const read = readOutput(output, call.limits);
  if ("error" in read) return read;
  return {
    output,
    error: await check(workspace, call, "outputSchema", output),
  };
}

export async function callInNode(
  workspace: Workspace,
  call: NodeCall,
): Promise<Verdict & Omit<ChildOutcome, "ending"> & { durationMs: number }> {
  const json = JSON.stringify(call.input);
  const error = await check(workspace, call, "inputSchema", json);
  if (error) return { error, log: "", requests: 0, sent: 0, durationMs: 0 };
  const started = performance.now();
  const { ending, ...seen } = await runChild(workspace, call);
  const durationMs = performance.now() - started;
  return { ...seen, durationMs, ...(await judge(workspace, call, ending)) };
}
