/** Finds the functions and skills in a folder that could become genes. */
import { existsSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { z } from "zod";
import type { Declared, FileExports } from "../inference/jobs.ts";
import { askTypes } from "../inference/type-thread.ts";
import { realPath } from "../project/paths.ts";
import type { Progress } from "../project/workspace.ts";
import { expectedFailure, fail } from "../runtime/failure.ts";
import { pathWithin } from "../runtime/path-steps.ts";
import { readSkill, SKILL_FILE } from "../skills/skill-file.ts";
import { listUnignored } from "./source-tree.ts";

const SOURCE_FILE = /(?<!\.d|\.min)\.([cm]?[jt]sx?|rs)$/;
const EXTENSIONS = ["ts", "tsx", "mts", "cts", "js", "jsx", "mjs", "cjs"];
/** Few enough that a build which needs the same thread does not wait long. */
const BATCH = 200;
const BATCH_SECONDS = 15;

/** Where assistants keep a project's skills. */
export const SKILL_FOLDERS = [
  ".agents/skills",
  ".claude/skills",
  ".cursor/skills",
  ".github/skills",
];

export const Signature = z.object({
  parameters: z.array(z.string()).describe("Each as `name: type`."),
  returns: z.string().nullable().describe("Null if the source does not say."),
});

const FoundFunction = z.object({
  name: z.string().describe("The export: `default` for a default one."),
  localName: z.string().nullable().describe("A default export's own name."),
  file: z.string(),
  line: z.int(),
  language: z.enum(["typescript", "javascript", "rust"]),
  async: z.boolean(),
  ...Signature.shape,
  declaredIn: z
    .string()
    .nullable()
    .describe("For a re-export, the file that has the function."),
});
type FoundFunction = z.infer<typeof FoundFunction>;

const FoundSkill = z.object({
  name: z.string(),
  description: z.string(),
  file: z.string(),
});

export const Scan = z.object({
  folder: z.string().describe("A full path. Every `file` is relative to it."),
  functions: z.array(FoundFunction),
  skills: z.array(FoundSkill),
  filesScanned: z.int(),
  skipped: z.array(z.object({ file: z.string(), why: z.string() })),
});
export type Scan = z.infer<typeof Scan>;

export interface Watcher {
  signal: AbortSignal | undefined;
  onProgress(progress: Progress): void;
}

type Exported = Declared & { path: string };

function languageOf(path: string): FoundFunction["language"] {
  if (path.endsWith(".rs")) return "rust";
  return /tsx?$/.test(path) ? "typescript" : "javascript";
}

/** Follows re-exports, among the scanned files only. */
function exportResolver(
  files: Map<string, FileExports>,
): (path: string) => Map<string, Exported> {
  const resolved = new Map<string, Map<string, Exported>>();
  const targetOf = (path: string, from: string): string | undefined => {
    if (!from.startsWith(".")) return undefined;
    const target = resolve(dirname(path), from);
    const stems = [target.replace(/\.[cm]?jsx?$/, ""), join(target, "index")];
    return [
      target,
      ...stems.flatMap((stem) => EXTENSIONS.map((one) => `${stem}.${one}`)),
    ].find((candidate) => files.has(candidate));
  };
  return function exportsOf(path) {
    let found = resolved.get(path);
    if (found) return found;
    const { functions = [], reExports = [] } = files.get(path) ?? {};
    found = new Map(functions.map((one) => [one.name, { ...one, path }]));
    // Set before it is whole, which ends a cycle.
    resolved.set(path, found);
    for (const { name, from, original, line } of reExports) {
      const target = targetOf(path, from);
      if (!target) continue;
      const theirs = exportsOf(target);
      const named = theirs.get(original);
      if (named) found.set(name, { ...named, name, line });
      for (const [key, one] of name === "*" ? theirs : []) {
        if (key !== "default" && !found.has(key))
          found.set(key, { ...one, line });
      }
    }
    return found;
  };
}

function emptyScan(path: string): { scan: Scan; start: string } {
  if (!existsSync(path)) {
    fail("not-found", `there is no file or folder ${path}`, {
      hint: "check the path",
    });
  }
  const start = realPath(resolve(path));
  const folder = statSync(start).isDirectory() ? start : dirname(start);
  const scan = { functions: [], skills: [], filesScanned: 0, skipped: [] };
  return { start, scan: { folder, ...scan } };
}

function nameIn({ folder }: Scan, path: string): string {
  return pathWithin(folder, path) ?? path;
}

async function filesAt(
  scan: Scan,
  start: string,
  isWanted: (name: string) => boolean,
  signal: AbortSignal | undefined,
): Promise<string[]> {
  if (!statSync(start).isDirectory())
    return statSync(start).isFile() && isWanted(basename(start)) ? [start] : [];
  const { files, unreadable } = await listUnignored(start, isWanted, signal);
  for (const path of unreadable)
    scan.skipped.push({ file: nameIn(scan, path), why: "it cannot be read" });
  return files;
}

/** A file that the parser does not finish with is skipped, and the others are not. */
async function parseAll(
  paths: string[],
  signal: AbortSignal | undefined,
): Promise<(FileExports | string)[]> {
  try {
    return await askTypes("scan", { paths }, signal, BATCH_SECONDS);
  } catch (error) {
    if (expectedFailure(error).reason !== "bad-type") throw error;
    if (paths.length === 1) return ["it takes too long to parse"];
    const answers: (FileExports | string)[] = [];
    for (const path of paths) answers.push(...(await parseAll([path], signal)));
    return answers;
  }
}

export async function scanFunctions(
  path: string,
  watcher: Watcher,
): Promise<Scan> {
  const { signal } = watcher;
  const { scan, start } = emptyScan(path);
  const isSource = (name: string): boolean => SOURCE_FILE.test(name);
  const all = await filesAt(scan, start, isSource, signal);
  const files = new Map<string, FileExports>();
  for (let done = 0; done < all.length; done += BATCH) {
    watcher.onProgress({ label: "Scanning", done, total: all.length });
    const paths = all.slice(done, done + BATCH);
    const answers = await parseAll(paths, signal);
    paths.forEach((one, index) => {
      const answer = answers[index] ?? "";
      if (typeof answer !== "string") files.set(one, answer);
      else scan.skipped.push({ file: nameIn(scan, one), why: answer });
    });
  }

  const exportsOf = exportResolver(files);
  scan.filesScanned = files.size;
  scan.functions = [...files.keys()].flatMap((one) =>
    [...exportsOf(one).values()]
      .sort((first, second) => first.line - second.line)
      .map(({ path: declared, ...found }) => ({
        ...found,
        file: nameIn(scan, one),
        language: languageOf(one),
        declaredIn: declared === one ? null : nameIn(scan, declared),
      })),
  );
  return scan;
}

export async function scanSkills(
  path: string,
  { signal }: Watcher,
): Promise<Scan> {
  const { scan, start } = emptyScan(path);
  const usual = SKILL_FOLDERS.map((folder) => join(start, folder)).filter(
    (folder) => existsSync(folder) && realPath(folder) === folder,
  );
  const isSkill = (name: string): boolean => name === SKILL_FILE;
  for (const folder of [...usual, start]) {
    for (const one of await filesAt(scan, folder, isSkill, signal)) {
      const file = nameIn(scan, one);
      try {
        const { name, description } = await readSkill(one, file);
        scan.skills.push({ name, description, file });
        scan.filesScanned++;
      } catch (error) {
        scan.skipped.push({ file, why: expectedFailure(error).message });
      }
    }
  }
  return scan;
}
