/** What the tarball may and must hold. */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import semver from "semver";
import { z } from "zod";
import { ROOT } from "../programs.js";

const MOST_PACKED_MB = 16;
const MOST_UNPACKED_MB = 60;

const ALLOWED = [
  /^(package\.json|LICENSE|(README|CHANGELOG|SKILL)\.md)$/,
  /^docs\/.*\.(md|png|svg)$/,
  /^dist\/THIRD-PARTY-NOTICES\.txt$/,
  /^dist\/(api|cli)\/[^/]+\.(c?js|cache)$/,
  // It marks the command's entries as CommonJS.
  /^dist\/cli\/package\.json$/,
  /^dist\/types\/.*\.d\.ts$/,
  /^dist\/renderer\/.*\.(html|js|css|svg|png|ttf|woff2)$/,
  // The only sources are those that are copied into users' projects.
  /^dist\/assets\/(genes|openapi)\/.*\.(ts|py)$/,
  /^dist\/assets\/.*\.(c?js|cache|json|wasm|md|txt|LICENSE)$/,
];
const STRAY = /\.(test|fixture)\.|(^|\/)(\.|node_modules\/)/;

/** One from each way in which something gets into the build. */
const CREDITED = [
  "QuickJS-NG",
  "commander",
  "kysely",
  "@npmcli/arborist",
  "whatwg-url",
  "prettier",
  "monaco-editor",
  "@fontsource-variable/inter",
  // Texts in scripts/licences point to its copy of the Apache licence.
  "@sigstore/core",
];

/** The heading of a package, with no text before the next. */
const BARE_HEADING = /(?<=^-{72}\n).+\)(?=\n-{72}\n+(?:-{72}\n|(?![^])))/gm;

const Report = z.object({
  filename: z.string(),
  size: z.number(),
  unpackedSize: z.number(),
  files: z.array(z.object({ path: z.string() })),
});

const Lock = z.object({
  packages: z.record(
    z.string(),
    z.object({
      version: z.string().optional(),
      // A few old packages have a list here.
      engines: z.object({ node: z.string() }).optional().catch(undefined),
    }),
  ),
});

export type Tarball = z.infer<typeof Report> & { path: string };

export function pack(folder: string): Tarball {
  const json = execFileSync(
    "npm",
    ["pack", "--json", "--pack-destination", folder],
    { cwd: ROOT, encoding: "utf8" },
  );
  // A list, or from npm 12 an object by package name.
  const report = Report.parse(Object.values(JSON.parse(json) as object)[0]);
  return { ...report, path: join(folder, report.filename) };
}

/** npm cannot see what is bundled, so it would not warn of a package that needs a later Node. */
function checkBundled(): void {
  const read = (path: string): string => readFileSync(join(ROOT, path), "utf8");
  const notices = read("dist/THIRD-PARTY-NOTICES.txt");
  const uncredited = CREDITED.filter((name) => !notices.includes(`\n${name} `));
  assert.deepEqual(uncredited, [], "the notices lack packages");
  assert.deepEqual(
    notices.match(BARE_HEADING),
    null,
    "packages have no licence text: add it in scripts/licences",
  );

  const { packages } = Lock.parse(JSON.parse(read("package-lock.json")));
  const oldest = semver.minVersion(packages[""]?.engines?.node ?? "") ?? "";
  const tooNew = Object.entries(packages)
    .filter(([, { engines }]) => !semver.satisfies(oldest, engines?.node ?? ""))
    .map(
      ([path, { version }]) =>
        `${path.split("node_modules/").pop()} ${version}`,
    )
    .filter((name) => notices.includes(`\n${name} (`));
  assert.deepEqual(tooNew, [], "bundled packages need a later Node");
}

/** Throws if it is not as it should be. Gives a line that describes it. */
export function checkContents({ files, size, unpackedSize }: Tarball): string {
  const paths = files.map(({ path }) => path);
  const unwanted = paths.filter(
    (path) => STRAY.test(path) || !ALLOWED.some((kind) => kind.test(path)),
  );
  assert.deepEqual(unwanted, [], "the tarball holds stray files");

  // npm drops some names unasked, such as .gitignore.
  const dropped = readdirSync(join(ROOT, "dist"), {
    recursive: true,
    withFileTypes: true,
  })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => relative(ROOT, join(parentPath, name)))
    .filter((path) => !paths.includes(path));
  assert.deepEqual(dropped, [], "the tarball lacks built files");

  const revealing = paths.filter((path) =>
    readFileSync(join(ROOT, path)).includes(join(ROOT, "node_modules")),
  );
  assert.deepEqual(revealing, [], "files name the folder of the checkout");

  checkBundled();

  const [packed, unpacked] = [size / 1e6, unpackedSize / 1e6];
  const line = `The tarball holds ${paths.length} files: ${packed.toFixed(1)} MB, and ${unpacked.toFixed(1)} MB unpacked`;
  assert.ok(packed <= MOST_PACKED_MB && unpacked <= MOST_UNPACKED_MB, line);
  return line;
}
