/** The tools that send a gene to the user's registry, and fetch one from it. */
import { catalogue, fail, type OutputOf } from "@rotifer/engine";
import { z } from "zod";
import { checkAllowed } from "../settings.ts";
import { tool } from "../tool.ts";
import { GeneName, Snapshot } from "./shapes.ts";

const MOST_LISTED = 20;

const Outcome = z.object({
  name: z.string(),
  status: z.enum(["published", "previewed", "skipped", "failed"]),
  geneId: z.string().optional(),
  version: z.string().optional(),
  registry: z.string().optional(),
  files: z
    .array(z.string())
    .optional()
    .describe(`Those that go along: the first ${MOST_LISTED}.`),
  fileCount: z.int().optional(),
  obstacles: z.array(z.string()),
  notes: z.array(z.string()),
});

function toOutcome({
  name,
  status,
  published,
  preview,
  error,
}: OutputOf<"publish.all">["results"][number]): z.infer<typeof Outcome> {
  const sent = published ?? preview;
  const standing = sent?.obstacles.filter(({ skipped }) => !skipped) ?? [];
  return {
    name,
    status,
    geneId: published?.geneId,
    version: sent?.version,
    registry: sent?.registry,
    files: sent?.files.slice(0, MOST_LISTED).map(({ path }) => path),
    fileCount: sent?.files.length,
    obstacles: (error ? [error] : standing)
      .slice(0, MOST_LISTED)
      .map(({ message, hint }) => `${message}; ${hint}`),
    notes: sent?.notes ?? [],
  };
}

export const publishGene = tool({
  name: "publish_gene",
  title: "Publish a gene",
  description:
    "Publish a gene, with its source and cases, to the user's registry, where others may read it. A version never changes, so raise it first. Its cases must pass, V(g) must be grade B or better, and it may hold no secret.",
  uses: ["publish.gene", "publish.preview", "publish.all"],
  input: {
    gene_name: GeneName.optional(),
    all: z.boolean().default(false).describe("Every gene of the user's own."),
    description: z.string().optional(),
    changelog: z.string().max(500).optional(),
    dry_run: z
      .boolean()
      .default(false)
      .describe("Only list what would be sent, and where."),
    skip_arena: z.boolean().default(false),
    skip_security: z
      .boolean()
      .default(false)
      .describe("Only on a server started with --allow skip-security."),
  },
  output: { success: z.boolean(), genes: z.array(Outcome) },
  async run(args, { perform, settings }) {
    const { gene_name: gene, description, changelog, dry_run: dryRun } = args;
    checkAllowed(settings, "skip-security", args.skip_security);
    const options = {
      description,
      changelog,
      skipArena: args.skip_arena,
      skipSecurity: args.skip_security,
    };
    let results: OutputOf<"publish.all">["results"];
    if (args.all) {
      ({ results } = await perform("publish.all", { ...options, dryRun }));
    } else if (gene === undefined) {
      fail("bad-argument", "gene_name is missing", {
        hint: "name a gene, or set all",
      });
    } else if (dryRun) {
      const preview = await perform("publish.preview", { ...options, gene });
      results = [{ name: gene, status: "previewed", preview }];
    } else {
      const published = await perform("publish.gene", { ...options, gene });
      results = [{ name: gene, status: "published", published }];
    }
    return {
      success: results.every(
        ({ status, preview }) =>
          status !== "failed" && preview?.publishable !== false,
      ),
      genes: results.map(toOutcome),
    };
  },
});

export const installGene = tool({
  name: "install_gene",
  title: "Install a gene",
  description:
    "Install a published gene into the project. It runs as it was published, and is granted nothing. To change it, write a rival.",
  uses: ["install.gene"],
  replaces: true,
  input: {
    gene_id: z
      .string()
      .describe("An id, a content hash, or [@owner/]name[@version]."),
    force: z
      .boolean()
      .default(false)
      .describe("Replace a gene of that name. rollback_gene undoes that."),
    name: z.string().optional().describe("Another name to give it here."),
  },
  output: {
    ...catalogue["install.gene"].output.omit({
      reference: true,
      wasmHash: true,
    }).shape,
    snapshot: Snapshot.nullable(),
  },
  run: ({ gene_id: reference, force, name }, { perform }) =>
    perform("install.gene", { reference, force, name }),
});
