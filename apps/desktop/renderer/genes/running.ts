/** Trying a gene on an input. */
import type { CaseDetail, InputOf } from "@rotifer/engine";
import { failureOf, type ShownFailure } from "../connection/call.ts";
import { isUnder, unsavedPaths, type FileStates } from "../editor/documents.ts";
import { formatJson, parseField } from "../editor/json-text.ts";
import type { Provenance } from "../permissions/source-chip.tsx";
import { geneDir, showGene } from "../project/navigation.ts";
import type { ProjectInfo, Session } from "../project/session.ts";
import { patch } from "../state/store.ts";
import { runTask } from "../state/tasks.ts";

/** A run that has just ended, or one from the history. */
export interface ShownRun extends Provenance {
  runId: string;
  input: unknown;
  output?: unknown;
  logs: string[];
  sent: number;
  /** Both are null for a run outside the sandbox. */
  fuel: number | null;
  memoryBytes: number | null;
  durationMs: number;
  compileMs?: number | null;
  limits?: ProjectInfo["limits"];
  /** Only for a run from the history. */
  startedAt?: number;
  /** The output was checked against the schema. */
  isChecked?: boolean;
}

export interface Bench {
  /** Until the user types, the gene's sample input. */
  inputText?: string;
  running?: AbortController;
  run?: ShownRun;
  /** Of `run`, or without one, why it did not start. */
  failure?: ShownFailure;
  /** The versions of the files that were open at the time. None for a past run. */
  files?: FileStates;
  /** The files outside its folder that the gene imported then. */
  imported?: string[];
}

function updateBench({ benches }: Session, gene: string, changes: Bench): void {
  benches.set(
    new Map(benches.get()).set(gene, {
      ...benches.get().get(gene),
      ...changes,
    }),
  );
}

export function setInput(
  session: Session,
  gene: string,
  inputText: string,
): void {
  updateBench(session, gene, { inputText });
}

/** Whether a file of the gene was saved or edited after the run. Cases do not count. */
export function hasChangedSince(
  { files: then, imported = [] }: Bench,
  now: FileStates,
  dir: string,
): boolean {
  if (!then) return false;
  return [...then.keys(), ...now.keys()]
    .filter(
      (path) =>
        (isUnder(path, dir) || imported.includes(path)) &&
        path !== `${dir}/testsuite.json`,
    )
    .some((path) => {
      const file = now.get(path);
      const before = then.has(path)
        ? then.get(path)?.version
        : file?.document?.firstVersion;
      return file?.isDirty || file?.version !== before;
    });
}

/** Saving is what sets off the tests and the Arena. */
export async function saveFiles(session: Session, dir?: string): Promise<void> {
  if (unsavedPaths(session.documents.files.get(), dir).length === 0) return;
  session.ranking.markOutdated();
  try {
    await session.documents.save(dir);
  } finally {
    void session.refresh();
  }
}

/** The project's files outside the folder of the gene in view that it imports, however indirectly. */
export function importedFiles(session: Session, gene: string): string[] {
  const dir = geneDir(session, gene);
  const { graph } = session.documents.types.imports.get();
  const reached = new Set([...graph.keys()].filter((one) => isUnder(one, dir)));
  for (const path of reached)
    for (const imported of graph.get(path) ?? []) reached.add(imported);
  return [...reached].filter((path) => !isUnder(path, dir));
}

/** Saves all that the gene is made of. */
export async function saveGene(session: Session, gene: string): Promise<void> {
  const paths = [geneDir(session, gene), ...importedFiles(session, gene)];
  await Promise.all(paths.map((path) => saveFiles(session, path)));
}

async function inputOf(session: Session, gene: string): Promise<unknown> {
  const text = session.benches.get().get(gene)?.inputText;
  if (text !== undefined) return parseField("the input", text);
  return (await session.call("gene.inspect", { gene })).sampleInput ?? {};
}

/** Saves the gene's files and runs it. A run of it that is under way is cancelled. */
export async function runGene(
  session: Session,
  gene: string,
  options: Pick<InputOf<"gene.run">, "seed" | "validate" | "recorded"> = {},
): Promise<void> {
  const running = new AbortController();
  session.benches.get().get(gene)?.running?.abort();
  updateBench(session, gene, { running });
  showGene(session, gene);
  patch(session.view, { test: undefined });
  let files = session.documents.files.get();
  let ending: Bench;
  try {
    await saveGene(session, gene);
    files = session.documents.files.get();
    const input = await inputOf(session, gene);
    const result = await runTask(
      `Running ${gene}`,
      (call) => session.call("gene.run", { gene, input, ...options }, call),
      running.signal,
    );
    const isChecked = result.ok && options.validate !== false;
    ending = {
      run: { ...result, input, isChecked },
      failure: result.ok ? undefined : result.error,
    };
  } catch (thrown) {
    ending = { run: undefined, failure: failureOf(thrown) };
  }
  if (session.benches.get().get(gene)?.running !== running) return;
  updateBench(session, gene, {
    ...ending,
    files,
    imported: importedFiles(session, gene),
    running: undefined,
  });
  session.noteRun();
}

/** As the case ran: with its seed, on its recording, and even if the schemas reject it. */
export function replayCase(
  session: Session,
  gene: string,
  detail: CaseDetail,
): Promise<void> {
  setInput(session, gene, formatJson(detail.case.input));
  return runGene(session, gene, {
    seed: detail.seed,
    recorded: true,
    validate: false,
  });
}

export async function showPastRun(
  session: Session,
  gene: string,
  runId: string,
): Promise<void> {
  const run = await session.call("run.get", { runId });
  updateBench(session, gene, {
    run,
    failure: run.error,
    files: undefined,
    inputText: formatJson(run.input),
  });
  patch(session.view, { test: undefined });
}
