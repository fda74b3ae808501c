/** Plans the wrap of a `pub fn`. It reads text, and runs no tool. */
import { codeOf, rustFunctions } from "../../inference/rust-functions.ts";
import { readProjectText } from "../../project/text-files.ts";
import type { Workspace } from "../../project/workspace.ts";
import { fail } from "../../runtime/failure.ts";
import { functionsOf, noSuchExport, type Source } from "../find-function.ts";
import { fitTo, type Schemas } from "../rival-fit.ts";
import { crateFiles, type Call } from "./crate-files.ts";
import { checkOwnCode, linkTo } from "./crate-link.ts";
import { isOptional, objectSchema, RustSchemas } from "./rust-schemas.ts";
import { parseType, splitBinding, type RustType } from "./rust-types.ts";

export interface RustCode {
  files: Record<string, string>;
  description: string;
  schemas: Schemas;
  notes: string[];
  adapt: string[] | undefined;
}

const ANY_TEXT = /^impl\s+(AsRef\s*<\s*str\s*>|Into\s*<\s*String\s*>)$/;

/** The first paragraph of the `///` comment above a line. */
function describe(text: string, line: number): string {
  const above = text
    .split(/\r?\n/)
    .slice(0, line - 1)
    .map((one) => one.trim());
  const start = above.findLastIndex((one) => !/^(\/\/\/|#\[)/.test(one)) + 1;
  const comment = above
    .slice(start)
    .filter((one) => one.startsWith("///"))
    .map((one) => one.slice(3).trim());
  return comment.slice(0, [...comment, ""].indexOf("")).join(" ");
}

/** An error of the file's own may have only a derived Debug; any other is taken to have Display. */
function errorFormat(code: string, error: RustType | undefined): "{}" | "{:?}" {
  if (!error) return "{}";
  if (/^(\(\)|Vec)$/.test(error.name)) return "{:?}";
  if (!/^\w+$/.test(error.name)) return "{}";
  const has = (pattern: string): boolean =>
    new RegExp(String.raw`${pattern}\s+${error.name}\b`).test(code);
  const isDisplayed =
    has(String.raw`Display\s+for`) ||
    has(String.raw`derive\s*\([^)]*\b(Error|Display)\b[^{};]*\b(enum|struct)`);
  return has(String.raw`\b(enum|struct)`) && !isDisplayed ? "{:?}" : "{}";
}

export async function planRust(
  workspace: Workspace,
  dir: string,
  source: Source,
  contract: Schemas | undefined,
): Promise<RustCode> {
  const { root } = workspace.project;
  const { name, kind, module } = source;
  const file = kind === "file" ? module : `node_modules/${module}`;
  checkOwnCode(root, dir, file);
  const text = readProjectText(root, file) ?? "";
  const found =
    rustFunctions(text).find((one) => one.name === name) ??
    noSuchExport(source, name, (await functionsOf(workspace, source)) ?? []);
  if (found.async) {
    fail("bad-argument", `${name} is async, and a Rust gene has no executor`, {
      hint: "wrap a plain function",
    });
  }

  const code = codeOf(text);
  const schemas = new RustSchemas(code);
  const parameters = found.parameters.map((written, place) => {
    const binding = splitBinding(written);
    const type = parseType(ANY_TEXT.test(binding.type) ? "&str" : binding.type);
    return {
      name: binding.name ?? `arg${place + 1}`,
      type,
      schema: schemas.of(type, `the parameter \`${written}\``),
      optional: isOptional(type),
    };
  });
  const returned = parseType(found.returns ?? "()");
  const [value, error] =
    returned.name === "Result" ? returned.parts : [returned];
  const result = schemas.of(
    value ?? parseType("()"),
    `the result \`${found.returns}\``,
  );
  const [only] = parameters.length === 1 ? parameters : [];
  const call: Call = {
    parameters,
    takesObject: only?.schema.properties !== undefined,
    returnsObject: result.properties !== undefined,
    errorFormat:
      returned.name === "Result" ? errorFormat(code, error) : undefined,
  };
  const own = {
    inputSchema:
      only && call.takesObject ? only.schema : objectSchema(parameters),
    outputSchema: call.returnsObject
      ? result
      : objectSchema([{ name: "result", schema: result, optional: false }]),
  };

  const fit = contract && fitTo(contract, own);
  const link = await linkTo(root, file, name);
  const site = { dir, file, link, usesSerde: /\bserde\b/.test(code) };
  const unknown = [...schemas.unknown].join(", ");
  return {
    files: crateFiles(site, call, fit?.renames ?? {}),
    description: describe(text, found.line),
    schemas: own,
    adapt: fit?.misfits,
    notes: [
      ...(fit?.notes ?? []).map((note) => note.replace("index.ts", "main.rs")),
      ...(unknown && !contract
        ? [
            `the schemas allow anything for ${unknown}, whose JSON form is up to serde; narrow them in phenotype.json`,
          ]
        : []),
      ...(/\bprint(ln)?!/.test(code)
        ? [
            `${file} prints to stdout, where the gene's output goes; log with eprintln! instead`,
          ]
        : []),
    ],
  };
}
