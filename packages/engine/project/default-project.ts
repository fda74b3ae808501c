/** The project of an MCP server that was given none. */
import { join } from "node:path";
import { provideProject } from "./init.ts";
import type { User } from "./user.ts";

const CONTENTS = { contents: "genesis", domain: "general" } as const;

export function defaultProjectDir(user: User): string {
  return join(user.home, "Rotifer", "default");
}

export function makeDefaultProject(user: User): void {
  provideProject(defaultProjectDir(user), user, CONTENTS);
}
