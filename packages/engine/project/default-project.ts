/** The project of an MCP server that was given none. */
import { existsSync, renameSync, rmSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { initProject } from "./init.ts";
import { isProject } from "./project.ts";
import type { User } from "./user.ts";
import { temporaryPath } from "./temporary.ts";

const CONTENTS = { contents: "genesis", domain: "general" } as const;

export function defaultProjectDir(user: User): string {
  return join(user.home, "Rotifer", "default");
}

/** It appears whole, since several servers may need it at the same moment. */
export function makeDefaultProject(user: User): void {
  const dir = defaultProjectDir(user);
  if (existsSync(dir)) return void initProject(dir, user, CONTENTS);
  const scratch = temporaryPath(dirname(dir));
  try {
    const draft = join(scratch, basename(dir));
    initProject(draft, user, CONTENTS);
    renameSync(draft, dir);
  } catch (error) {
    if (!isProject(dir)) throw error;
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
