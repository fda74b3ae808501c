/** Chooses what goes along with a gene. No file goes merely because it lies in the gene's folder. */
import { extname } from "node:path";
import type { GoodBuild } from "../compiler/build-records.ts";
import { readManifest } from "../compiler/package-manifest.ts";
import { LOADERS, type BundledFile } from "../compiler/source-reader.ts";
import { listFiles, type Gene } from "../project/genes.ts";
import { readProjectBytes } from "../project/text-files.ts";
import type { Workspace } from "../project/workspace.ts";
import { pathsNamedIn, stemOf } from "../registry/source-layout.ts";
import type { GeneSource } from "../registry/source-section.ts";
import { hasDotSegment } from "../runtime/path-steps.ts";
import { fileNameOf, isPrivate, Recordings } from "../testing/recordings.ts";
import type { TestCase } from "../testing/suite.ts";
import { ownTrial } from "../testing/trials.ts";
import { withEsbuild } from "../compiler/esbuild.ts";

const ALWAYS =
  /^(phenotype\.json|testsuite\.json|(readme|licen[cs]e|notice)(\.(md|txt))?)$/i;
const TYPES_FILE = /\.[cm]?tsx?$/;

/** Of its own cases and the registry's. One that used a secret or a file stays, even if it is shared in the repository. */
function recordingsOf(
  workspace: Workspace,
  gene: Gene,
  ranked: readonly TestCase[],
): { paths: string[]; withheld: number } {
  const cases = [
    ...(ownTrial(workspace.project, gene)?.cases ?? []),
    ...ranked,
  ];
  const wanted = new Set(cases.map(({ input }) => fileNameOf(input)));
  const all = new Recordings(workspace, gene)
    .list()
    .filter(({ input }) => wanted.has(fileNameOf(input)));
  const paths = all
    .filter(({ shared, calls }) => shared && !calls.some(isPrivate))
    .map(({ path }) => path);
  return { paths, withheld: all.length - paths.length };
}

function packagesOf(
  bundled: readonly BundledFile[],
  own: Iterable<Buffer>,
): GeneSource["packages"] {
  const texts = [...own].map(String);
  const isImported = (name: string): boolean =>
    [`"${name}"`, `'${name}'`, `"${name}/`, `'${name}/`].some((form) =>
      texts.some((text) => text.includes(form)),
    );
  const folders = new Map<string, string>();
  for (const { name, path, packageName } of bundled) {
    if (packageName === undefined) continue;
    const inner = name.length - `node_modules/${packageName}`.length;
    folders.set(path.slice(0, -inner), packageName);
  }
  const packages = new Map<string, GeneSource["packages"][number]>();
  // Of two copies of a package, the project's own has the shorter path.
  for (const [folder, name] of [...folders].sort(
    ([one], [other]) => one.length - other.length,
  )) {
    const written = readManifest(folder)?.version ?? "";
    const version = /^\d+\.\d+\.\d+[\w.+-]*$/.test(written) ? written : "";
    const isFirst = ![...packages.values()].some((one) => one.name === name);
    const key = `${name}@${version}`;
    if (!packages.has(key))
      packages.set(key, {
        name,
        version,
        isDirect: isFirst && isImported(name),
      });
  }
  return [...packages]
    .sort(([one], [other]) => (one < other ? -1 : 1))
    .map(([, one]) => one);
}

/** Whether nothing is left of a file once its types are taken out. */
async function hasOnlyTypes(path: string, bytes: Buffer): Promise<boolean> {
  const loader = LOADERS[extname(path)];
  return withEsbuild(({ transform }) =>
    transform(bytes, { loader, minify: true, legalComments: "none" }),
  ).then(
    ({ code }) => /^(export\s*\{\};?)?$/.test(code.trim()),
    () => false,
  );
}

/** `ranked` are the cases that the registry will run it on. `withheld` counts the private recordings of its cases. */
export async function gatherSource(
  workspace: Workspace,
  gene: Gene,
  build: GoodBuild,
  ranked: readonly TestCase[],
): Promise<{ source: GeneSource; withheld: number }> {
  const { root } = workspace.project;
  const { dir } = gene;
  const inFolder = listFiles(root, dir);
  const imported = build.files.filter(({ packageName }) => !packageName);
  const recordings = recordingsOf(workspace, gene, ranked);
  const paths = new Set(imported.map(({ name }) => name));
  const typed = imported.length > 0 ? (build.types?.files ?? []) : [];
  const files = new Map<string, Buffer>();
  const add = (path: string): Buffer | undefined => {
    // cargo also reads its own cache, which may be inside the project.
    const bytes = hasDotSegment(path)
      ? undefined
      : readProjectBytes(root, path);
    if (bytes) files.set(path, bytes);
    return bytes;
  };
  // The set grows on the way: the bundler never reads a file of which only types are imported.
  for (const path of paths) {
    const bytes = add(path);
    const named = bytes ? pathsNamedIn(path, bytes).map(stemOf) : [];
    const isNamed = (other: string): boolean =>
      TYPES_FILE.test(other) &&
      !paths.has(other) &&
      named.some((one) => [one, `${one}/index`].includes(stemOf(other)));
    for (const other of inFolder.filter(isNamed)) paths.add(other);
    // One type from the app's server must not take the server along.
    for (const other of typed.filter(isNamed)) {
      const text = readProjectBytes(root, other);
      if (text && (await hasOnlyTypes(other, text))) paths.add(other);
    }
  }
  const packages = packagesOf(build.files, files.values());
  for (const path of [
    gene.phenotypeSource.file,
    ...inFolder.filter((one) => ALWAYS.test(one.slice(dir.length + 1))),
    ...recordings.paths,
  ])
    add(path);
  const lacksTypes = typed.some((path) => !files.has(path));
  return {
    source: { dir, files, packages, lacksTypes },
    withheld: recordings.withheld,
  };
}
