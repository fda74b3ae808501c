/**
 * Keeps an inferred phenotype's schemas equal to its gene's types. The phenotype
 * holds a fingerprint of each schema as it was last written here, so that in any
 * checkout one that a person has edited is told apart, and left alone.
 */
import { findNodeAtLocation, parseTree, stripComments } from "jsonc-parser";
import type { JSONPath } from "jsonc-parser";
import { isDeepStrictEqual } from "node:util";
import { isUnchanged } from "../compiler/stamps.ts";
import { loadGene, type Gene } from "../project/genes.ts";
import { setJsonKeys } from "../project/json-edits.ts";
import type { Phenotype } from "../project/phenotype.ts";
import { saveProjectText } from "../project/text-files.ts";
import type { Workspace } from "../project/workspace.ts";
import { assetManifest } from "../runtime/assets.ts";
import { RotiferError } from "../runtime/failure.ts";
import { isJsonObject, sortedJson, type JsonObject } from "../runtime/json.ts";
import { sha256 } from "../runtime/sha256.ts";
import { SCHEMA_NAMES, type GeneTypes, type SchemaName } from "./jobs.ts";
import { askTypes, startTypeThread } from "./type-thread.ts";

/** What a build remembers of its inference. A grant is not tied to it: types are not code. */
export interface TypeRecord extends Pick<GeneTypes, "stamps" | "files"> {
  /** Covers the compiler, the entry and the schemas. Absent if they were not brought up to date. */
  key?: string;
  notes: string[];
}

function fingerprint(schema: unknown): string {
  return sha256(sortedJson(schema)).slice(0, 12);
}

/** The keys of a phenotype whose schemas are these, and follow the types from now on. */
export function inferredKeys(
  schemas: Record<SchemaName, unknown>,
): Record<SchemaName | "inferred", unknown> {
  const { inputSchema, outputSchema } = schemas;
  const inferred = {
    inputSchema: fingerprint(inputSchema),
    outputSchema: fingerprint(outputSchema),
  };
  return { inputSchema, outputSchema, inferred };
}

/** Whether a schema is ours to rewrite. */
function isFollowed(phenotype: Phenotype, name: SchemaName): boolean {
  const { inferred } = phenotype;
  if (!inferred || inferred === true) return inferred === true;
  const mark = inferred[name];
  return mark === true || mark === fingerprint(phenotype[name]);
}

function keyOf({ phenotype }: Gene, entry: string): string {
  const { inferred, inputSchema, outputSchema } = phenotype;
  const parts = JSON.stringify([entry, inferred, inputSchema, outputSchema]);
  return sha256(assetManifest().toolchainHash, parts);
}

/** Replaces a value. Where it has comments, only the keys that differ are touched. */
function rewrite(
  text: string,
  path: JSONPath,
  key: string,
  [old, wanted]: [unknown, unknown],
): string {
  if (isDeepStrictEqual(old, wanted)) return text;
  const tree = parseTree(text);
  const node = tree && findNodeAtLocation(tree, [...path, key]);
  const part = node ? text.slice(node.offset, node.offset + node.length) : "";
  if (
    stripComments(part) === part ||
    !isJsonObject(old) ||
    !isJsonObject(wanted)
  )
    return setJsonKeys(text, { [key]: wanted }, path);
  return Object.keys({ ...wanted, ...old }).reduce(
    (edited, inner) =>
      rewrite(edited, [...path, key], inner, [old[inner], wanted[inner]]),
    text,
  );
}

function withTypes(gene: Gene, types: GeneTypes, notes: string[]): string {
  const { phenotype } = gene;
  const { inferred } = phenotype;
  let { text } = gene.phenotypeSource;
  if (!inferred) return text;
  const marks: JsonObject = inferred === true ? {} : { ...inferred };
  for (const name of SCHEMA_NAMES) {
    if (inferred !== true && !inferred[name]) continue;
    const found = types[name];
    const isSame =
      "schema" in found && isDeepStrictEqual(found.schema, phenotype[name]);
    if (!isSame && !isFollowed(phenotype, name)) {
      notes.push(
        `${name} has been edited, so it no longer follows the types; set inferred.${name} to true to have it rewritten, or remove that key to keep it without this note`,
      );
      continue;
    }
    if ("error" in found) throw new RotiferError(found.error);
    // A phenotype that is only marked has `{}` when loaded, and nothing in its text.
    const old =
      inferred === true && !text.includes(name) ? undefined : phenotype[name];
    text = rewrite(text, [], name, [old, found.schema]);
    marks[name] = fingerprint(found.schema);
    notes.push(...found.notes);
  }
  return rewrite(text, [], "inferred", [inferred, marks]);
}

/** Fails where following the types would, and writes nothing. */
export async function checkTypes(
  { project, signal }: Workspace,
  gene: Gene,
  entry: string,
): Promise<void> {
  if (!gene.phenotype.inferred) return;
  const { root } = project;
  withTypes(gene, await askTypes("schemas", { root, entry }, signal), []);
}

/** One build's inference. Making it starts TypeScript loading, if that will be needed. */
export class TypeFollower {
  record: TypeRecord | undefined;
  readonly #gene: Gene;
  /** Undefined when there is nothing to do. */
  readonly #entry: string | undefined;

  constructor(gene: Gene, entry: string | undefined, last?: TypeRecord) {
    this.#gene = gene;
    if (!entry || !gene.phenotype.inferred) return;
    if (last?.key === keyOf(gene, entry) && last.stamps.every(isUnchanged)) {
      this.record = last;
      return;
    }
    this.#entry = entry;
    startTypeThread();
  }

  /** Rewrites the phenotype if need be, and updates the `Gene` in place. */
  async follow({ project, store, signal }: Workspace): Promise<void> {
    const [gene, entry] = [this.#gene, this.#entry];
    if (!entry) return;
    const { root } = project;
    const types = await askTypes("schemas", { root, entry }, signal);
    const { stamps, files } = types;
    const record: TypeRecord = { stamps, files, notes: [] };
    this.record = record;
    store.exclusively(() => {
      // It may have been saved while the types were read.
      const now = loadGene(project, gene.name);
      const text = withTypes(now, types, record.notes);
      if (text !== now.phenotypeSource.text)
        saveProjectText(root, now.phenotypeSource.file, text);
      Object.assign(gene, loadGene(project, gene.name));
    });
    record.key = keyOf(gene, entry);
  }
}
