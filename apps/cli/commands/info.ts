import type { OutputOf } from "@rotifer/engine";
import {
  describeAccess,
  describeOrigin,
  describePlacing,
  formatBytes,
  formatScore,
} from "@rotifer/engine/presentation";
import type { Command } from "commander";
import type { Invocation } from "../invocation.ts";
import { numberColumn, table, type Column } from "../terminal/table.ts";
import { bold, dim, linesOf, yellow, type Text } from "../terminal/text.ts";
import { dateOf, oneLine, PLACING_COLUMNS } from "../views/found-genes.ts";

type Detail = OutputOf<"gene.detail">;
type Compared = OutputOf<"gene.compare">["genes"][number];

const REFERENCE =
  "a name, @owner/name[@version], shipped:name, an id or a content hash";

function describeReach({ access }: Detail): Text[] {
  if (!access) return [yellow("not known: its phenotype does not load")];
  const rights = describeAccess(access).map(
    ({ verb, subject, rest }) => `${verb} ${subject}${rest}`,
  );
  return rights.length > 0 ? rights : ["nothing outside the sandbox"];
}

function describeDetail(gene: Detail): Text[] {
  const isPublished = gene.origin === "registry";
  const { reputationScore: reputation } = gene;
  const facts: [string, Text[] | false][] = [
    [
      "From",
      [
        describeOrigin(gene.origin, "The registry") +
          (isPublished && !gene.published ? ", where it is unpublished" : ""),
      ],
    ],
    ["Domain", [`${gene.domain} (${gene.fidelity})`]],
    ["Rank", [describePlacing(gene.placing)]],
    ["Reaches", describeReach(gene)],
    ["Size", gene.wasmSize > 0 && [formatBytes(gene.wasmSize)]],
    ["Downloads", isPublished && [`${gene.downloads} of this version`]],
    ["Reputation", reputation !== null && [formatScore(reputation)]],
    ["Published", isPublished && [dateOf(gene.createdAt)]],
    ["Changelog", gene.changelog !== null && linesOf(gene.changelog)],
    ["Id", isPublished && [gene.id]],
  ];
  return [
    [bold(gene.reference), ` ${gene.version}`],
    ...(gene.description ? linesOf(gene.description) : []),
    "",
    ...facts.flatMap(([title, lines]) =>
      (lines || []).map((line, at) => [
        dim((at === 0 ? title : "").padEnd(12)),
        line,
      ]),
    ),
    ...(gene.readme ? ["", ...linesOf(gene.readme.trim())] : []),
  ];
}

function describeSource({ files, packages }: OutputOf<"gene.source">): Text[] {
  if (files.length === 0) return ["It was published without its source."];
  return [
    ...files.flatMap(({ path, size, text }) => [
      bold(path),
      ...(text === null
        ? [dim(`${formatBytes(size)}, not shown`)]
        : linesOf(text.trimEnd())),
      "",
    ]),
    ...packages.map(({ name, version }) => dim(`Bundles ${name} ${version}`)),
  ];
}

const COMPARED: Column<Compared>[] = [
  {
    title: "Gene",
    whenNarrow: "cut last",
    cell: ({ reference, version }) => `${reference} ${version}`,
  },
  { title: "From", cell: ({ origin }) => origin },
  { title: "Domain", whenNarrow: "drop", cell: ({ domain }) => domain },
  ...PLACING_COLUMNS.filter(
    ({ title }) => !["Gene", "Standing"].includes(title),
  ).map((column) => ({
    ...column,
    cell: ({ placing }: Compared) => column.cell(placing),
  })),
  {
    ...numberColumn("Downloads", ({ origin, downloads }) =>
      origin === "registry" ? downloads : null,
    ),
    whenNarrow: "drop",
  },
  {
    ...numberColumn(
      "Reputation",
      ({ reputationScore }) => reputationScore,
      formatScore,
    ),
    whenNarrow: "drop",
  },
];

const VERSIONS: Column<OutputOf<"registry.versions">["versions"][number]>[] = [
  { title: "Version", cell: ({ version }) => version },
  {
    title: "",
    cell: ({ latest, published }) =>
      latest ? "latest" : published ? "" : yellow("unpublished"),
  },
  { title: "Published", cell: ({ createdAt }) => dateOf(createdAt) },
  {
    title: "Changelog",
    whenNarrow: "cut",
    cell: ({ changelog }) => oneLine(changelog),
  },
];

export function addInfo(program: Command, cli: Invocation): void {
  program
    .command("info")
    .description("describe a gene: its rank, what it reaches and its README")
    .argument("<gene>", REFERENCE)
    .option("--source", "print its source instead")
    .action(async (gene: string, options: { source?: boolean }) => {
      if (options.source) {
        const source = await cli.call("gene.source", { gene });
        return cli.answer(source, () =>
          cli.stdout.print(describeSource(source)),
        );
      }
      const detail = await cli.call("gene.detail", { gene });
      return cli.answer(detail, () => cli.stdout.print(describeDetail(detail)));
    });

  program
    .command("compare")
    .description("compare genes by what has been measured")
    .argument("<genes...>", `two or more: ${REFERENCE}`)
    .action(async (genes: string[], _options: unknown, command: Command) => {
      if (genes.length < 2) command.error("compare needs at least two genes");
      const compared = await cli.call("gene.compare", { genes });
      await cli.answer(compared, () =>
        cli.stdout.print([
          ...table(COMPARED, compared.genes, cli.stdout.width()),
          "",
          compared.recommendation,
        ]),
      );
    });

  program
    .command("versions")
    .description("list a published gene's versions, with their changelogs")
    .argument(
      "<gene>",
      "a name or @owner/name; with a second argument, the owner",
    )
    .argument("[name]")
    .action(async (first: string, name: string | undefined) => {
      const gene = name ? `@${first.replace(/^@/, "")}/${name}` : first;
      const listed = await cli.call("registry.versions", { gene });
      await cli.answer(listed, () =>
        cli.stdout.print(
          listed.count > 0
            ? table(VERSIONS, listed.versions, cli.stdout.width())
            : [
                `The registry has no version of ${gene}. Look for it with \`rotifer search\`.`,
              ],
        ),
      );
    });
}
