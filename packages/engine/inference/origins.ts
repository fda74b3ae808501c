/** The checker's types forget their aliases, and with them their JSDoc. The syntax does not. */
import ts from "typescript";
import { isUnresolved } from "./json-fitness.ts";

const MOST_ALIASES = 16;

export function typeNodeOf(node: ts.Node): ts.TypeNode | undefined {
  if (ts.isJSDocPropertyLikeTag(node)) return node.typeExpression?.type;
  if (ts.isParameter(node)) return node.type ?? ts.getJSDocType(node);
  const hasType =
    ts.isPropertySignature(node) ||
    ts.isPropertyDeclaration(node) ||
    ts.isTypeAliasDeclaration(node);
  return hasType ? node.type : undefined;
}

export function resolveAlias(
  checker: ts.TypeChecker,
  symbol: ts.Symbol,
): ts.Symbol {
  return symbol.flags & ts.SymbolFlags.Alias
    ? checker.getAliasedSymbol(symbol)
    : symbol;
}

/** For `Parameters<typeof f>[1]`, the second parameter of `f`. */
function parameterAt(
  checker: ts.TypeChecker,
  { objectType, indexType }: ts.IndexedAccessTypeNode,
): ts.Node | undefined {
  const list = checker.getTypeFromTypeNode(objectType);
  const index = checker.getTypeFromTypeNode(indexType);
  if (!checker.isTupleType(list) || !index.isNumberLiteral()) return undefined;
  // The checker has just said that it is one.
  const { target } = list as ts.TupleTypeReference;
  return target.labeledElementDeclarations?.[index.value];
}

function declarationOf(
  checker: ts.TypeChecker,
  written: ts.TypeNode,
): ts.Node | undefined {
  if (ts.isIndexedAccessTypeNode(written)) return parameterAt(checker, written);
  if (!ts.isTypeReferenceNode(written)) return undefined;
  const [inner] = written.typeArguments ?? [];
  if (inner && written.typeName.getText() === "NonNullable")
    return declarationOf(checker, inner);
  const symbol = checker.getSymbolAtLocation(written.typeName);
  return symbol && resolveAlias(checker, symbol).declarations?.[0];
}

/** A name that is not found makes a whole union `any`, and an optional field too. */
export function unresolvedIn(
  checker: ts.TypeChecker,
  node: ts.Node | undefined,
): ts.Type | undefined {
  const type =
    node && ts.isTypeReferenceNode(node) && checker.getTypeFromTypeNode(node);
  if (type && isUnresolved(type)) return type;
  return node?.forEachChild((child) => unresolvedIn(checker, child));
}

/** The declarations that a written type leads through, the farthest first. */
export function originsOf(
  checker: ts.TypeChecker,
  written: ts.TypeNode | undefined,
): ts.Node[] {
  const origins: ts.Node[] = [];
  while (written && origins.length < MOST_ALIASES) {
    const origin = declarationOf(checker, written);
    if (!origin) break;
    origins.unshift(origin);
    written = typeNodeOf(origin);
  }
  return origins;
}
