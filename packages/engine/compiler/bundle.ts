import type {
  BuildFailure,
  Message,
  Metafile,
  TransformOptions,
} from "esbuild";
import { join, posix, resolve } from "node:path";
import { z } from "zod";
import { failure, RotiferError, type Failure } from "../runtime/failure.ts";
import { EXPORT_HOOK } from "../runtime/guest/contract.ts";
import { NEEDS_STRICT_MODE } from "../runtime/sloppy-packages.ts";
import { withEsbuild } from "./esbuild.ts";
import { withoutFolderNames } from "./folder-names.ts";
import { missingNodeExport, nodeImports } from "./node-imports.ts";
import { shippedPackages } from "./shipped-packages.ts";
import { LAST_LINE, type SourceReader } from "./source-reader.ts";
import { throwSpans } from "./throw-spans.ts";

export interface Bundle {
  /** A script whose value is a function that runs the module-level code. */
  code: string;
  sourceMap: string;
}

const ENTRY = "<entry>";
const MOST_ERRORS = 100;

const SourceMap = z.object({
  version: z.number(),
  sources: z.array(z.string()),
  names: z.array(z.string()),
  mappings: z.string(),
});

export const SHARED_OPTIONS = {
  target: "es2023",
  supported: { "import-meta": false },
  legalComments: "none",
  sourcemap: "external",
  sourcesContent: false,
  logLevel: "silent",
  // No tsconfig.json, of the project or above it, has a say in an artifact.
  tsconfigRaw: {},
} satisfies TransformOptions;

type NameOf = (pathFromRoot: string) => string;

const BY_FORMAT = 'with the "esm" output format due to strict mode';

function hintFor(text: string, location: Message["location"]): string {
  if (text.includes(BY_FORMAT) && location?.file.includes("node_modules/"))
    return NEEDS_STRICT_MODE;
  return location?.suggestion
    ? `try ${location.suggestion}`
    : "correct the code at this place";
}

export function toBuildFailure(
  { text, location, detail }: Message,
  nameOf: NameOf,
  mayQuote: (pathFromRoot: string) => boolean,
): Failure {
  if (location && !location.file.endsWith(ENTRY) && !mayQuote(location.file)) {
    return failure(
      "import-denied",
      `${location.file} does not load, and is not a file that a gene may read`,
      {
        hint: "correct or remove that file, or the link or import that leads to it",
      },
    );
  }
  const found =
    detail instanceof RotiferError
      ? detail.failure
      : (missingNodeExport(text) ??
        failure("build-failed", text.replace(BY_FORMAT, "in strict mode"), {
          hint: hintFor(text, location),
        }));
  if (!location || location.file.endsWith(ENTRY)) return found;
  const file = nameOf(location.file);
  if (location.lineText === LAST_LINE) {
    return { ...found, location: { file, line: location.line - 1, column: 1 } };
  }
  // esbuild counts bytes, and editors count characters.
  const before = Buffer.from(location.lineText).subarray(0, location.column);
  const column = before.toString().length + 1;
  return {
    ...found,
    location: { file, line: location.line, column },
  };
}

export function isBuildFailure(error: unknown): error is BuildFailure {
  return error instanceof Error && "errors" in error;
}

/**
 * esbuild labels the wrapper of a CommonJS module with the path of its file,
 * which depends on where packages are installed. Each label starts a line.
 */
function relabel(code: string, metafile: Metafile, nameOf: NameOf): string {
  return code.replace(
    /^( +(?:async )?)"([^"\n]+)"(?=\()/gm,
    (whole, indent: string, path: string) =>
      path in metafile.inputs ? indent + JSON.stringify(nameOf(path)) : whole,
  );
}

/** Bundles a gene. The result is the same wherever the project is checked out. */
export async function bundleGene(
  root: string,
  entry: string,
  reader: SourceReader,
): Promise<Bundle> {
  const nameOf: NameOf = (path) =>
    reader.files.get(resolve(root, path.replace(/^\(disabled\):/, "")))?.name ??
    path;

  const built = await withEsbuild((esbuild) =>
    esbuild.build({
      ...SHARED_OPTIONS,
      stdin: {
        contents: `import * as gene from "./${posix.basename(entry)}"; ${EXPORT_HOOK}(gene);`,
        resolveDir: join(root, posix.dirname(entry)),
        sourcefile: ENTRY,
      },
      absWorkingDir: root,
      outfile: "gene.js",
      write: false,
      metafile: true,
      bundle: true,
      format: "esm",
      charset: "utf8",
      // With "worker", packages choose builds that need neither Node nor a DOM.
      platform: "browser",
      conditions: ["worker"],
      define: { "process.env.NODE_ENV": '"production"' },
      plugins: [shippedPackages(), nodeImports(reader), reader.plugin()],
    }),
  ).catch((error: unknown) => {
    if (!isBuildFailure(error)) throw error;
    const [first, ...others] = error.errors
      .slice(0, MOST_ERRORS)
      .map((message) =>
        toBuildFailure(message, nameOf, (path) =>
          reader.mayQuote(resolve(root, path)),
        ),
      );
    throw first ? new RotiferError({ ...first, others }) : error;
  });

  const [mapFile, codeFile] = built.outputFiles;
  const map = SourceMap.parse(JSON.parse(mapFile?.text ?? ""));
  map.sources = map.sources.map((source) =>
    source.endsWith(ENTRY) ? ENTRY : nameOf(decodeURIComponent(source)),
  );
  const inlineMap = Buffer.from(JSON.stringify(map)).toString("base64");

  const code = withoutFolderNames(
    relabel(codeFile?.text ?? "", built.metafile, nameOf),
    reader.bundledFiles,
  );

  // Only now can spaces and comments go: relabelling would shift the columns.
  const compact = await withEsbuild((esbuild) =>
    esbuild.transform(
      `${code}\n//# sourceMappingURL=data:application/json;base64,${inlineMap}`,
      {
        ...SHARED_OPTIONS,
        minifyWhitespace: true,
        banner: `(async function(${EXPORT_HOOK}){"use strict";`,
        footer: "})",
      },
    ),
  );

  return {
    code: compact.code,
    sourceMap: JSON.stringify({
      ...SourceMap.parse(JSON.parse(compact.map)),
      x_throws: throwSpans(compact.code),
    }),
  };
}
