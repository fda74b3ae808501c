import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import type { Gene, Problem } from "../project/genes.ts";
import { ARENA_DIR, type Project } from "../project/project.ts";
import { expectedFailure } from "../runtime/failure.ts";
import { ownSuitePath } from "./suite.ts";
import { suiteTrial } from "./trials.ts";

function sharedSuitePaths({ root }: Project): string[] {
  if (!existsSync(join(root, ARENA_DIR, "/"))) return [];
  return readdirSync(join(root, ARENA_DIR))
    .filter((name) => /^[^.].*\.json$/.test(name))
    .map((name) => `${ARENA_DIR}/${name}`)
    .sort();
}

/** The suites that do not load. They name no gene: it runs without them. */
export function suiteProblems(project: Project, genes: Gene[]): Problem[] {
  const paths = [...genes.map(ownSuitePath), ...sharedSuitePaths(project)];
  return paths.flatMap((path) => {
    try {
      suiteTrial(
        project,
        path.startsWith(`${ARENA_DIR}/`) ? "shared" : "own",
        path,
      );
      return [];
    } catch (thrown) {
      const error = expectedFailure(thrown);
      return [{ path, message: error.message, error }];
    }
  });
}
