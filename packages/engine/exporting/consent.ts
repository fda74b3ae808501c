/** What an assistant may not write over a server that is already there, without a person's yes. */
import type { Gene } from "../project/genes.ts";
import { expectedFailure, fail } from "../runtime/failure.ts";
import { isJsonObject } from "../runtime/json.ts";
import type { Gathered } from "./gather.ts";
import { oneLine } from "./markdown.ts";
import { keyOfRight, reachOf } from "./reach.ts";
import type { ExportPreview, Reach } from "./report.ts";
import {
  agentFile,
  artifactFile,
  ENTRY_FILE,
  geneFile,
  INDEX_FILE,
  STARTED_FILE,
} from "./served/format.ts";
import { folderReader, readIndex } from "./served/index-file.ts";
import { Parts } from "./served/parts.ts";
import type { Files } from "./server-files.ts";

export interface Consent {
  /** What the person has said yes to, of the details of an earlier refusal. */
  allowed?: string[];
  /** The workbench wrote every gene's code itself. */
  isCodeOurs?: boolean;
}

/** What the server in the folder can do today. One that does not load can do nothing. */
function servedIn(out: string): { genes: Gene[]; tools: string[] } {
  try {
    const parts = new Parts(readIndex(out), folderReader(out));
    return {
      genes: parts.geneNames.map((name) => parts.gene(name).gene),
      tools: parts.index.tools.map(({ toolName }) => toolName),
    };
  } catch (error) {
    expectedFailure(error);
    return { genes: [], tools: [] };
  }
}

/**
 * A new folder runs nothing until a person gives it to a client. A server that
 * is already there may be in a client's settings, with secrets in its .env, and
 * would run whatever is written over it. This gives what no person has allowed of that.
 */
function reachToAllow(
  out: string,
  files: Files,
  { reach, ungranted }: ExportPreview,
  isCodeOurs: boolean,
): Reach[] {
  const read = folderReader(out);
  if (!read(ENTRY_FILE) && !read(".env")) return [];
  const served = reachOf(servedIn(out).genes);
  const isSameCode = (gene: string): boolean => {
    const present = read(artifactFile(gene));
    return (
      present !== undefined &&
      files.get(artifactFile(gene))?.equals(present) === true
    );
  };
  return reach.filter((right) => {
    const had = served.find((one) => keyOfRight(one) === keyOfRight(right));
    return right.genes
      .filter((gene) => ungranted.includes(gene))
      .some(
        (gene) =>
          !had ||
          !(isCodeOurs || (had.genes.includes(gene) && isSameCode(gene))),
      );
  });
}

/**
 * With the same hosts and secrets, a tool can still gain an operation or lose
 * its approval. Until a server is set up or started, it holds nobody's authority.
 */
function changesToAllow(
  out: string,
  writes: Files,
  { tools, agents, genes, preview }: Gathered,
): string[] {
  const read = folderReader(out);
  const isInUse = read(".env") ?? read(STARTED_FILE);
  if (!isInUse || preview.reach.length === 0) return [];
  const routeOf = (name: string): string => {
    const api = genes.get(name)?.gene.phenotype.api;
    return isJsonObject(api)
      ? oneLine(`${String(api.method)} ${String(api.path)}`)
      : name;
  };
  const served = servedIn(out).tools;
  const changes = tools.flatMap(({ toolName, kind, target }) => {
    const agent = kind === "agent" ? agents.get(target) : undefined;
    const called = [...(agent?.genes ?? [target])];
    const own = agent ? agentFile(target) : geneFile(target);
    const paths = [own, ...called.map(geneFile), ...called.map(artifactFile)];
    const isNew = !served.includes(toolName);
    if (!isNew && !paths.some((path) => writes.has(path))) return [];
    const calls = called.map(routeOf).join(", ") || "nothing";
    const unasked = agent?.kinds.has("ask-user") ? "" : ", with no approval";
    return `${toolName}: a ${isNew ? "new" : "changed"} tool that calls ${calls}${unasked}`;
  });
  const parts = [...writes.keys()].filter(
    (path) => path === INDEX_FILE || /^(agents|genes)\//.test(path),
  );
  return changes.length > 0 ? changes : parts.map((path) => `${path}: changed`);
}

/** The failure's `details` are the lines to put to the person. */
export function requireConsent(
  out: string,
  { files, writes }: { files: Files; writes: Files },
  gathered: Gathered,
  { allowed = [], isCodeOurs = false }: Consent,
): void {
  const asked = [
    ...reachToAllow(out, files, gathered.preview, isCodeOurs).map(
      ({ subject, use }) => `${subject}: ${use}`,
    ),
    ...changesToAllow(out, writes, gathered),
  ];
  if (asked.every((one) => allowed.includes(one))) return;
  fail(
    "not-granted",
    `the server in ${out} may be in use, and no person has allowed this change to it, so nothing was written`,
    {
      hint: "write to a new folder, or have the user do this from the command line",
      details: asked,
    },
  );
}
