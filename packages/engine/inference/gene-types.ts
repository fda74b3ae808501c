/** The schemas that the signature of a gene's `express` stands for. */
import { join } from "node:path";
import ts from "typescript";
import { expectedFailure, fail } from "../runtime/failure.ts";
import { isJsonObject, type JsonObject } from "../runtime/json.ts";
import { MIB } from "../runtime/limits.ts";
import { annotate } from "./annotations.ts";
import { joinChoices } from "./definitions.ts";
import type { GeneTypes, Inferred, JobOf } from "./jobs.ts";
import { isAbsent, type Direction } from "./json-fitness.ts";
import { exportsOf } from "./module-exports.ts";
import { originsOf, typeNodeOf } from "./origins.ts";
import { SchemaWriter } from "./schema-writer.ts";
import { TypedProgram } from "./typed-program.ts";

const MOST_NOTES = 4;
/** In the order in which the sandbox looks for them. */
const ENTRY_NAMES = ["express", "default", "main"];

/** Adds the defaults in a parameter such as `{ limit = 10 }`. */
function withDefaults(
  program: TypedProgram,
  schema: JsonObject,
  node: ts.Node,
): JsonObject {
  if (!ts.isParameter(node) && !ts.isBindingElement(node)) return schema;
  if (!ts.isObjectBindingPattern(node.name)) return schema;
  if (!isJsonObject(schema.properties)) return schema;
  const properties = new Map(Object.entries(schema.properties));
  for (const element of node.name.elements) {
    const key = element.propertyName ?? element.name;
    const name = "text" in key ? key.text : "";
    const field = properties.get(name);
    if (!isJsonObject(field)) continue;
    const inner = withDefaults(program, field, element);
    properties.set(name, annotate(program, inner, element));
  }
  return { ...schema, properties: Object.fromEntries(properties) };
}

const ONE_ARGUMENT =
  "express gets its whole input as its first argument; for several values, take an object, as in express({ a, b }: { a: number; b: number })";

/** Rotifer's genes may have a context there, but never a string or a number. */
function hasSecondInput(signature: ts.Signature): boolean {
  const { StringLike, NumberLike, BooleanLike } = ts.TypeFlags;
  return (
    signature.parameters.length > 1 &&
    (signature.getTypeParameterAtPosition(1).flags &
      (StringLike | NumberLike | BooleanLike)) !==
      0
  );
}

function inputOf(
  program: TypedProgram,
  writer: SchemaWriter,
  signature: ts.Signature,
): JsonObject {
  const node = signature.parameters[0]?.valueDeclaration;
  const type = signature.getTypeParameterAtPosition(0);
  if (!node || isAbsent(type)) return { type: "object" };
  const written = typeNodeOf(node);
  return [...originsOf(program.checker, written), node].reduce(
    (schema, origin) => withDefaults(program, schema, origin),
    writer.write(type, { path: "input", node, written }),
  );
}

function outputOf(
  { checker }: TypedProgram,
  writer: SchemaWriter,
  signature: ts.Signature,
  entry: ts.Node,
): JsonObject {
  const returned = signature.getReturnType();
  const type = checker.getAwaitedType(returned) ?? returned;
  // A function that so far only throws says nothing of its output.
  if (isAbsent(type)) return {};
  const { declaration } = signature;
  const written = declaration?.type;
  return writer.write(type, {
    path: "output",
    node: declaration ?? entry,
    written: written && ts.isTypeNode(written) ? written : undefined,
  });
}

function infer(
  program: TypedProgram,
  file: string,
  direction: Direction,
): Inferred {
  try {
    const { checker, entry } = program;
    const module = entry && checker.getSymbolAtLocation(entry);
    const exported = module && exportsOf(checker, module);
    const signatures = ENTRY_NAMES.map((name) => exported?.get(name))
      .find(Boolean)
      ?.type.getCallSignatures();
    if (!entry || !signatures?.length) {
      fail("bad-type", `${file} exports no express whose type is known`, {
        hint: "export a function named express, or give the one that you export a type",
        location: { file, line: 1, column: 1 },
      });
    }
    const writer = new SchemaWriter(program, direction);
    const schemas = signatures.map((signature) =>
      direction === "input"
        ? inputOf(program, writer, signature)
        : outputOf(program, writer, signature, entry),
    );
    const definitions = schemas.flatMap((one) =>
      isJsonObject(one.definitions) ? Object.entries(one.definitions) : [],
    );
    const schema = joinChoices(
      schemas.map(({ definitions: _shared, ...rest }) => rest),
    );
    if (definitions.length > 0)
      schema.definitions = Object.fromEntries(definitions);
    if (JSON.stringify(schema).length > MIB) {
      fail("bad-type", `the schema of the ${direction} is larger than 1 MiB`, {
        hint: "use a simpler type, or shorten its comments",
        location: { file, line: 1, column: 1 },
      });
    }
    const notes = [...writer.notes];
    if (direction === "input" && signatures.every(hasSecondInput))
      notes.unshift(ONE_ARGUMENT);
    const more = notes.splice(MOST_NOTES).length;
    if (more > 0)
      notes.push(
        `the schema leaves out ${more} more such parts of the ${direction}`,
      );
    return { schema, notes };
  } catch (error) {
    return { error: expectedFailure(error) };
  }
}

export function geneTypes(job: JobOf<"schemas">): GeneTypes {
  const { root, entry, unsaved = {} } = job;
  const program = new TypedProgram(root, join(root, entry), unsaved);
  return {
    inputSchema: infer(program, entry, "input"),
    outputSchema: infer(program, entry, "output"),
    stamps: program.stamps,
    files: program.ownFiles,
  };
}
