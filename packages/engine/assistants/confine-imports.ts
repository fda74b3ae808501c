/**
 * An import reads a file with no grant. A person's gene may import any of the
 * project's code and JSON, but one that an assistant writes must not become a
 * way to read them.
 */
import { dirname, extname, isAbsolute, join, resolve } from "node:path";
import { isBuildFailure, SHARED_OPTIONS } from "../compiler/bundle.ts";
import { LAST_LINE, LOADERS } from "../compiler/source-reader.ts";
import { askTypes } from "../inference/type-thread.ts";
import { geneDir } from "../project/genes.ts";
import { realPath, resolveInside } from "../project/paths.ts";
import { pathWithin } from "../runtime/path-steps.ts";
import type { Workspace } from "../project/workspace.ts";
import { readProjectText } from "../project/text-files.ts";
import { expectedFailure, fail } from "../runtime/failure.ts";
import { withEsbuild } from "../compiler/esbuild.ts";
import { editedTexts, type GeneEdit } from "./gene-edit.ts";

/**
 * Heads the shim of a function that an assistant wrapped. It may call that
 * function, which must not open the rest of the function's file to it.
 */
export const ASSISTANT_MARK =
  "// An assistant made this wrap, and cannot edit this file while this line is here.";

/** Text without this is not worth loading TypeScript for. */
const MAY_IMPORT = /import|from|require|reference|module|\\u/i;

/** Where a specifier may lead, unless it plainly names a package. */
function targetsOf(specifier: string, from: string): string[] {
  const path = specifier.replaceAll("\\", "/");
  const isPath = isAbsolute(path) || path.startsWith(".");
  if (!isPath)
    return path.split("/").includes("..") ? [resolve("/", path)] : [];
  return [path, path.replace(/[?#].*/s, "")].map((one) => resolve(from, one));
}

/** The paths that a file's imports name. None of them is read. */
async function importsOf(file: string, text: string): Promise<string[]> {
  const loader = LOADERS[extname(file)];
  if (!loader || loader === "json") return [];
  const from = dirname(file);
  const found: string[] = [];
  const built = await withEsbuild(({ build }) =>
    build({
      ...SHARED_OPTIONS,
      stdin: { contents: `${text}\n${LAST_LINE}`, loader, resolveDir: from },
      outfile: "unused.js",
      write: false,
      bundle: true,
      format: "esm",
      plugins: [
        {
          name: "imports",
          setup(hooks) {
            hooks.onResolve({ filter: /./ }, ({ path }) => {
              found.push(...targetsOf(path, from));
              return { external: true };
            });
            // Only what a glob matches gets this far.
            hooks.onLoad({ filter: /./ }, ({ path }) => {
              found.push(path);
              return { loader: "empty", contents: "" };
            });
          },
        },
      ],
    }),
  ).catch((error: unknown) => {
    // Source that does not parse imports nothing, and compiling will say why.
    if (isBuildFailure(error)) return error;
    throw error;
  });
  // A glob that matches nothing yet may do so later.
  const mayClimb = [...built.warnings, ...built.errors].some(({ text }) =>
    /\.\.[/\\].*\*/.test(text),
  );
  return mayClimb ? [...found, resolve("/")] : found;
}

function oldText(root: string, path: string): string {
  try {
    return readProjectText(root, path) ?? "";
  } catch (error) {
    expectedFailure(error);
    return "";
  }
}

/** The bundler drops imports of types, but an inferred schema would spell them out. */
async function typeImportsOf(
  path: string,
  text: string,
  signal: AbortSignal | undefined,
): Promise<string[]> {
  if (!/\.[cm]?[jt]sx?$/.test(path) || !MAY_IMPORT.test(text)) return [];
  const specifiers = await askTypes("imports", { path, text }, signal);
  return specifiers.flatMap((one) => targetsOf(one, dirname(path)));
}

/** Fails if a file would import from outside the gene's folder, unless a person had it do so. */
export async function confineImports(
  { project, signal }: Workspace,
  edit: GeneEdit,
): Promise<void> {
  const dir = geneDir(project, edit.name);
  const folder = resolveInside(project.root, dir);
  for (const [path, text] of editedTexts(edit)) {
    const file = join(folder, path);
    for (const find of [importsOf, typeImportsOf]) {
      const outside = (await find(file, text ?? "", signal)).filter(
        // The folder's own path also stands for files beside it, such as <gene>.json.
        (target) =>
          target.includes("\0") || !pathWithin(folder, realPath(target)),
      );
      if (outside.length === 0) continue;
      const old = oldText(project.root, `${dir}/${path}`);
      const isClosed = old.includes(ASSISTANT_MARK) && text !== old;
      const before = isClosed ? [] : await find(file, old, signal);
      if (outside.every((target) => before.includes(target))) continue;
      fail("import-denied", `${path} imports a file from outside ${dir}/`, {
        hint: "nothing was written; put the code that it needs into files, or import an npm package. Only the user can add such an import",
      });
    }
  }
}
