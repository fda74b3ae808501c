import {
  existsSync,
  mkdirSync,
  realpathSync,
  renameSync,
  rmSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import type { z } from "zod";
import { withFidelity } from "./gene-folders.ts";
import { formatJson } from "./json-files.ts";
import type { Fidelity } from "./phenotype.ts";
import {
  AGENTS_DIR,
  isProject,
  loadProject,
  PROJECT_FILE,
  type Project,
} from "./project.ts";
import { installShipped, type Installed } from "./shipped-genes.ts";
import { temporaryPath } from "./temporary.ts";
import { writeProjectFile } from "./text-files.ts";
import type { User } from "./user.ts";

const STARTER = "hello-world";

/** The genes and agents, out of those that ship, of a new project. */
const CONTENTS = {
  empty: { genes: [], agents: [] },
  genesis: {
    genes: [
      STARTER,
      "genesis-code-format",
      "genesis-file-read",
      "genesis-l0-constraint",
      "genesis-web-search",
      "genesis-web-search-lite",
    ],
    agents: [],
  },
  sample: {
    genes: ["slug-ascii", "slug-latin", "slug-unicode"],
    agents: ["post-address"],
  },
} satisfies Record<string, { genes: string[]; agents: string[] }>;

export interface InitOptions {
  contents: keyof typeof CONTENTS;
  domain: string;
  /** That of the starter gene, if this makes it. */
  fidelity?: z.infer<typeof Fidelity> | undefined;
}

export interface Initialised extends Installed {
  project: Project;
}

function packageName(name: string): string {
  const words = name.toLowerCase().match(/[a-z0-9]+/g);
  return words?.join("-") ?? "genes";
}

/** Makes a project of a folder, new or not. Nothing is ever overwritten. */
export function initProject(
  dir: string,
  user: User,
  options: InitOptions,
): Initialised {
  mkdirSync(dir, { recursive: true });
  const root = realpathSync.native(dir);
  const name = basename(root);
  const created: string[] = [];
  const kept: string[] = [];
  const write = (path: string, contents: string): void => {
    if (existsSync(join(root, path))) return void kept.push(path);
    writeProjectFile(root, path, contents);
    created.push(path);
  };

  write(
    PROJECT_FILE,
    formatJson({
      name,
      version: "0.1.0",
      author: "local-dev",
      genes_dir: "genes",
      default_domain: options.domain,
    }),
  );
  write(
    "package.json",
    formatJson({ name: packageName(name), private: true, type: "module" }),
  );
  write(".gitignore", ".rotifer/\nnode_modules/\ngene.ir.wasm\n");
  write(".gitattributes", "* text=auto\n*.wasm binary\n");

  const project = loadProject(root, user);
  mkdirSync(join(root, project.genesDir), { recursive: true });
  const { genes, agents } = CONTENTS[options.contents];
  const { fidelity } = options;
  const installed = installShipped(
    project,
    genes,
    agents.map((agent) => `${AGENTS_DIR}/${agent}.json`),
    (gene, files) =>
      gene === STARTER && fidelity ? withFidelity(files, fidelity) : files,
  );
  created.push(...installed.created);
  kept.push(...installed.kept);
  return { project, created, kept };
}

/** Makes a project in a new folder, which appears whole or not at all. `furnish` may add to it first. */
export function initWholeProject(
  dir: string,
  user: User,
  options: InitOptions,
  furnish?: (draft: Project) => void,
): void {
  const scratch = temporaryPath(dirname(dir));
  try {
    const { project } = initProject(
      join(scratch, basename(dir)),
      user,
      options,
    );
    furnish?.(project);
    renameSync(project.root, dir);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** For a project that we make unasked, which several processes may need at the same moment. */
export function provideProject(
  dir: string,
  user: User,
  options: InitOptions,
): void {
  if (existsSync(dir)) return void initProject(dir, user, options);
  try {
    initWholeProject(dir, user, options);
  } catch (error) {
    if (!isProject(dir)) throw error;
  }
}
