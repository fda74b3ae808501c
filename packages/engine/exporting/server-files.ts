/** The files that the exported server runs on: our runtime, the genes, the agents and their index. */
import { readFileSync } from "node:fs";
import { formatJson } from "../project/json-files.ts";
import type { Phenotype } from "../project/phenotype.ts";
import { assetPath } from "../runtime/assets.ts";
import { sha256 } from "../runtime/sha256.ts";
import { isSkill } from "../skills/bundle-skill.ts";
import type { Gathered } from "./gather.ts";
import { licencesOf } from "./licences.ts";
import { apiOf } from "./served/api-address.ts";
import {
  agentFile,
  artifactFile,
  geneFile,
  INDEX_FILE,
  stampOf,
  type ServerIndex,
} from "./served/format.ts";

/** By path, with / between its steps. */
export type Files = Map<string, Buffer>;

/** Says which asset becomes which file of `runtime/`. The package's build writes it. */
export const RUNTIME_LIST = "standalone/files.json";

/** Any other key may tell of the exporter, such as the path that a gene was imported from. */
const SERVED_KEYS = [
  ...["domain", "version", "description", "inputSchema", "outputSchema"],
  ...[
    "network",
    "externalDependencies",
    "env",
    "fileSystem",
    "llmRequirements",
  ],
];

function served(phenotype: Phenotype): object {
  const kept = SERVED_KEYS.map((key): [string, unknown] => [
    key,
    phenotype[key],
  ]);
  return { ...Object.fromEntries(kept), api: apiOf(phenotype) };
}

function withRevision<T extends object>(part: T): T & { revision: string } {
  return { revision: sha256(JSON.stringify(part)).slice(0, 16), ...part };
}

export function jsonFile(value: unknown): Buffer {
  return Buffer.from(formatJson(value));
}

function runtimeFiles(): Files {
  // Our own build wrote the file, so its shape is known.
  const list = JSON.parse(
    readFileSync(assetPath(RUNTIME_LIST), "utf8"),
  ) as Record<string, string>;
  return new Map(
    Object.entries(list).map(([path, asset]) => [
      `runtime/${path}`,
      readFileSync(assetPath(asset)),
    ]),
  );
}

export function serverFiles(
  { tools, genes, agents }: Gathered,
  about: Pick<ServerIndex, "name" | "description" | "transport" | "limits">,
): { files: Files; index: ServerIndex } {
  const files = runtimeFiles();
  for (const [name, { part }] of agents)
    files.set(agentFile(name), jsonFile(withRevision(part)));
  for (const [name, { gene, build }] of genes) {
    const part = { isSkill: isSkill(build), phenotype: served(gene.phenotype) };
    files.set(geneFile(name), jsonFile(withRevision(part)));
    files.set(artifactFile(name), Buffer.from(build.artifact.bytes));
    const licences = licencesOf(build.files.map(({ path }) => path));
    if (licences)
      files.set(`genes/${name}/LICENSES.txt`, Buffer.from(licences));
  }
  const parts = [...files]
    .filter(([path]) => !path.endsWith(".txt"))
    .sort(([one], [other]) => (one < other ? -1 : 1))
    .map(([path, bytes]): [string, string] => [
      path,
      stampOf(path, bytes) ?? "",
    ]);
  const index = withRevision({
    ...about,
    tools,
    parts: Object.fromEntries(parts),
  });
  files.set(INDEX_FILE, jsonFile(index));
  return { files, index };
}
