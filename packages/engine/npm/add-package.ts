import { existsSync, readdirSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { z } from "zod";
import { readManifest } from "../compiler/package-manifest.ts";
import { oneAtATime } from "../project/one-at-a-time.ts";
import { foldersUpFrom } from "../project/paths.ts";
import type { Workspace } from "../project/workspace.ts";
import { assetPath } from "../runtime/assets.ts";
import {
  codeOf,
  fail,
  failure,
  messageOf,
  RotiferError,
} from "../runtime/failure.ts";
import { trustedAt } from "../toolchains/trust.ts";
import type * as NpmClient from "./npm-client.ts";

export const AddedPackage = z.object({
  name: z.string(),
  version: z.string(),
  types: z
    .string()
    .nullable()
    .describe("The package that has its types, if any does."),
});
type AddedPackage = z.infer<typeof AddedPackage>;

/** npm would rearrange what these have installed. */
const OTHER_MANAGERS = {
  "pnpm-lock.yaml": "pnpm",
  "yarn.lock": "yarn",
  "bun.lock": "bun",
  "bun.lockb": "bun",
};

const NO_SUCH_PACKAGE = ["E404", "ETARGET"];

function nameIn(spec: string, { parseSpec }: typeof NpmClient): string {
  const hint = "give a name such as slugify, or slugify@1 for a version";
  let parsed;
  try {
    parsed = parseSpec(spec);
  } catch {
    fail("bad-argument", `${spec} is not the name of a package`, { hint });
  }
  if (parsed.name && ["tag", "range", "version"].includes(parsed.type))
    return parsed.name;
  return fail("bad-argument", `${spec} is not a package of a registry`, {
    hint,
  });
}

function checkManager(root: string, name: string): void {
  for (const folder of foldersUpFrom(root)) {
    if (existsSync(join(folder, "package-lock.json"))) return;
    for (const [file, manager] of Object.entries(OTHER_MANAGERS)) {
      if (!existsSync(join(folder, file))) continue;
      fail("install-failed", `${manager} manages this project's packages`, {
        hint: `run \`${manager} add ${name}\` in the project`,
      });
    }
    if (existsSync(join(folder, ".git"))) return;
  }
}

/** A cloned .npmrc could send the user's variables to any host, and to ignore it could fetch a stranger's package. */
function checkSettings(workspace: Workspace, prefix: string): void {
  const isOwn = prefix === workspace.user.home;
  if (isOwn || !existsSync(join(prefix, ".npmrc"))) return;
  if (trustedAt(workspace) !== null) return;
  fail(
    "project-not-trusted",
    "the project's .npmrc decides where packages come from, and the project is not trusted",
    {
      hint: "read it, then run `rotifer trust`, or choose Trust in the window",
    },
  );
}

function installedFolder(root: string, name: string): string | undefined {
  return [...foldersUpFrom(root)]
    .map((folder) => join(folder, "node_modules", name))
    .find((folder) => existsSync(folder));
}

async function addTypes(
  npm: NpmClient.Npm,
  name: string,
  folder: string,
): Promise<string | null> {
  const files = readdirSync(folder, { recursive: true, encoding: "utf8" });
  const isTyped = (file: string): boolean =>
    /\.d\.[cm]?ts$/.test(file) && !file.includes("node_modules");
  if (files.some(isTyped)) return name;
  const types = `@types/${name.replace("@", "").replace("/", "__")}`;
  try {
    if (!installedFolder(npm.prefix, types)) await npm.add(types, "dev");
    return types;
  } catch {
    // The package is installed, and works without them.
    return null;
  }
}

/** Installs a package of a registry, and its types, running none of their scripts. */
export async function addPackage(
  workspace: Workspace,
  spec: string,
): Promise<AddedPackage> {
  const { project, user, signal } = workspace;
  // Our own build made this file of that module.
  const client = createRequire(import.meta.url)(
    assetPath("npm-client.cjs"),
  ) as typeof NpmClient;
  const name = nameIn(spec, client);
  checkManager(project.root, name);
  const npm = await client.openNpm(project.root, user.home, signal);
  checkSettings(workspace, npm.prefix);
  return oneAtATime(`npm ${npm.prefix}`, signal, async () => {
    try {
      await npm.add(spec);
    } catch (error) {
      signal?.throwIfAborted();
      const hint = NO_SUCH_PACKAGE.includes(codeOf(error))
        ? "check the name and the version"
        : `check the connection and ~/.npmrc, or run \`npm install ${name}\` in the project`;
      throw new RotiferError(
        failure(
          "install-failed",
          `${spec} could not be added: ${messageOf(error)}`,
          {
            hint,
          },
        ),
      );
    }
    const folder =
      installedFolder(project.root, name) ??
      fail(
        "install-failed",
        `npm's settings kept ${name} out of node_modules`,
        {
          hint: "look for package-lock-only in an .npmrc",
        },
      );
    return {
      name,
      version: readManifest(folder)?.version ?? "",
      types: await addTypes(npm, name, folder),
    };
  });
}
