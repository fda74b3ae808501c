import { existsSync, realpathSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { z } from "zod";
import { fail } from "../runtime/failure.ts";
import { DEFAULT_LIMITS, type Limits } from "../runtime/limits.ts";
import { locateJsonPath, parseJsonAs } from "./json-files.ts";
import { checkCeiling, LIMIT_NAMES, LimitSettings } from "./limit-settings.ts";
import { foldersUpFrom, resolveInside } from "./paths.ts";
import { pathWithin } from "../runtime/path-steps.ts";
import { readProjectText } from "./text-files.ts";
import { readCeilings, type User } from "./user.ts";

export const PROJECT_FILE = "rotifer.json";
export const STATE_DIR = ".rotifer";
export const ARENA_DIR = "arena";
export const AGENTS_DIR = "agents";

const ProjectFile = z.looseObject({
  name: z.string().optional(),
  author: z.string().optional(),
  genes_dir: z.string().default("genes"),
  default_domain: z.string().default("general"),
  limits: LimitSettings.default({}),
});

export interface Project {
  /** A real path. Every other path in a project is relative to it. */
  root: string;
  name: string;
  author: string | undefined;
  genesDir: string;
  defaultDomain: string;
  limits: Limits;
  ceilings: Limits;
}

export function isProject(dir: string): boolean {
  return existsSync(join(dir, PROJECT_FILE));
}

/** The nearest folder, from `start` upwards, that is a project. */
export function findProject(start: string): string | undefined {
  return [...foldersUpFrom(resolve(start))].find(isProject);
}

export function loadProject(dir: string, user: User): Project {
  if (!isProject(dir)) {
    fail("no-project", `there is no ${PROJECT_FILE} in ${resolve(dir)}`, {
      hint: "run `rotifer init` to make a project there, or name one with --project",
    });
  }
  const root = realpathSync.native(dir);
  const text = readProjectText(root, PROJECT_FILE) ?? "";
  const source = { file: PROJECT_FILE, text };
  const file = parseJsonAs(ProjectFile, source, "docs/files.md lists its keys");

  const ceilings = readCeilings(user);
  const limits = { ...DEFAULT_LIMITS };
  for (const limit of LIMIT_NAMES) {
    checkCeiling(limit, file.limits[limit], ceilings, () =>
      locateJsonPath(source, ["limits", limit]),
    );
    limits[limit] = Math.min(
      file.limits[limit] ?? limits[limit],
      ceilings[limit],
    );
  }
  const genesDir = resolveInside(root, file.genes_dir.replaceAll("\\", "/"));
  return {
    root,
    name: file.name || basename(root),
    author: file.author,
    genesDir: pathWithin(root, genesDir) || ".",
    defaultDomain: file.default_domain,
    limits,
    ceilings,
  };
}
