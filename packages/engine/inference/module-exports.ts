/** The functions that a file or a package exports, as the type checker sees them. */
import { join } from "node:path";
import ts from "typescript";
import { shorten } from "../presentation/preview.ts";
import { expectedFailure } from "../runtime/failure.ts";
import type { JsonObject } from "../runtime/json.ts";
import { descriptionOf } from "./annotations.ts";
import type { Callable, Listed, ModuleRef, Parameter } from "./jobs.ts";
import { isAbsent, membersOf, type Direction } from "./json-fitness.ts";
import { resolveAlias } from "./origins.ts";
import { SchemaWriter } from "./schema-writer.ts";
import { TypedProgram } from "./typed-program.ts";

const LONGEST_TYPE = 200;
const LONGEST_DESCRIPTION = 300;

const UNTYPED: Callable = {
  description: "",
  parameters: [{ name: "args", optional: true, rest: "array" }],
  overload: { index: 0, of: 1 },
  takesObject: false,
  returnsObject: false,
  isMember: true,
  isTyped: false,
};

interface Export {
  type: ts.Type;
  isMember: boolean;
}

/** Of a CommonJS module, the whole is the default export and its members are the others. */
export function exportsOf(
  checker: ts.TypeChecker,
  module: ts.Symbol,
): Map<string, Export> {
  const typeOf = (symbol: ts.Symbol): ts.Type =>
    checker.getTypeOfSymbol(resolveAlias(checker, symbol));
  const whole = module.exports?.get(ts.InternalSymbolName.ExportEquals);
  const isMember = Boolean(
    whole ??
    module.declarations?.some(
      (one) => ts.isSourceFile(one) && !ts.isExternalModule(one),
    ),
  );
  const found = new Map<string, Export>();
  if (whole) found.set("default", { type: typeOf(whole), isMember: false });
  const symbols = [
    ...checker.getExportsOfModule(module),
    ...(whole ? checker.getPropertiesOfType(typeOf(whole)) : []),
  ];
  for (const symbol of symbols) {
    if (symbol.name.startsWith("__@") || symbol.name === "export=") continue;
    found.set(symbol.name, { type: typeOf(symbol), isMember });
  }
  return found;
}

function open({ root, folder, specifier }: ModuleRef): {
  program: TypedProgram;
  exported?: Map<string, Export>;
} {
  const path = join(folder, "<import>.ts");
  const text = `import * as all from ${JSON.stringify(specifier)};`;
  const program = new TypedProgram(root, path, { [path]: text });
  const { checker, entry } = program;
  const statement = entry?.statements.find(ts.isImportDeclaration);
  const module =
    statement && checker.getSymbolAtLocation(statement.moduleSpecifier);
  return { program, exported: module && exportsOf(checker, module) };
}

function summaryOf({ declaration }: ts.Signature): string {
  const [first = ""] = (declaration ? descriptionOf(declaration) : "").split(
    /\n\s*\n/,
  );
  return shorten(first.replace(/\s+/g, " "), LONGEST_DESCRIPTION);
}

function parametersOf(
  checker: ts.TypeChecker,
  signature: ts.Signature,
): (Parameter & { type: ts.Type })[] {
  const taken = new Set(signature.parameters.map(({ name }) => name));
  return signature.parameters.map((symbol, index) => {
    const type = checker.getTypeOfSymbol(symbol);
    const declaration = symbol.valueDeclaration;
    const node = declaration && ts.isParameter(declaration) && declaration;
    let { name } = symbol;
    // A destructured parameter has no name of its own.
    if (name.startsWith("__")) {
      name = taken.has("options") ? `options${index + 1}` : "options";
      taken.add(name);
    }
    // The checker makes up a rest parameter for JavaScript that reads `arguments`.
    if (node ? node.dotDotDotToken : type.getNumberIndexType()) {
      const rest = checker.isArrayType(type) ? "array" : "tuple";
      return { name, type, optional: true, rest };
    }
    const optional =
      node &&
      (checker.isOptionalParameter(node) || node.initializer !== undefined);
    return { name, type, optional: Boolean(optional) };
  });
}

function resultOf(checker: ts.TypeChecker, signature: ts.Signature): ts.Type {
  const returned = signature.getReturnType();
  return checker.getAwaitedType(returned) ?? returned;
}

/** Undefined for a type that JSON cannot carry. */
function schemaOf(
  program: TypedProgram,
  type: ts.Type,
  direction: Direction,
): JsonObject | undefined {
  const node = program.entry;
  try {
    const writer = new SchemaWriter(program, direction);
    return node && writer.write(type, { path: direction, node });
  } catch (error) {
    expectedFailure(error);
    return undefined;
  }
}

/** Of several signatures, the one that JSON can use the most of, and then that requires least. */
function chooseOverload(
  program: TypedProgram,
  signatures: readonly ts.Signature[],
): number {
  if (signatures.length === 1) return 0;
  const scores = signatures.map((signature) => {
    const result = resultOf(program.checker, signature);
    if (isAbsent(result) || !schemaOf(program, result, "output")) return -1;
    let [usable, demands] = [0, 0];
    for (const { type, optional } of parametersOf(program.checker, signature)) {
      const schema = schemaOf(program, type, "input");
      if (!schema && !optional) return -1;
      if (schema) usable++;
      if (!optional) demands += 1 + [schema?.required ?? []].flat().length;
    }
    return usable + 1 / (2 + demands);
  });
  return scores.indexOf(Math.max(...scores));
}

export function listExports(module: ModuleRef): Listed[] | null {
  const { program, exported } = open(module);
  if (!exported) return null;
  const { checker } = program;
  const show = (type: ts.Type): string =>
    shorten(checker.typeToString(type), LONGEST_TYPE);
  return [...exported].flatMap(([name, { type }]) => {
    const [signature] = type.getCallSignatures();
    const at = signature?.declaration && program.locate(signature.declaration);
    if (!signature || !at) return [];
    return {
      name,
      description: summaryOf(signature),
      parameters: parametersOf(checker, signature).map((one) => {
        if (one.rest) return `...${one.name}: ${show(one.type)}`;
        const text = show(one.type);
        return one.optional
          ? `${one.name}?: ${text.replace(/ \| undefined$/, "")}`
          : `${one.name}: ${text}`;
      }),
      returns: show(signature.getReturnType()),
      file: at.file,
      line: at.line,
    };
  });
}

export function describeExport(
  job: ModuleRef & { name: string },
): Callable | null {
  const { program, exported } = open(job);
  if (!exported) return UNTYPED;
  const found = exported.get(job.name);
  const signatures = found?.type.getCallSignatures() ?? [];
  const index = chooseOverload(program, signatures);
  const signature = signatures[index];
  if (!found || !signature) return null;

  const parameters = parametersOf(program.checker, signature);
  const [first, ...others] = parameters;
  const result = resultOf(program.checker, signature);
  return {
    description: summaryOf(signature),
    parameters: parameters.map(({ type: _type, ...rest }) => rest),
    overload: { index, of: signatures.length },
    takesObject:
      first !== undefined &&
      others.length === 0 &&
      schemaOf(program, first.type, "input")?.type === "object",
    returnsObject:
      !membersOf(result).some(isAbsent) &&
      schemaOf(program, result, "output")?.type === "object",
    isMember: found.isMember,
    isTyped: true,
  };
}
