import { z } from "zod";
import { expectedFailure } from "../runtime/failure.ts";
import { isProject, type Project } from "./project.ts";
import { readUserFile, writeUserFile, type User } from "./user.ts";

const FILE = "recent-projects.json";
const MOST_REMEMBERED = 12;

export const RecentProject = z.object({ root: z.string(), name: z.string() });
export type RecentProject = z.infer<typeof RecentProject>;

function remembered(user: User): RecentProject[] {
  try {
    return readUserFile(user, FILE, z.array(RecentProject)) ?? [];
  } catch (error) {
    // A damaged list of shortcuts is no reason to keep a project shut.
    expectedFailure(error);
    return [];
  }
}

/** The projects that the window has opened and that still exist, latest first. */
export function recentProjects(user: User): RecentProject[] {
  return remembered(user).filter(({ root }) => isProject(root));
}

export function rememberProject(user: User, { root, name }: Project): void {
  const others = remembered(user).filter((other) => other.root !== root);
  const recent = [{ root, name }, ...others].slice(0, MOST_REMEMBERED);
  try {
    writeUserFile(user, FILE, recent);
  } catch (error) {
    // Nor is one that cannot be written.
    expectedFailure(error);
  }
}
