/** What the editor needs to type some files: all that they import, and where each import leads. */
import { LRUCache } from "lru-cache";
import { z } from "zod";
import { isUnchanged, type Stamp } from "../compiler/stamps.ts";
import { readProjectText } from "../project/text-files.ts";
import { expectedFailure } from "../runtime/failure.ts";
import { sha256 } from "../runtime/sha256.ts";

export const TypedFile = z.object({
  path: z
    .string()
    .describe("In the project, or node_modules/<package>/… for a package."),
  text: z.string(),
  imports: z
    .array(z.tuple([z.string(), z.string()]))
    .describe("Each specifier that has types, and the path that it leads to."),
});
export type TypedFile = z.infer<typeof TypedFile>;

export const ImportedTypes = z.object({
  version: z.string(),
  files: z.array(TypedFile),
  isPartial: z.boolean().describe("There was more than the editor may load."),
});
export type ImportedTypes = z.infer<typeof ImportedTypes>;

/** Unsaved text, by path. */
export type Edits = ReadonlyMap<string, string>;

const NOTHING: ImportedTypes = { version: "", files: [], isPartial: false };
const MAY_IMPORT = /\b(import|from|require|reference)\b/;

/** The window asks again and again, and looking at stamps is quicker than resolving. */
const answers = new LRUCache<string, { types: ImportedTypes; stamps: Stamp[] }>(
  { max: 4 },
);

function mayImport(root: string, path: string, edits: Edits): boolean {
  try {
    return MAY_IMPORT.test(
      edits.get(path) ?? readProjectText(root, path) ?? "",
    );
  } catch (error) {
    // The file's own tab says why it cannot be read.
    expectedFailure(error);
    return false;
  }
}

export async function importedTypes(
  root: string,
  paths: readonly string[],
  edits: Edits,
): Promise<ImportedTypes> {
  // Many genes import nothing, and then TypeScript need not be loaded.
  if (!paths.some((path) => mayImport(root, path, edits))) return NOTHING;
  const { ImportWalk, referencesOf } = await import("./import-walk.ts");
  const edited = new Map(
    [...edits].map(([path, text]) => [path, referencesOf(text)]),
  );
  const key = sha256(JSON.stringify([root, paths, [...edited]]));
  const known = answers.get(key);
  if (known?.stamps.every(isUnchanged)) return known.types;

  const walk = new ImportWalk(root, edited);
  const found = walk.from(paths);
  const types = { ...found, version: sha256(JSON.stringify(found)) };
  answers.set(key, { types, stamps: walk.stamps });
  return types;
}
