/** Makes a gene of a skill that is downloaded from ClawHub, keeping its other files harmless. */
import { countOf } from "../presentation/amounts.ts";
import { freeGeneDir } from "../project/gene-folders.ts";
import { formatJson } from "../project/json-files.ts";
import type { Workspace } from "../project/workspace.ts";
import { fail } from "../runtime/failure.ts";
import { hasDotSegment } from "../runtime/path-steps.ts";
import { downloadSkill } from "./clawhub.ts";
import { SKILL_FILE } from "./skill-file.ts";
import { checkDistinct, unpack } from "./unpack.ts";
import {
  addSkill,
  SKILL_NAME,
  skillIn,
  SkillRequest,
  versionOf,
  WrappedSkill,
} from "./wrap-skill.ts";

const META_FILE = "_meta.json";
const ORIGIN_FILE = ".clawhub-origin.json";

/** In a gene's folder these mean nothing to us, so they cannot become its code, phenotype or recordings. */
const INERT = /^(?!recordings\/)[^/.]+\/|^[^/]+\.(md|txt)$|^licen[cs]e$/i;
/** These would make a folder a project, or redirect imports. */
const STEERING = /(^|\/)(node_modules\/|__MACOSX\/|rotifer\.json$)/i;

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
