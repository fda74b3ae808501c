/** Which types JSON can carry, and what to use in place of the others. */
import ts from "typescript";
import { isBuiltIn } from "./typed-program.ts";

export type Direction = "input" | "output";

const CURES: [name: RegExp, cure: string][] = [
  [/^Date$/, "use ISO 8601 text or a number, and make the Date inside"],
  [/Map$/, "use a Record, or an array of pairs"],
  [/Set$|Iter|Generator/, "use an array"],
  [/^bigint$/, "use a string of digits, or a number"],
  [/^RegExp$/, "use its source as a string"],
  [/^URL$/, "use a string"],
  [/^Promise/, "await it first"],
  [/Buffer|^\w+Array$|^Blob$/, "use base64 text, or an array of numbers"],
];

export function cureFor(type: ts.Type): string {
  const name =
    type.flags & ts.TypeFlags.BigIntLike ? "bigint" : type.getSymbol()?.name;
  return (
    CURES.find(([pattern]) => pattern.test(name ?? ""))?.[1] ??
    "use plain data: objects, arrays, strings, numbers, booleans and null"
  );
}

/** The checker gives a name that it cannot find as `any`, under that name. */
export function isUnresolved(type: ts.Type): boolean {
  return Boolean(type.flags & ts.TypeFlags.Any && type.aliasSymbol);
}

export function isAbsent({ flags }: ts.Type): boolean {
  return Boolean(flags & (ts.TypeFlags.VoidLike | ts.TypeFlags.Never));
}

export function membersOf(type: ts.Type): ts.Type[] {
  return type.isUnion() ? type.types : [type];
}

/** The type of the items, if an array stands for this type. */
export function itemTypeOf(
  checker: ts.TypeChecker,
  type: ts.Type,
  direction: Direction,
): ts.Type | undefined {
  const names = type.getProperties().map(({ name }) => name);
  if (checker.isArrayLikeType(type) || names.join() === "length")
    return type.getNumberIndexType();
  const isIterable =
    direction === "input" && type.getSymbol()?.name === "Iterable";
  // Iterable is generic, so a use of it is a reference.
  return isIterable ? (type as ts.TypeReference).typeArguments?.[0] : undefined;
}

/** What `JSON.stringify` does not find among an instance's own properties. */
export function isInherited({ flags, valueDeclaration }: ts.Symbol): boolean {
  if (flags & ts.SymbolFlags.Method) return true;
  return (
    Boolean(flags & ts.SymbolFlags.Accessor) &&
    valueDeclaration !== undefined &&
    ts.isClassLike(valueDeclaration.parent)
  );
}

export function isHidden({ name, valueDeclaration }: ts.Symbol): boolean {
  const modifiers = valueDeclaration
    ? ts.getCombinedModifierFlags(valueDeclaration)
    : 0;
  return (
    /^(__@|#)/.test(name) ||
    Boolean(modifiers & ts.ModifierFlags.NonPublicAccessibilityModifier)
  );
}

function isRequiredMethod({ flags }: ts.Symbol): boolean {
  return Boolean(
    flags & ts.SymbolFlags.Method && !(flags & ts.SymbolFlags.Optional),
  );
}

/** Whether an object is more than its data: a function, a Map, a class with methods. */
export function hasBehaviour(type: ts.Type, direction: Direction): boolean {
  if (type.getCallSignatures().length > 0) return true;
  if (type.getConstructSignatures().length > 0) return true;
  const methods = type.getProperties().filter(isRequiredMethod);
  if (direction === "input") return methods.length > 0;
  // An instance is written without its methods, but these keep their data out of sight.
  return (
    type.getSymbol()?.name === "Error" ||
    methods.some(({ declarations }) => declarations?.some(isBuiltIn))
  );
}
