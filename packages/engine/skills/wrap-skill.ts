/** Makes a gene of a skill. The gene appears whole or not at all. */
import { readdirSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { z } from "zod";
import { WrapPlan, WrapRequest } from "../importing/wrap-plan.ts";
import { countOf } from "../presentation/amounts.ts";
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
import { hasDotSegment } from "../runtime/path-steps.ts";
import { checkInstructions } from "./bundle-skill.ts";
import { downloadSkill } from "./clawhub.ts";
import { parseSkill, SKILL_FILE, type Skill } from "./skill-file.ts";
import { checkDistinct, unpack } from "./unpack.ts";

const META_FILE = "_meta.json";
const ORIGIN_FILE = ".clawhub-origin.json";
const SKILL_NAME = /^skills?\.md$/i;

/** In a gene's folder these mean nothing to us, so they cannot become its code, phenotype or recordings. */
const INERT = /^(?!recordings\/)[^/.]+\/|^[^/]+\.(md|txt)$|^licen[cs]e$/i;
/** These would make a folder a project, or redirect imports. */
const STEERING = /(^|\/)(node_modules\/|__MACOSX\/|rotifer\.json$)/i;

export const SkillRequest = WrapRequest.omit({ from: true, input: true });
type SkillRequest = z.infer<typeof SkillRequest>;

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
type WrappedSkill = z.infer<typeof WrappedSkill>;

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
function versionOf(written = ""): string {
  const bare = written.replace(/^v/, "");
  const forms = [bare, `${bare}.0`, `${bare}.0.0`];
  return (
    forms.find((one) => Phenotype.shape.version.safeParse(one).success) ??
    "0.1.0"
  );
}

async function skillIn(file: string, bytes: Uint8Array): Promise<Skill> {
  const skill = await parseSkill(file, decodeText(bytes, file));
  checkInstructions(file, skill);
  return skill;
}

/** In a domain that is named and has genes, a skill takes their schemas, and so can be ranked with them. */
function addSkill(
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

/** ClawHub's archives have SKILL.md at the top; those made from a folder have it one level down. */
function fromTop(
  slug: string,
  all: Map<string, Buffer>,
): { main: Buffer; others: Map<string, Buffer> } {
  const [path, main] =
    [...all]
      .filter(([one]) => SKILL_NAME.test(one.replace(/^[^/]+\//, "")))
      .sort(
        ([one], [other]) =>
          Number(one.includes("/")) - Number(other.includes("/")),
      )[0] ??
    fail("not-found", `the archive of ${slug} has no ${SKILL_FILE}`, {
      hint: "nothing was written; it may be a plugin, and not a skill",
    });
  const top = path.slice(0, path.lastIndexOf("/") + 1);
  const others = [...all].flatMap(([one, bytes]) =>
    one !== path && one.startsWith(top)
      ? [[one.slice(top.length), bytes] as const]
      : [],
  );
  return { main, others: new Map(others) };
}

/** `reference` is `[owner/]slug[@version]`. */
export async function wrapFromClawhub(
  workspace: Workspace,
  request: SkillRequest,
  reference: string,
): Promise<WrappedSkill> {
  // Before any download.
  freeGeneDir(workspace.project, request.name);
  const found = await downloadSkill(
    workspace.user,
    reference,
    workspace.signal,
  );
  const { slug, version, skill: listed } = found;
  const all = await unpack(slug, found.archive);
  const { main, others } = fromTop(slug, all);
  const skill = await skillIn(`${slug}/${SKILL_FILE}`, main);
  others.delete(META_FILE);
  const kept = [...others]
    .filter(([path]) => !hasDotSegment(path) && !STEERING.test(path))
    .map(
      ([path, bytes]) =>
        [INERT.test(path) ? path : `package/${path}`, bytes] as const,
    );

  const author = found.owner?.handle ?? undefined;
  const about = {
    description: skill.description || (listed.summary ?? ""),
    version: versionOf(version),
    author,
    source: "clawhub",
    clawhub: {
      slug,
      version,
      originalAuthor: author,
      originalName: listed.displayName ?? undefined,
      ...listed.stats,
      migratedAt: new Date().toISOString(),
    },
  };
  const files = [
    [SKILL_FILE, main] as const,
    [ORIGIN_FILE, all.get(META_FILE) ?? formatJson({ slug, version })] as const,
    ...kept,
  ];
  checkDistinct(
    slug,
    files.map(([path]) => path),
  );
  const added = addSkill(workspace, request, about, Object.fromEntries(files));
  const leftOut = others.size - kept.length;
  const notes = [
    found.moderation?.isSuspicious &&
      `ClawHub marks ${slug} as suspicious. Read its ${SKILL_FILE} before you give it to an assistant.`,
    kept.length > 0 &&
      `It came with ${countOf(kept.length, "other file")}, kept for you to read: a model is sent only ${SKILL_FILE}, and no script is run.`,
    leftOut > 0 &&
      `Left out: ${countOf(leftOut, "file")} among dot-files, node_modules and rotifer.json.`,
  ];
  return { ...added, notes: notes.filter((note) => typeof note === "string") };
}
