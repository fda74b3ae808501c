import { existsSync, mkdirSync, realpathSync } from "node:fs";
import { basename, join } from "node:path";
import type { z } from "zod";
import { geneDir } from "./genes.ts";
import { setJsonKeys } from "./json-edits.ts";
import { formatJson } from "./json-files.ts";
import { PHENOTYPE_FILE, type Fidelity } from "./phenotype.ts";
import {
  AGENTS_DIR,
  loadProject,
  PROJECT_FILE,
  type Project,
} from "./project.ts";
import { installShipped, type Installed } from "./shipped-genes.ts";
import { readProjectText, writeProjectFile } from "./text-files.ts";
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
  const installed = installShipped(
    project,
    genes,
    agents.map((agent) => `${AGENTS_DIR}/${agent}.json`),
  );
  const starter = geneDir(project, STARTER);
  if (options.fidelity && installed.created.includes(starter)) {
    const file = `${starter}/${PHENOTYPE_FILE}`;
    const text = readProjectText(root, file) ?? "";
    writeProjectFile(
      root,
      file,
      setJsonKeys(text, { fidelity: options.fidelity }),
    );
  }
  created.push(...installed.created);
  kept.push(...installed.kept);
  return { project, created, kept };
}
