/** What `rotifer doctor` checks of a project. Nothing in it is changed. */
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { listAgents } from "../agents/agent-files.ts";
import { countOf } from "../presentation/amounts.ts";
import type { Check, Finding } from "../project/check.ts";
import { listGenes } from "../project/genes.ts";
import {
  AGENTS_DIR,
  ARENA_DIR,
  STATE_DIR,
  type Project,
} from "../project/project.ts";
import type { Workspace } from "../project/workspace.ts";
import { expectedFailure, fail } from "../runtime/failure.ts";
import { DAMAGED_DIR, findDamage, findLogDamage } from "../store/damage.ts";
import { DATABASE_FILE, databaseFile, whyReadOnly } from "../store/location.ts";
import { checkNotNewer } from "../store/migrations.ts";
import { sqlite } from "../store/sqlite.ts";
import { suiteProblems } from "../testing/suite-problems.ts";
import { findTool, ToolName, TOOLS } from "../toolchains/find-tool.ts";
import { runTool } from "../toolchains/run-tool.ts";
import { trustedAt } from "../toolchains/trust.ts";
import { attempt, requireWritable } from "./machine-checks.ts";

const MOST_PROBLEMS = 20;
const TOOL_DEADLINE_MS = 15_000;

function damageIn(file: string): string | undefined {
  // One that may write would merge the log into the damage when it closes.
  const db = new (sqlite())(file, { readonly: existsSync(`${file}-wal`) });
  try {
    db.pragma("query_only = ON");
    db.pragma("trusted_schema = OFF");
    const damage = findDamage(db);
    if (damage === undefined) checkNotNewer(db);
    return damage;
  } finally {
    db.close();
  }
}

/** Without a project or its database, this still proves that SQLite loads. */
export function checkDatabase(project: Project | undefined): Finding {
  new (sqlite())(":memory:").close();
  const file = project && databaseFile(project.root);
  if (!file || !existsSync(file) || whyReadOnly(project.root))
    return { status: "passed", message: "SQLite loads" };
  const damage = findLogDamage(file) ?? damageIn(file);
  if (damage !== undefined) {
    fail("database", `${DATABASE_FILE} is damaged: ${damage}`, {
      hint: "the first command that meets the damage sets it aside; or move it yourself, with its -wal file",
    });
  }
  const aside = `${STATE_DIR}/${DAMAGED_DIR}`;
  const folder = join(project.root, aside);
  const count = (existsSync(folder) ? readdirSync(folder) : []).filter(
    (name) => !name.startsWith("."),
  ).length;
  return count === 0
    ? { status: "passed", message: `${DATABASE_FILE} is sound` }
    : {
        status: "warning",
        message: `${DATABASE_FILE} is sound, and ${aside} holds ${countOf(count, "damaged database")}`,
        hint: "remove that folder once you need none of the runs in it",
      };
}

function checkFolders({ root, genesDir }: Project): Finding {
  for (const folder of [".", genesDir, ARENA_DIR, AGENTS_DIR, STATE_DIR])
    requireWritable(join(root, folder));
  return existsSync(join(root, genesDir))
    ? { status: "passed", message: "writable" }
    : {
        status: "warning",
        message: `there is no folder ${JSON.stringify(genesDir)}`,
        hint: 'make it, or correct "genes_dir" in rotifer.json',
      };
}

function checkFiles(project: Project): Check[] {
  const { genes, problems: ofGenes } = listGenes(project);
  const { agents, problems: ofAgents } = listAgents(project);
  const problems = [...ofGenes, ...suiteProblems(project, genes), ...ofAgents];
  const checks = problems
    .slice(0, MOST_PROBLEMS)
    .map(({ path, error: { message, hint } }): Check => ({
      id: `file:${path}`,
      name: path,
      status: "failed",
      message,
      hint,
    }));
  const summary: Finding =
    problems.length === 0
      ? {
          status: "passed",
          message: `${countOf(genes.length, "gene")} and ${countOf(agents.length, "agent")} load`,
        }
      : {
          status: "failed",
          message: `${countOf(problems.length, "file")} cannot be loaded`,
        };
  return [{ id: "files", name: "Project files", ...summary }, ...checks];
}

/** Even a tool on the PATH takes settings from the project, so none is started without trust. */
async function checkTool(
  workspace: Workspace,
  name: ToolName,
): Promise<Finding> {
  const { purpose, install } = TOOLS[name];
  const tool = findTool(workspace, name);
  if (!tool)
    return {
      status: "skipped",
      message: `optional, not installed. ${purpose}`,
      hint: install,
    };
  if (trustedAt(workspace) === null) {
    return {
      status: "skipped",
      message: `${tool.path} was not run: the project is not trusted`,
      hint: "to use it, run `rotifer trust`",
    };
  }
  const broken = (why: string): Finding => ({
    status: "warning",
    message: `${tool.path} does not work: ${why}`,
    hint: install,
  });
  try {
    const { succeeded, stdout, stderr } = await runTool(
      workspace,
      tool,
      ["--version"],
      { deadlineMs: TOOL_DEADLINE_MS },
    );
    const said = (
      (succeeded ? stdout : stderr).trim().split("\n")[0] ?? ""
    ).slice(0, 200);
    return succeeded ? { status: "passed", message: said } : broken(said);
  } catch (error) {
    return broken(expectedFailure(error).message);
  }
}

export async function checkProject(workspace: Workspace): Promise<Check[]> {
  const { project } = workspace;
  let files: Check[];
  try {
    files = checkFiles(project);
  } catch (error) {
    const { message, hint } = expectedFailure(error);
    files = [
      { id: "files", name: "Project files", status: "failed", message, hint },
    ];
  }
  return [
    await attempt("folders", "Project folders", () => checkFolders(project)),
    ...files,
    ...(await Promise.all(
      ToolName.options.map((name) =>
        attempt(`tool:${name}`, name, () => checkTool(workspace, name)),
      ),
    )),
  ];
}
