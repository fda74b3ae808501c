/** How a gene's crate reaches a function, without copying it. */
import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { z } from "zod";
import { codeOf } from "../../inference/rust-functions.ts";
import { CARGO_FILE } from "../../project/genes.ts";
import { PHENOTYPE_FILE } from "../../project/phenotype.ts";
import { readProjectText } from "../../project/text-files.ts";
import { fail } from "../../runtime/failure.ts";

const Manifest = z.object({
  package: z.object({ name: z.string() }),
  lib: z.object({ path: z.string().optional() }).optional(),
});

export interface CrateLink {
  /** Undefined if the file is taken in as a module of the gene's own crate. */
  library?: { name: string; folder: string };
  /** The function's path below the library, or below that module. */
  path: string;
}

/** From the file's own folder up to the project's top. */
function foldersAbove(file: string): string[] {
  const folder = posix.dirname(file);
  return folder === "." ? [folder] : [folder, ...foldersAbove(folder)];
}

/** An assistant can have a stranger's files put in a gene's folder, and cargo would run their build.rs. */
export function checkOwnCode(root: string, dir: string, file: string): void {
  const folder = foldersAbove(file).find(
    (one) =>
      one !== dir &&
      (posix.basename(one) === "node_modules" ||
        (one !== "." && existsSync(join(root, one, PHENOTYPE_FILE)))),
  );
  if (folder === undefined) return;
  fail(
    "bad-argument",
    `${file} is in ${folder}, and is not the project's own Rust`,
    {
      hint: "read it, and copy it into the project's own code first",
    },
  );
}

async function findLibrary(
  root: string,
  file: string,
): Promise<{ name: string; folder: string; top: string } | undefined> {
  const folder = foldersAbove(file).find((one) =>
    existsSync(join(root, one, CARGO_FILE)),
  );
  if (folder === undefined) return undefined;
  const manifest = posix.join(folder, CARGO_FILE);
  const { parse, TomlError } = await import("smol-toml");
  try {
    const { data } = Manifest.safeParse(
      parse(readProjectText(root, manifest) ?? ""),
    );
    const top = posix.join(folder, data?.lib?.path ?? "src/lib.rs");
    const isLibrary = data && existsSync(join(root, top));
    return isLibrary ? { name: data.package.name, folder, top } : undefined;
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    return fail("bad-file", `${manifest} is not valid TOML`, {
      hint: "correct it at this place",
      location: { file: manifest, line: error.line, column: error.column },
    });
  }
}

/** Follows `pub mod` and `pub use` from the file's module up to the top of its library. */
function publicPath(
  root: string,
  top: string,
  file: string,
  name: string,
): string | undefined {
  if (file === top) return name;
  const base = posix.dirname(top);
  const modules = posix
    .relative(base, file)
    .replace(/(\/mod)?\.rs$/, "")
    .split("/");
  if (!modules.every((module) => /^\w+$/.test(module))) return undefined;
  const path = name.split("::");
  for (let module; (module = modules.pop());) {
    const folder = posix.join(base, ...modules);
    const parents =
      modules.length === 0 ? [top] : [`${folder}.rs`, `${folder}/mod.rs`];
    const code = codeOf(
      parents.map((one) => readProjectText(root, one) ?? "").join("\n"),
    );
    const has = (pattern: string): boolean => new RegExp(pattern).test(code);
    if (has(String.raw`\bpub\s+mod\s+${module}\s*;`)) path.unshift(module);
    else if (
      !has(
        String.raw`\bpub\s+use\s[^;]*\b${module}::[^;]*(\*|\b${path[0]}\s*[,;}])`,
      )
    )
      return undefined;
  }
  return path.join("::");
}

export async function linkTo(
  root: string,
  file: string,
  name: string,
): Promise<CrateLink> {
  const library = await findLibrary(root, file);
  const path = library && publicPath(root, library.top, file, name);
  return path ? { library, path } : { path: name };
}
