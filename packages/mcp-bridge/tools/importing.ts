/** The tools that bring the user's existing code into the sandbox. */
import {
  catalogue,
  fail,
  hasDotSegment,
  pathWithin,
  realPath,
  SKILL_FOLDERS,
  type InputOf,
  type OutputOf,
} from "@rotifer/engine";
import { splitSource } from "@rotifer/engine/presentation";
import { basename, join, posix, resolve } from "node:path";
import { z } from "zod";
import { pageInput, PageOutput, pageOf } from "../paging.ts";
import type { Places } from "../places.ts";
import { tool, type Call } from "../tool.ts";
import { Fidelity } from "./shapes.ts";

const MOST_SKIPPED = 20;

const Scan = catalogue["code.scan"].output.shape;
const Wrapped = catalogue["gene.wrap"].output;
const Request = catalogue["gene.wrap"].input.shape;

/** Dot-folders are closed to assistants, apart from those that hold their own skills. */
async function skillsFolder(
  places: Places,
  base: string,
  given: string,
): Promise<string> {
  const inner = posix.normalize(given).replace(/\/$/, "");
  const usual = join(base, inner);
  return SKILL_FOLDERS.includes(inner) && realPath(usual) === usual
    ? usual
    : places.path(posix.isAbsolute(inner) ? inner : usual);
}

export const scanGenes = tool({
  name: "scan_genes",
  title: "Find code to wrap",
  description:
    "Find the exported TypeScript, JavaScript and Rust functions, or the SKILL.md files, that wrap_gene could make genes of.",
  uses: ["code.scan"],
  input: {
    path: z.string().default(".").describe("A file or folder."),
    skills: z.boolean().default(false).describe("Find skills instead."),
    skills_path: z.string().optional().describe("Find skills only here."),
    ...pageInput(50, 100),
  },
  output: {
    folder: Scan.folder,
    functions: Scan.functions,
    skills: Scan.skills,
    skipped: Scan.skipped,
    ...PageOutput.shape,
  },
  async run({ path, skills, skills_path, ...paging }, { perform, places }) {
    const base = await places.path(path);
    const findsSkills = skills || skills_path !== undefined;
    const scan = await perform("code.scan", {
      path: skills_path ? await skillsFolder(places, base, skills_path) : base,
      skills: findsSkills,
    });
    const project = await places.project();
    // Paths from the project can be given to wrap_gene as they are.
    const inner = pathWithin(project, scan.folder);
    const placed = (file: string): string => posix.join(inner ?? "", file);
    const { items: functions, ...functionPage } = pageOf(
      scan.functions,
      paging,
    );
    const { items: found, ...skillPage } = pageOf(scan.skills, paging);
    return {
      folder: inner === undefined ? scan.folder : project,
      functions: functions.map((one) => ({
        ...one,
        file: placed(one.file),
        declaredIn: one.declaredIn && placed(one.declaredIn),
      })),
      skills: found.map((one) => ({ ...one, file: placed(one.file) })),
      skipped: scan.skipped
        .slice(0, MOST_SKIPPED)
        .map((one) => ({ ...one, file: placed(one.file) })),
      ...(findsSkills ? skillPage : functionPage),
    };
  },
});

/** Like `skillsFolder`, for a skill or its folder. Its SKILL.md may itself be a link to elsewhere. */
async function skillPath(places: Places, given: string): Promise<string> {
  const base = await places.path(".");
  const path = resolve(base, given);
  const file = /\.(md|markdown)$/i.test(path) ? path : join(path, "SKILL.md");
  const isUsual = SKILL_FOLDERS.some((folder) => {
    const inner = pathWithin(join(base, folder), file);
    return inner !== undefined && !hasDotSegment(inner);
  });
  const found =
    isUsual && realPath(file) === file ? file : await places.path(file);
  // read_gene would give the copy, and so any of the user's notes.
  if (/^skills?\.md$/i.test(basename(realPath(found)))) return found;
  return fail("not-allowed", `${given} is not a SKILL.md`, {
    hint: "name a SKILL.md or its folder; the user can wrap any Markdown file with `rotifer wrap --from-skill`",
  });
}

async function wrapSkill(
  { perform, places, settings }: Call<"skill.wrap" | "skill.download">,
  request: Omit<InputOf<"skill.wrap">, "path">,
  {
    from_skill = ".",
    from_clawhub: slug,
  }: { from_skill?: string; from_clawhub?: string },
): Promise<OutputOf<"skill.wrap">> {
  if (slug === undefined)
    return perform("skill.wrap", {
      ...request,
      path: await skillPath(places, from_skill),
    });
  if (settings.recorded) {
    fail(
      "not-allowed",
      "this server was started with --recorded, and sends nothing",
      {
        hint: "the user can run `rotifer wrap --from-clawhub`",
      },
    );
  }
  return perform("skill.download", { ...request, slug });
}

export const wrapGene = tool({
  name: "wrap_gene",
  title: "Wrap a function or a skill",
  description:
    "Make a gene that calls an exported function of the project or of an installed npm package, with schemas from its types and a first case. With no function by that name, it makes a starter. It can wrap a skill instead. It never replaces code.",
  uses: ["gene.wrap", "skill.wrap", "skill.download"],
  replaces: true,
  input: {
    gene_name: z.string().describe("Lower case, such as slug-fast."),
    from: Request.from,
    from_skill: z
      .string()
      .optional()
      .describe("In place of from: a SKILL.md, or its folder."),
    from_clawhub: z
      .string()
      .optional()
      .describe("In place of from: the slug of a skill to download."),
    domain: z
      .string()
      .optional()
      .describe("If it has genes, the new one takes their schemas."),
    fidelity: Fidelity.optional(),
    own_schemas: Request.ownSchemas,
    input: z
      .record(z.string(), z.unknown())
      .optional()
      .describe("For the first case."),
  },
  output: {
    success: z.literal(true),
    ...Wrapped.pick({
      name: true,
      dir: true,
      domain: true,
      notes: true,
    }).shape,
    kind: z.enum([...Wrapped.shape.kind.options, "skill"]),
    ...Wrapped.pick({ source: true, schemasFrom: true, adapt: true }).partial()
      .shape,
    files: z.array(z.string()).describe("read_gene gives their text."),
    sampleInput: z.unknown().optional().describe("That of the first case."),
  },
  async run(args, call) {
    const { perform, places } = call;
    const { gene_name: name, from, domain, fidelity, input } = args;
    const { from_skill, from_clawhub, own_schemas: ownSchemas } = args;
    if ((from_skill ?? from_clawhub) !== undefined) {
      const given = [from_skill, from_clawhub, from, input];
      if (given.filter((one) => one !== undefined).length > 1) {
        fail(
          "bad-argument",
          "a skill goes with no other source, and no input",
          { hint: "give only one of from, from_skill and from_clawhub" },
        );
      }
      const request = { name, domain, fidelity, ownSchemas };
      return {
        ...(await wrapSkill(call, request, args)),
        success: true as const,
      };
    }
    // Only to refuse: otherwise the answer would tell which files there are elsewhere.
    if (from !== undefined) await places.path(splitSource(from).module);
    const wrapped = await perform("gene.wrap", {
      name,
      from,
      domain,
      fidelity,
      input,
      ownSchemas,
    });
    return {
      ...wrapped,
      success: true as const,
      files: Object.keys(wrapped.files),
      sampleInput: wrapped.firstCase?.input,
    };
  },
});
