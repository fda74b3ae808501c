import { fail } from "@rotifer/engine";
import { existsSync, realpathSync } from "node:fs";
import { join, relative, sep } from "node:path";
import type { Invocation } from "./invocation.ts";

/** The project's genes by name, those that do not load included. */
export async function geneNames(cli: Invocation): Promise<string[]> {
  const { genes, problems } = await cli.call("gene.list", {});
  return [
    ...genes.map(({ name }) => name),
    ...problems.flatMap(({ geneName }) => geneName ?? []),
  ];
}

/** The name of the folder among the genes that is `path`, or holds it. */
async function folderAt(
  cli: Invocation,
  path: string,
): Promise<string | undefined> {
  const { root, genesDir } = await cli.call("project.info", {});
  if (!existsSync(path)) return undefined;
  const inner = relative(join(root, genesDir), realpathSync.native(path));
  return inner.split(sep)[0];
}

/** The gene whose folder is `path`, or holds it. */
export async function geneAt(
  cli: Invocation,
  path: string,
): Promise<string | undefined> {
  const folder = await folderAt(cli, path);
  return (await geneNames(cli)).find((name) => name === folder);
}

/** The gene given by its name or its path, or else the one that the user is in. It may lack its phenotype yet. */
export async function impliedGene(
  cli: Invocation,
  argument: string | undefined,
): Promise<string | undefined> {
  const isName = argument !== undefined && !/^\.|[\\/]/.test(argument);
  if (isName) return argument;
  const folder = await folderAt(cli, argument ?? ".");
  if (folder === undefined) return argument;
  if ((await geneNames(cli)).includes(folder)) return folder;
  const { folders } = await cli.call("gene.unwrapped", {});
  return folders.some(({ name }) => name === folder) ? folder : argument;
}

/** As `impliedGene`, for a command that cannot do without one. */
export async function chosenGene(
  cli: Invocation,
  argument: string | undefined,
): Promise<string> {
  return (
    (await impliedGene(cli, argument)) ??
    fail("bad-argument", "no gene was named", {
      hint: "name one of those that `rotifer list` shows, or run this in a gene's folder",
    })
  );
}
