/** Makes the code of a gene that has a SKILL.md and no source. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { GoodBuild } from "../compiler/build-records.ts";
import type { Bundle } from "../compiler/bundle.ts";
import type { SourceReader } from "../compiler/source-reader.ts";
import { unicodeEscapes } from "../presentation/visible-text.ts";
import {
  ARTIFACT_FILE,
  CARGO_FILE,
  MODULE_FILE,
  type Gene,
} from "../project/genes.ts";
import { readProjectBytes } from "../project/text-files.ts";
import { fail } from "../runtime/failure.ts";
import { EXPORT_HOOK } from "../runtime/guest/contract.ts";
import { isJsonObject, objectOf } from "../runtime/json.ts";
import { sha256 } from "../runtime/sha256.ts";
import { parseSkill, SKILL_FILE, type Skill } from "./skill-file.ts";

const NOTE =
  "No model was asked: result holds the skill's instructions for this request, to be followed by whoever reads them.";

/** Every artifact carries its source map, so this one also marks those of skills. */
const SOURCE_MAP = JSON.stringify({
  version: 3,
  file: SKILL_FILE,
  sources: [],
  names: [],
  mappings: "",
});

const PLACEHOLDER = /(\$ARGUMENTS\b|\{\{ *[\w-]+ *\}\})/;

/** It runs in the sandbox. `parts` holds text, and `[field]` for a placeholder. */
const RENDERER = `({ parts, types, required, note }) => (given) => {
  const refuse = (message) => ({ __rotifer_error: { message } });
  const typeOf = (value) =>
    value === null ? "null" : Array.isArray(value) ? "array" : typeof value;
  const input = typeof given === "string" ? { prompt: given } : given;
  if (typeOf(input) !== "object") return refuse("the input is not an object");
  const fields = new Map(Object.entries(input));
  for (const name of required)
    if (!fields.has(name)) return refuse(name + " is missing");
  for (const [name, type] of types)
    if (fields.has(name) && typeOf(fields.get(name)) !== type)
      return refuse(name + " must be of type " + type);

  const show = (value = "") =>
    typeof value === "string" ? value : JSON.stringify(value);
  const left = new Map(fields);
  const instructions = parts.map((part) => {
    if (typeof part === "string") return part;
    left.delete(part[0]);
    return show(fields.get(part[0]));
  });
  const prompt = show(left.get("prompt"));
  left.delete("prompt");
  const others = left.size > 0 ? JSON.stringify(Object.fromEntries(left), null, 2) : "";
  const request = [prompt, others].filter(Boolean).join("\\n\\n");
  const result = instructions.join("") + (request && "\\n\\n## Request\\n\\n" + request);
  return { result, mode: "instructions", note };
}`;

export function skillPath(gene: Pick<Gene, "dir">): string {
  return `${gene.dir}/${SKILL_FILE}`;
}

export function hasSkillFile(root: string, gene: Pick<Gene, "dir">): boolean {
  return existsSync(join(root, skillPath(gene)));
}

/**
 * The SKILL.md of a gene without source, unless it only describes a module or a crate.
 * `leftover` is the hash of an artifact whose source is gone.
 */
export function findSkill(
  root: string,
  gene: Pick<Gene, "dir"> & Partial<Gene>,
  leftover?: string,
): string | undefined {
  if (!hasSkillFile(root, gene)) return undefined;
  const has = (name: string): boolean => existsSync(join(root, gene.dir, name));
  // A crate that came in a package is a stranger's, and is never given to cargo.
  const isOwnCrate = has(CARGO_FILE) && gene.phenotype?.source !== "clawhub";
  if (has(MODULE_FILE) || isOwnCrate) return undefined;
  const artifact = readProjectBytes(root, `${gene.dir}/${ARTIFACT_FILE}`);
  const isModule =
    artifact && !artifact.includes(SOURCE_MAP) && sha256(artifact) !== leftover;
  return isModule ? undefined : skillPath(gene);
}

/** No import can name a Markdown file, so a build that read only one is a skill's. */
export function isSkill({ files }: Pick<GoodBuild, "files">): boolean {
  // An installed one may list its published module too.
  const read = files.filter(({ name }) => !name.endsWith(`/${MODULE_FILE}`));
  return (
    read.length === 1 &&
    read.every(({ name }) => name.endsWith(`/${SKILL_FILE}`))
  );
}

export function checkInstructions(file: string, { body }: Skill): void {
  if (body !== "") return;
  fail("bad-file", `${file} has no instructions`, {
    hint: "write them below the front matter",
  });
}

/** `{{name}}` is a placeholder only for a declared field: skills quote other templates too. */
function partsOf(body: string, fields: string[]): (string | [string])[] {
  return body.split(PLACEHOLDER).map((part, index) => {
    if (index % 2 === 0) return part;
    if (part === "$ARGUMENTS") return ["prompt"];
    const name = part.slice(2, -2).trim();
    return fields.includes(name) ? [name] : part;
  });
}

export async function bundleSkill(
  root: string,
  gene: Gene,
  reader: SourceReader,
): Promise<Bundle> {
  const file = skillPath(gene);
  const skill = await parseSkill(file, reader.readText(file));
  for (const name of [MODULE_FILE, CARGO_FILE])
    reader.note("status", join(root, gene.dir, name));
  checkInstructions(file, skill);

  const { inputSchema } = gene.phenotype;
  const { properties, required } = objectOf(inputSchema);
  const declared = Object.entries(objectOf(properties));
  const template = {
    parts: partsOf(
      skill.body,
      declared.map(([name]) => name),
    ),
    types: declared.flatMap(([name, schema]) =>
      isJsonObject(schema) && typeof schema.type === "string"
        ? [[name, schema.type.replace("integer", "number")]]
        : [],
    ),
    required: Array.isArray(required) ? required : [],
    note: NOTE,
  };
  // As character codes, no word of the skill is taken for the name of a global that it needs.
  const data = unicodeEscapes(JSON.stringify(template));
  return {
    code: `(async function(${EXPORT_HOOK}){"use strict";${EXPORT_HOOK}({express:(${RENDERER})(JSON.parse("${data}"))})})`,
    sourceMap: SOURCE_MAP,
  };
}
