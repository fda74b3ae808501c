/** Which function a gene is to wrap. */
import { existsSync, statSync } from "node:fs";
import { isAbsolute, join, posix, relative, resolve, sep } from "node:path";
import { z } from "zod";
import {
  ImportGuard,
  missingPackage,
  packageNameOf,
} from "../compiler/import-guard.ts";
import type { Listed, ModuleRef } from "../inference/jobs.ts";
import { askTypes } from "../inference/type-thread.ts";
import { someOf } from "../presentation/amounts.ts";
import { splitSource } from "../presentation/names.ts";
import { realPath } from "../project/paths.ts";
import { PHENOTYPE_FILE } from "../project/phenotype.ts";
import type { Workspace } from "../project/workspace.ts";
import { fail } from "../runtime/failure.ts";
import { scanFunctions } from "./scan.ts";

const PACKAGE = /^(@[\w~-][\w.~-]*\/)?[\w~-][\w.~-]*(\/[\w@$~-][\w.@$~-]*)*$/;
const CODE_FILE = /\.([cm]?[jt]sx?|rs)$/;
const TEST_FILE = /\.(test|spec)\.|(^|\/)__tests__\//;
const MOST_NAMED = 12;

export const Source = z.object({
  kind: z.enum(["file", "package"]),
  module: z
    .string()
    .describe("A file, relative to the project, or a package's specifier."),
  name: z.string().describe("The export."),
});
export type Source = z.infer<typeof Source>;
export type Module = Pick<Source, "kind" | "module">;

/** `slugifyText`, `slugify_text` and `slugify-text` are one name. */
function bare(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
}

/** A file of the project if there is one by that name, else an installed package. */
export function findModule(root: string, text: string): Module {
  const guard = new ImportGuard(root);
  const path = resolve(root, text);
  if (existsSync(path) && statSync(path).isFile()) {
    const { name } = guard.admit(realPath(path));
    if (!CODE_FILE.test(name) || /\.d\.[cm]?ts$/.test(name)) {
      fail("bad-argument", `${name} is not a file of code`, {
        hint: "name a TypeScript, JavaScript or Rust file, or a package",
      });
    }
    return name.startsWith("node_modules/")
      ? { kind: "package", module: name.slice("node_modules/".length) }
      : { kind: "file", module: name };
  }
  const name = packageNameOf(text);
  const isPackage = PACKAGE.test(text) && !isAbsolute(text);
  if (isPackage && guard.findPackage(name, root))
    return { kind: "package", module: text };
  if (!isPackage || CODE_FILE.test(text.slice(name.length))) {
    fail("not-found", `there is no file ${text}`, {
      hint: "name a file as `rotifer scan` lists it, or an installed package",
    });
  }
  return missingPackage(name);
}

/** The module as a file in `dir`, a folder of the project, imports it. */
export function refTo(
  root: string,
  dir: string,
  { kind, module }: Module,
): ModuleRef {
  const folder = realPath(join(root, dir));
  const path = relative(folder, join(root, module)).replaceAll(sep, "/");
  const specifier =
    kind === "package" ? module : path.startsWith("../") ? path : `./${path}`;
  return { root, folder, specifier };
}

/** Null for a package that has no types. */
export async function functionsOf(
  workspace: Workspace,
  module: Module,
): Promise<Listed[] | null> {
  const { project, signal } = workspace;
  if (module.kind === "file" && module.module.endsWith(".rs")) {
    const path = join(project.root, module.module);
    const { functions } = await scanFunctions(path, workspace);
    return functions.map(({ name, parameters, returns, line }) => ({
      ...{ name, parameters, returns, line },
      description: "",
      file: module.module,
    }));
  }
  const found = await askTypes(
    "list",
    refTo(project.root, ".", module),
    signal,
  );
  return found ?? (module.kind === "file" ? [] : null);
}

export function noSuchExport(
  { module }: Module,
  name: string | undefined,
  functions: Listed[],
): never {
  const names = functions.map((one) => one.name);
  const hint =
    names.length > 0
      ? `name one after a #, as in ${module}#${names[0]}; it has ${someOf(names, MOST_NAMED)}`
      : "export the function first; a class or an object cannot be wrapped";
  if (name === undefined && names.length > 0)
    fail("bad-argument", `${module} exports several functions`, { hint });
  const which = name === undefined ? "" : ` named ${name}`;
  return fail("not-found", `${module} exports no function${which}`, { hint });
}

/** Reads `<file or package>#<export>`. The export may be left to the gene's name, or to a lack of choice. */
export async function namedFunction(
  workspace: Workspace,
  gene: string,
  from: string,
): Promise<Source> {
  const { module: text, name } = splitSource(from);
  const module = findModule(workspace.project.root, text);
  if (name !== undefined) return { ...module, name };
  const functions = await functionsOf(workspace, module);
  if (!functions) return { ...module, name: "default" };
  const chosen =
    functions.find((one) => bare(one.name) === bare(gene)) ??
    functions.find((one) => one.name === "default") ??
    (functions.length === 1 ? functions[0] : undefined) ??
    noSuchExport(module, undefined, functions);
  return { ...module, name: chosen.name };
}

/** The project's function that has the gene's name. One in the gene's own folder comes first. */
export async function matchingFunction(
  workspace: Workspace,
  gene: string,
  dir: string,
): Promise<Source | undefined> {
  const { root } = workspace.project;
  const { functions } = await scanFunctions(root, workspace);
  // A scan passes over genes.
  if (existsSync(join(root, dir, PHENOTYPE_FILE))) {
    const own = await scanFunctions(join(root, dir), workspace);
    for (const one of own.functions) {
      const declaredIn = one.declaredIn && `${dir}/${one.declaredIn}`;
      functions.push({ ...one, file: `${dir}/${one.file}`, declaredIn });
    }
  }
  const matches = functions
    .filter(({ file, declaredIn }) => !TEST_FILE.test(declaredIn ?? file))
    .filter(({ name, localName, file }) => {
      const own = name === "default" ? localName : name.split("::").at(-1);
      return bare(own ?? posix.parse(file).name) === bare(gene);
    })
    .sort(
      (one, other) => Number(!!one.declaredIn) - Number(!!other.declaredIn),
    );
  const inFolder = matches.filter(({ file }) => file.startsWith(`${dir}/`));
  // A function that is exported twice is still one.
  const distinct = new Map<string, Source>();
  for (const one of inFolder.length > 0 ? inFolder : matches) {
    const key = `${one.declaredIn ?? one.file} ${one.parameters.join()}`;
    if (!distinct.has(key))
      distinct.set(key, { kind: "file", module: one.file, name: one.name });
  }
  const choices = [...distinct.values()];
  if (choices.length > 1) {
    const names = choices.map(({ module, name }) => `${module}#${name}`);
    fail("bad-argument", `${choices.length} functions are named like ${gene}`, {
      hint: `choose one with --from: ${someOf(names, MOST_NAMED)}`,
    });
  }
  return choices[0];
}
