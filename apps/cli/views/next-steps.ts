import { APP_RELAY } from "@rotifer/engine";
import { existsSync, lstatSync, realpathSync } from "node:fs";
import { basename, delimiter, join } from "node:path";
import { launcher } from "../mcp-launcher.ts";
import { quote } from "../terminal/shell-words.ts";
import { fromHere } from "./sources.ts";

const LONGEST_INPUT = 200;

/** The folders that npm and npx put on PATH are gone at the next prompt. */
function isOnPath(isOurs: (target: string) => boolean): boolean {
  return (process.env.PATH ?? "")
    .split(delimiter)
    .filter((folder) => basename(folder) !== ".bin")
    .map((folder) => join(folder, "rotifer"))
    .filter(existsSync)
    .slice(0, 1)
    .some(
      (found) =>
        !lstatSync(found).isSymbolicLink() || isOurs(realpathSync(found)),
    );
}

/** Run from a checkout or from inside the app, the command has no name in the shell yet. */
function namingStep(): string[] {
  const script = realpathSync(process.argv[1] ?? "");
  const installation = launcher.installation?.();
  const app = installation?.kind === "app" ? installation.command : undefined;
  const isOurs = (target: string): boolean =>
    app ? target === app || basename(target) === APP_RELAY : target === script;
  if (isOnPath(isOurs)) return [];
  const start = app ? quote(app) : `node ${quote(script)}`;
  return process.platform === "win32"
    ? [`function rotifer { ${app ? "& " : ""}${start} @args }`]
    : [`rotifer() { ${start} "$@"; }`];
}

function geneSteps(name: string, sampleInput: unknown): string[] {
  const input = JSON.stringify(sampleInput ?? {});
  const run = `rotifer run ${name} --input ${quote(input)}`;
  return [
    ...(input.length <= LONGEST_INPUT ? [run] : []),
    `rotifer test ${name}`,
    "rotifer arena run",
  ];
}

/** Commands to type after `init`, which work as they stand and with no network. */
export function nextSteps(
  root: string,
  gene: { name: string; sampleInput?: unknown } | undefined,
): string[] {
  const folder = fromHere(root).replace(/^-/, "./-");
  return [
    ...namingStep(),
    ...(folder === "." ? [] : [`cd ${quote(folder)}`]),
    ...(gene
      ? geneSteps(gene.name, gene.sampleInput)
      : ["rotifer new my-gene"]),
    "rotifer ui",
  ];
}
