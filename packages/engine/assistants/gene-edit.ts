/** What an edit of a gene may hold, and the texts that it leads to. Nothing is written here. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { SCHEMA_NAMES } from "../inference/jobs.ts";
import { CARGO_FILE, listGenes } from "../project/genes.ts";
import { checkNotPinned } from "../project/installed.ts";
import { setJsonKeys } from "../project/json-edits.ts";
import { formatJson, parseJson, parseJsonAs } from "../project/json-files.ts";
import { GeneName } from "../project/names.ts";
import { Phenotype, PHENOTYPE_FILE, rivalKeys } from "../project/phenotype.ts";
import type { Project } from "../project/project.ts";
import { readProjectText } from "../project/text-files.ts";
import { expectedFailure, fail } from "../runtime/failure.ts";
import { isJsonObject, type JsonObject } from "../runtime/json.ts";
import { findDifference } from "../testing/difference.ts";
import { parseSuite, TestCase } from "../testing/suite.ts";
import { isAuthored } from "./gene-text.ts";

const SOURCE_FILE = "index.ts";
const SUITE_FILE = "testsuite.json";
/** Windows drops the dot at the end of a folder's name. */
const PLAIN_PATH = /^(\w[\w.-]*(?<!\.)\/)*\w[\w.-]*$/;
/** These would redirect imports, or make the folder a project with rules of its own. */
const STEERING = /(^|\/)(node_modules\/|(package|rotifer)\.json$)/i;

export const GeneEdit = z.strictObject({
  name: GeneName,
  source: z.string().optional().describe("The whole of index.ts."),
  phenotype: z
    .record(z.string(), z.unknown())
    .optional()
    .describe(
      "Keys to set in phenotype.json. Null removes one; the others are kept.",
    ),
  cases: z
    .array(TestCase)
    .optional()
    .describe("Replaces the cases of the gene's own suite."),
  files: z
    .record(z.string(), z.string().nullable())
    .optional()
    .describe(
      "Further source files, by their path in the gene's folder. Null removes one.",
    ),
  revision: z
    .string()
    .optional()
    .describe("Refuse the write unless the gene is still at this revision."),
});
export type GeneEdit = z.infer<typeof GeneEdit>;

interface JsonFile {
  text: string;
  value: JsonObject;
}

/** Undefined for a file that is missing or past mending key by key. */
export function readObject(root: string, file: string): JsonFile | undefined {
  try {
    const text = readProjectText(root, file) ?? "";
    const value = parseJson({ file, text });
    return isJsonObject(value) ? { text, value } : undefined;
  } catch (error) {
    expectedFailure(error);
    return undefined;
  }
}

function withKeys(old: JsonFile | undefined, keys: JsonObject): string {
  const wanted = Object.entries(keys).map(
    ([key, value]) => [key, value ?? undefined] as const,
  );
  if (!old) return formatJson(Object.fromEntries(wanted));
  const differing = wanted.filter(([key, value]) =>
    findDifference(old.value[key], value),
  );
  return setJsonKeys(old.text, Object.fromEntries(differing));
}

/** A gene that joins a domain starts from its rivals' schemas. Without any, they follow its types. */
function newPhenotype(project: Project, given: JsonObject): JsonObject {
  const domain = given.domain ?? project.defaultDomain;
  const rival = listGenes(project).genes.find(
    ({ phenotype }) => phenotype.domain === given.domain,
  );
  const unstated = SCHEMA_NAMES.filter(
    (name) => !rival && given[name] === undefined,
  );
  return {
    domain,
    version: "0.1.0",
    author: project.author,
    fidelity: given.network ? "Hybrid" : "Native",
    ...(rival
      ? rivalKeys(rival.phenotype)
      : { inputSchema: {}, outputSchema: {} }),
    ...(unstated.length > 0 && {
      inferred: Object.fromEntries(unstated.map((name) => [name, true])),
    }),
    ...given,
  };
}

/** A schema that an edit states is its author's, even if none has been inferred yet. */
function withStatedSchemas(old: JsonObject, given: JsonObject): JsonObject {
  const stated = SCHEMA_NAMES.filter((name) => given[name]);
  const marks =
    old.inferred === true
      ? { inputSchema: true, outputSchema: true }
      : old.inferred;
  if ("inferred" in given || !isJsonObject(marks)) return given;
  // One that is handed back as it was read goes on following.
  const taken = stated.filter(
    (name) => marks[name] && findDifference(old[name], given[name]),
  );
  if (taken.length === 0) return given;
  const rest = Object.entries(marks).filter(
    ([key]) => !taken.some((name) => name === key),
  );
  const blanks = SCHEMA_NAMES.filter((name) => old[name] === undefined);
  return {
    ...Object.fromEntries(blanks.map((name) => [name, {}])),
    ...given,
    inferred: rest.length > 0 ? Object.fromEntries(rest) : null,
  };
}

function checkExtraPath(path: string): void {
  const isOurs = [SOURCE_FILE, PHENOTYPE_FILE, SUITE_FILE].includes(
    path.toLowerCase(),
  );
  if (
    PLAIN_PATH.test(path) &&
    isAuthored(path) &&
    !isOurs &&
    !STEERING.test(path)
  )
    return;
  fail("bad-argument", `files may not hold ${JSON.stringify(path)}`, {
    hint: "name a code, JSON or text file in the gene's folder, such as lib/words.ts; the source, phenotype and cases have arguments of their own",
  });
}

/** cargo runs outside the sandbox, and a build script may read or run any file beside it. */
function checkNoCrate(project: Project, dir: string, edit: GeneEdit): void {
  if (Object.keys(edit.files ?? {}).length === 0) return;
  if (!existsSync(join(project.root, dir, CARGO_FILE))) return;
  fail(
    "bad-argument",
    `${dir} holds a crate, whose files only a person edits`,
    {
      hint: "set its phenotype and cases here, or write a rival in TypeScript",
    },
  );
}

/** The source and the further files, by their paths in the gene's folder. */
export function editedTexts({
  source,
  files = {},
}: GeneEdit): Map<string, string | null> {
  Object.keys(files).forEach(checkExtraPath);
  const texts = new Map(Object.entries(files));
  if (source?.trimStart().startsWith("```")) {
    fail("bad-argument", "source starts with a Markdown fence", {
      hint: "nothing was written; give the code alone, without the ``` lines",
    });
  }
  if (source !== undefined) texts.set(SOURCE_FILE, source);
  return texts;
}

/** The text that each file is to have, checked before any is written. */
export function planEdit(
  project: Project,
  dir: string,
  edit: GeneEdit,
): Map<string, string | null> {
  const { phenotype = {}, cases } = edit;
  const texts = editedTexts(edit);
  checkNoCrate(project, dir, edit);
  if (texts.size > 0) checkNotPinned(project.root, { name: edit.name, dir });

  let file = `${dir}/${PHENOTYPE_FILE}`;
  const old = readObject(project.root, file);
  let text = withKeys(
    old,
    old
      ? withStatedSchemas(old.value, phenotype)
      : newPhenotype(project, phenotype),
  );
  parseJsonAs(
    Phenotype,
    { file, text },
    "nothing was written; a phenotype needs domain, version, inputSchema and outputSchema",
  );
  texts.set(PHENOTYPE_FILE, text);

  if (cases?.length === 0) texts.set(SUITE_FILE, null);
  else if (cases) {
    file = `${dir}/${SUITE_FILE}`;
    text = withKeys(readObject(project.root, file), { testCases: cases });
    parseSuite(project, { file, text });
    texts.set(SUITE_FILE, text);
  }
  return texts;
}
