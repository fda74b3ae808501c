import { fail, failure, type Failure, type InputOf } from "@rotifer/engine";
import { Option, type Command } from "commander";
import { chosenGene } from "../gene-folder.ts";
import type { Invocation } from "../invocation.ts";
import { dim } from "../terminal/text.ts";
import { describePreview, describePublished } from "../views/publishing.ts";

type Request = Omit<InputOf<"publish.preview">, "gene">;

interface Options extends Request {
  all?: boolean;
  dryRun?: boolean;
  trustUnsigned?: boolean;
  lang?: "ts" | "rust" | "wasm";
}

function notPublishable(names: string[]): Failure | undefined {
  if (names.length === 0) return undefined;
  return failure("not-publishable", `${names.join(", ")} cannot be published`, {
    hint: "put right what is listed, and try again",
  });
}

async function publishAll(
  cli: Invocation,
  request: Request,
  dryRun: boolean | undefined,
): Promise<void> {
  const { results } = await cli.call("publish.all", { ...request, dryRun });
  const stopped = results.filter(
    ({ status, preview }) =>
      status === "failed" || preview?.publishable === false,
  );
  const error = notPublishable(stopped.map(({ name }) => name));
  await cli.answer(cli.withFailure({ results }, error), () => {
    if (results.length === 0)
      cli.stdout.print(["This project has no gene of its own."]);
    for (const { status, published, preview, error } of results) {
      if (published) cli.stdout.print(describePublished(published));
      if (preview) cli.stdout.print([...describePreview(preview), ""]);
      if (!error) continue;
      if (status === "failed") cli.complain(error);
      else cli.stdout.print([dim(`Skipped: ${error.message}.`)]);
    }
  });
}

async function publish(
  cli: Invocation,
  argument: string | undefined,
  { all, dryRun, lang, trustUnsigned: _, ...request }: Options,
): Promise<void> {
  if (all) {
    if (argument !== undefined || lang) {
      fail("bad-argument", "--all does not go with a gene's name or --lang", {
        hint: "leave one of them out",
      });
    }
    return publishAll(cli, request, dryRun);
  }
  const gene = await chosenGene(cli, argument);
  const label = `Checking ${gene}`;
  if (lang) await cli.call("gene.compile", { gene, lang }, { label });
  const input = { ...request, gene };
  if (!dryRun) {
    const published = await cli.call("publish.gene", input, { label });
    return cli.answer(published, () =>
      cli.stdout.print(describePublished(published)),
    );
  }
  const preview = await cli.call("publish.preview", input, { label });
  const error = notPublishable(preview.publishable ? [] : [gene]);
  return cli.answer(cli.withFailure(preview, error), () =>
    cli.stdout.print([...describePreview(preview), dim("Nothing was sent.")]),
  );
}

export function addPublish(program: Command, cli: Invocation): void {
  program
    .command("publish")
    .description("publish a gene's version, with its source and its cases")
    .argument("[gene]", "default: the gene of this folder")
    .option("--all", "every gene but installed ones, and unedited samples")
    .option("--dry-run", "list what would be sent, and where; send nothing")
    .option("--description <text>", "in place of the phenotype's")
    .option("--changelog <text>", "what is new, in at most 500 characters")
    .option("--skip-arena", "neither wait for its rank, nor send a score")
    .option("--skip-vg", "publish whatever its V(g)")
    .option("--skip-security", "that, and whatever looks like a secret")
    .addOption(
      new Option(
        "--lang <language>",
        "refuse it unless it is made from this",
      ).choices(["ts", "rust", "wasm"]),
    )
    // Rotifer's own command needs it to run a gene outside a sandbox, which this never does.
    .addOption(new Option("--trust-unsigned").hideHelp())
    .action((gene: string | undefined, options: Options) =>
      publish(cli, gene, options),
    );

  for (const [name, description, outcome] of [
    [
      "unpublish",
      "stop offering a version that you published",
      "is no longer offered. Installed copies keep working.",
    ],
    ["republish", "offer an unpublished version again", "is offered again."],
  ] as const) {
    program
      .command(name)
      .description(description)
      .argument("<gene>", "name[@version], or an id")
      .option("--reason <text>", "for the registry's record")
      .action(async (reference: string, { reason }: { reason?: string }) => {
        const listing = await cli.call(`publish.${name}`, {
          reference,
          reason,
        });
        const state = listing.published ? "published" : "unpublished";
        await cli.answer(listing, () =>
          cli.stdout.print([
            `${listing.reference} ${listing.changed ? outcome : `was already ${state}.`}`,
          ]),
        );
      });
  }
}
