import { existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { z } from "zod";
import { runArena, Standings } from "../arena/domains.ts";
import { importedProjectFiles } from "../compiler/build-records.ts";
import { initProject, provideProject } from "../project/init.ts";
import { LimitFields } from "../project/limit-settings.ts";
import { Domain } from "../project/names.ts";
import { Phenotype } from "../project/phenotype.ts";
import { isProject, type Project } from "../project/project.ts";
import {
  RecentProject,
  recentProjects,
  rememberProject,
} from "../project/recent.ts";
import { expandHome } from "../project/user.ts";
import { watchProject } from "../project/watch.ts";
import { fail } from "../runtime/failure.ts";
import { operation, type Context } from "./operation.ts";

const ProjectInfo = z.object({
  root: z.string(),
  name: z.string(),
  genesDir: z.string(),
  defaultDomain: z.string(),
  limits: z.object(LimitFields),
});

const Dir = z.string().min(1).describe("A folder; ~ is the user's home.");

function describe({
  root,
  name,
  genesDir,
  defaultDomain,
  limits,
}: Project): z.infer<typeof ProjectInfo> {
  return { root, name, genesDir, defaultDomain, limits };
}

function openAndRemember(
  context: Context,
  dir: string,
): z.infer<typeof ProjectInfo> {
  const { project } = context.open(dir);
  rememberProject(context.user, project);
  return describe(project);
}

async function openSample(
  context: Context,
): Promise<z.infer<typeof ProjectInfo>> {
  const dir = join(context.user.home, "Rotifer", "sample");
  if (!isProject(dir)) {
    provideProject(dir, context.user, {
      contents: "sample",
      domain: "text.slug",
    });
    await runArena(context.open(dir));
  }
  return openAndRemember(context, dir);
}

export const projectOperations = {
  "project.init": operation({
    description:
      "Make a project of a folder, new or existing, without overwriting anything, and rank its genes.",
    effect: "writes",
    input: z.strictObject({
      dir: Dir,
      contents: z.enum(["genesis", "sample", "empty"]).default("genesis"),
      domain: Domain.default("general").describe(
        "The domain that new genes start with.",
      ),
      fidelity: Phenotype.shape.fidelity
        .unwrap()
        .optional()
        .describe("That of the starter gene, hello-world."),
    }),
    output: ProjectInfo.extend({
      created: z.array(z.string()),
      kept: z.array(z.string()),
      ...Standings.shape,
    }),
    async run({ dir, ...options }, context) {
      const { project, created, kept } = initProject(
        expandHome(context.user, dir),
        context.user,
        options,
      );
      return {
        ...describe(project),
        created,
        kept,
        ...(await runArena(context.open(project.root))),
      };
    },
  }),

  "project.open": operation({
    description:
      "Open the project in a folder, and put it first among the recent ones.",
    effect: "writes",
    input: z.strictObject({ dir: Dir }),
    output: ProjectInfo,
    run: ({ dir }, context) =>
      openAndRemember(context, expandHome(context.user, dir)),
  }),

  "project.resume": operation({
    description:
      "Open the most recent project, or on the first launch the sample.",
    effect: "writes",
    input: z.strictObject({}),
    output: ProjectInfo,
    run(_input, context) {
      const [latest] = recentProjects(context.user);
      return latest
        ? openAndRemember(context, latest.root)
        : openSample(context);
    },
  }),

  "project.sample": operation({
    description:
      "Open the sample project, copying it to ~/Rotifer/sample if it is not there.",
    effect: "writes",
    input: z.strictObject({}),
    output: ProjectInfo,
    run: (_input, context) => openSample(context),
  }),

  "project.info": operation({
    description: "The project's name, folders and limits.",
    effect: "reads",
    input: z.strictObject({}),
    output: ProjectInfo,
    run: (_input, context) => describe(context.open().project),
  }),

  "project.recent": operation({
    description: "The projects opened lately, latest first.",
    effect: "reads",
    input: z.strictObject({}),
    output: z.object({ projects: z.array(RecentProject) }),
    run: (_input, { user }) => ({ projects: recentProjects(user) }),
  }),

  "project.browse": operation({
    description:
      "List the folders in a folder, for choosing a project without a native dialog.",
    effect: "reads",
    input: z.strictObject({ dir: Dir.default("~") }),
    output: z.object({
      dir: z.string(),
      parent: z.string().nullable(),
      isProject: z.boolean(),
      folders: z.array(
        z.object({
          name: z.string(),
          path: z.string(),
          isProject: z.boolean(),
        }),
      ),
    }),
    run(input, { user }) {
      const wanted = resolve(expandHome(user, input.dir));
      if (!existsSync(wanted) || !statSync(wanted).isDirectory()) {
        fail("not-found", `there is no folder ${wanted}`, {
          hint: "check the path",
        });
      }
      const dir = realpathSync.native(wanted);
      const folders = readdirSync(dir, { withFileTypes: true })
        .filter(({ name }) => !name.startsWith(".") && name !== "node_modules")
        .filter(
          (entry) =>
            entry.isDirectory() ||
            (entry.isSymbolicLink() && existsSync(join(dir, entry.name, "/"))),
        )
        .map(({ name }) => ({
          name,
          path: join(dir, name),
          isProject: isProject(join(dir, name)),
        }));
      return {
        dir,
        parent: dirname(dir) === dir ? null : dirname(dir),
        isProject: isProject(dir),
        folders,
      };
    },
  }),

  "project.watch": operation({
    description:
      'Emit a "changed" event when watching begins, and for each change to the project, until cancelled.',
    effect: "reads",
    input: z.strictObject({}),
    output: z.object({}),
    async run(_input, context) {
      const workspace = context.open();
      await watchProject(
        workspace,
        () => importedProjectFiles(workspace),
        (change) => context.emit({ type: "changed", ...change }),
      );
      return {};
    },
  }),
};
