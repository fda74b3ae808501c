/**
 * npm's own libraries, built into an asset that is loaded only to install. The
 * build leaves out the part that runs scripts, so no setting can bring it back.
 */
import Arborist from "@npmcli/arborist";
import Config from "@npmcli/config";
import npmSettings from "@npmcli/config/lib/definitions/index.js";
import { existsSync } from "node:fs";
import { join } from "node:path";

export { default as parseSpec } from "npm-package-arg";

/** These win over every .npmrc. A Git dependency would have its `prepare` run. */
const FLAGS = [
  "--ignore-scripts",
  "--allow-git=none",
  "--no-audit",
  "--no-global",
  "--no-dry-run",
  "--save",
  "--include=dev",
  "--fetch-retries=1",
  "--fetch-retry-mintimeout=500",
  "--fetch-timeout=60000",
];

export interface Npm {
  /** The folder that npm manages: the project's, or that of its workspace root. */
  prefix: string;
  add(spec: string, saveType?: "dev"): Promise<void>;
}

/** npm as it would be in a terminal in `root`, with the user's registries and tokens. */
export async function openNpm(
  root: string,
  home: string,
  signal: AbortSignal | undefined,
): Promise<Npm> {
  const here = existsSync(join(root, "package.json"))
    ? []
    : [`--prefix=${root}`];
  const config = new Config({
    ...npmSettings,
    npmPath: import.meta.dirname,
    cwd: root,
    env: { ...process.env, HOME: home },
    argv: [
      "node",
      "npm",
      `--userconfig=${join(home, ".npmrc")}`,
      ...FLAGS,
      ...here,
    ],
  });
  await config.load();
  const prefix = config.localPrefix;
  const workspaces = prefix === root ? [] : [await nameOf(root)];
  const options = { ...config.flat, path: prefix, workspaces, signal };
  return {
    prefix,
    async add(spec, saveType) {
      await new Arborist(options).reify({ ...options, add: [spec], saveType });
    },
  };
}

async function nameOf(workspace: string): Promise<string> {
  const { packageName, name } = await new Arborist({
    path: workspace,
  }).loadActual();
  return packageName ?? name;
}
