/** What an artifact is made of. */
import { eachMapping, TraceMap } from "@jridgewell/trace-mapping";
import { z } from "zod";
import type { Gene } from "../project/genes.ts";
import { pinnedHash } from "../project/installed.ts";
import { SOURCE_MAP_SECTION } from "../runtime/sandbox/source-positions.ts";
import { readExports, readImports } from "../runtime/wasm/declarations.ts";
import { External, Section } from "../runtime/wasm/format.ts";
import { splitSections } from "../runtime/wasm/sections.ts";
import { skillPath } from "../skills/bundle-skill.ts";
import { type Build } from "./build.ts";
import type { Bundle } from "./bundle.ts";
import { bundleEntry, findEntry } from "./compile-source.ts";
import { packageNameOf } from "./import-guard.ts";
import { SourceReader } from "./source-reader.ts";

const Share = z.object({
  name: z.string(),
  kind: z.enum(["file", "package", "built in"]),
  size: z.int(),
});
type Share = z.infer<typeof Share>;

export const ArtifactContents = z.object({
  sections: z.array(
    z.object({ name: z.string(), isCustom: z.boolean(), size: z.int() }),
  ),
  imports: z.array(z.object({ module: z.string(), name: z.string() })),
  exports: z.array(z.object({ name: z.string(), kind: z.string() })),
  bundle: z
    .array(Share)
    .describe("Its JavaScript by origin, largest first. Empty for a module."),
});

const GLUE = { name: "the bundler's glue", kind: "built in" } as const;

function nameIn(numbers: Record<string, number>, wanted: number): string {
  const names = Object.keys(numbers);
  return names.find((name) => numbers[name] === wanted) ?? String(wanted);
}

function originOf(source: string | null): Omit<Share, "size"> {
  if (source === null || /^<|%3Centry%3E$/.test(source)) return GLUE;
  const [, inner] = /^node_modules\/(.*)/.exec(source) ?? [];
  if (inner === undefined) return { name: source, kind: "file" };
  return /^node(-exports)?:/.test(inner)
    ? { name: "Node's modules", kind: "built in" }
    : { name: packageNameOf(inner), kind: "package" };
}

/** Each byte belongs to the source of the last mapping before it. */
function sharesOf({ code, sourceMap }: Bundle): Share[] {
  const lineStarts = [0];
  for (const { index } of code.matchAll(/[\n\u2028\u2029]/g))
    lineStarts.push(index + 1);
  const shares = new Map<string, Share>();
  let run: { source: string | null; start: number } = {
    source: null,
    start: 0,
  };
  const endRun = (end: number): void => {
    const origin = originOf(run.source);
    const before = shares.get(origin.name)?.size ?? 0;
    const size = before + Buffer.byteLength(code.slice(run.start, end));
    shares.set(origin.name, { ...origin, size });
  };
  eachMapping(
    new TraceMap(sourceMap),
    ({ source, generatedLine, generatedColumn }) => {
      if (source === run.source) return;
      const start = (lineStarts[generatedLine - 1] ?? 0) + generatedColumn;
      endRun(start);
      run = { source, start };
    },
  );
  endRun(code.length);
  return [...shares.values()].sort((one, other) => other.size - one.size);
}

export async function artifactContents(
  root: string,
  gene: Gene,
  { artifact, files }: Build,
): Promise<z.infer<typeof ArtifactContents>> {
  const sections = splitSections(artifact.bytes);
  const isBundled =
    files.length > 0 &&
    sections.custom.has(SOURCE_MAP_SECTION) &&
    pinnedHash(root, gene.dir) === undefined;
  const entry = isBundled
    ? (findEntry(root, gene) ?? skillPath(gene))
    : undefined;
  return {
    sections: [
      ...[...sections.known].map(([id, { length: size }]) => ({
        name: nameIn(Section, id),
        isCustom: false,
        size,
      })),
      ...[...sections.custom].map(([name, { length: size }]) => ({
        name,
        isCustom: true,
        size,
      })),
    ],
    imports: readImports(sections).map(({ module, name }) => ({
      module,
      name,
    })),
    exports: readExports(sections).map(({ name, kind }) => ({
      name,
      kind: nameIn(External, kind),
    })),
    // The artifact holds the bundle only as bytecode, so it is made once more.
    bundle: entry
      ? sharesOf(await bundleEntry(root, gene, entry, new SourceReader(root)))
      : [],
  };
}
