/** Makes a gene of a skill. The gene appears whole or not at all. */
import { readdirSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { z } from "zod";
import { WrapPlan, WrapRequest } from "../importing/wrap-plan.ts";
import {
  addGene,
  freeGeneDir,
  type GeneFiles,
} from "../project/gene-folders.ts";
import { geneDir, listGenes } from "../project/genes.ts";
import { formatJson } from "../project/json-files.ts";
import { Phenotype, PHENOTYPE_FILE, rivalKeys } from "../project/phenotype.ts";
import { discardSnapshot } from "../project/snapshots.ts";
import { decodeText, readBytes } from "../project/text-files.ts";
import type { Workspace } from "../project/workspace.ts";
import { fail } from "../runtime/failure.ts";
import type { JsonObject } from "../runtime/json.ts";
import { checkInstructions } from "./bundle-skill.ts";
import { parseSkill, SKILL_FILE, type Skill } from "./skill-file.ts";
export const SKILL_NAME = /^skills?\.md$/i;

export const SkillRequest = WrapRequest.omit({ from: true, input: true });
export type SkillRequest = z.infer<typeof SkillRequest>;

export const WrappedSkill = WrapPlan.pick({
  name: true,
  dir: true,
  domain: true,
  rival: true,
  notes: true,
}).extend({
  kind: z.literal("skill"),
  files: z.array(z.string()).describe("Their paths in the gene's folder."),
});
export type WrappedSkill = z.infer<typeof WrappedSkill>;

const TEXT_SCHEMAS = {
  inputSchema: {
    type: "object",
    properties: {
      prompt: { type: "string", description: "What the skill is to do." },
    },
  },
  outputSchema: {
    type: "object",
    properties: {
      result: { type: "string" },
      mode: {
        enum: ["answer", "instructions"],
        description:
          "Whether result is a model's answer, or instructions to follow.",
      },
      note: { type: "string" },
    },
    required: ["result", "mode"],
  },
};

/** A phenotype's version has three numbers; a skill's may have fewer. */
export function versionOf(written = ""): string {
  const bare = written.replace(/^v/, "");
  const forms = [bare, `${bare}.0`, `${bare}.0.0`];
  return (
    forms.find((one) => Phenotype.shape.version.safeParse(one).success) ??
    "0.1.0"
  );
}

export async function skillIn(file: string, bytes: Uint8Array): Promise<Skill> {
  const skill = await parseSkill(file, decodeText(bytes, file));
  checkInstructions(file, skill);
  return skill;
}

/** In a domain that is named and has genes, a skill takes their schemas, and so can be ranked with them. */
export function addSkill(
  { project, store }: Workspace,
  { name, fidelity = "Wrapped", ownSchemas, ...asked }: SkillRequest,
  about: JsonObject,
  contents: GeneFiles,
): Omit<WrappedSkill, "notes"> {
  const domain = asked.domain ?? project.defaultDomain;
  const rival = ownSchemas
    ? undefined
    : listGenes(project).genes.find(
        ({ phenotype }) => phenotype.domain === asked.domain,
      );
  const schemas = rival ? rivalKeys(rival.phenotype) : TEXT_SCHEMAS;
  const phenotype = { domain, fidelity, ...about, ...schemas };
  const files = { ...contents, [PHENOTYPE_FILE]: formatJson(phenotype) };
  store.exclusively(() => {
    addGene(project, name, files);
    // It is of an earlier gene by this name, and no past of this one.
    discardSnapshot(project, name);
  });
  const dir = geneDir(project, name);
  return {
    name,
    dir,
    domain,
    kind: "skill",
    rival: rival?.name ?? null,
    files: Object.keys(files),
  };
}

function locateSkill(path: string): string {
  const stats =
    statSync(path, { throwIfNoEntry: false }) ??
    fail("not-found", `there is no file or folder ${path}`, {
      hint: "check the path",
    });
  if (stats.isDirectory()) {
    const name =
      readdirSync(path).find((one) => SKILL_NAME.test(one)) ??
      fail("not-found", `${path} has no ${SKILL_FILE}`, {
        hint: "`rotifer scan --skills` lists the skills in a folder",
      });
    return join(path, name);
  }
  if (/\.(md|markdown)$/i.test(path)) return path;
  return fail("bad-argument", `${basename(path)} is not a Markdown file`, {
    hint: `name a ${SKILL_FILE}, or its folder`,
  });
}

/** `path` is a SKILL.md or its folder. Only that file is copied, byte for byte. */
export async function wrapSkill(
  workspace: Workspace,
  request: SkillRequest,
  path: string,
): Promise<WrappedSkill> {
  freeGeneDir(workspace.project, request.name);
  const { project } = workspace;
  const file = locateSkill(resolve(project.root, path));
  const bytes =
    readBytes(file, file) ??
    fail("not-found", `there is no file ${file}`, { hint: "check the path" });
  const skill = await skillIn(file, bytes);
  const isLinkedTo = (name: string): boolean =>
    name !== basename(file) &&
    (skill.body.includes(`${name}/`) ||
      (name.includes(".") && skill.body.includes(name)));
  const mentioned = readdirSync(dirname(file)).filter(isLinkedTo);
  const about = {
    description: skill.description,
    version: versionOf(skill.version),
    author: project.author,
    source: "skill",
  };
  const added = addSkill(workspace, request, about, { [SKILL_FILE]: bytes });
  const notes =
    mentioned.length === 0
      ? []
      : [
          `The skill mentions ${mentioned.join(", ")}, which were not copied: a model is sent only ${SKILL_FILE}, and no script is run.`,
        ];
  return { ...added, notes };
}
