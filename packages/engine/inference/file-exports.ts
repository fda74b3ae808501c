/** The functions that one file exports, from its syntax tree alone. */
import { readFileSync, statSync } from "node:fs";
import ts from "typescript";
import { shorten } from "../presentation/preview.ts";
import { MIB } from "../runtime/limits.ts";
import type { FileExports } from "./jobs.ts";
import { rustFunctions } from "./rust-functions.ts";

const MOST_FILE_MIB = 2;
const LONGEST_TYPE = 200;
const MOST_RENAMINGS = 16;

interface Import {
  from: string;
  original: string;
}

type Value = ts.Expression | ts.FunctionDeclaration | ts.MethodDeclaration;

function has(node: ts.Statement, kind: ts.SyntaxKind): boolean {
  const modifiers = ts.canHaveModifiers(node) ? ts.getModifiers(node) : [];
  return modifiers?.some((one) => one.kind === kind) ?? false;
}

function unwrap(node: Value): Value {
  const isWrapper =
    ts.isParenthesizedExpression(node) ||
    ts.isAssertionExpression(node) ||
    ts.isSatisfiesExpression(node) ||
    ts.isNonNullExpression(node);
  if (isWrapper) return unwrap(node.expression);
  return isAssignment(node) ? unwrap(node.right) : node;
}

function isAssignment(node: ts.Node): node is ts.BinaryExpression {
  return (
    ts.isBinaryExpression(node) &&
    node.operatorToken.kind === ts.SyntaxKind.EqualsToken
  );
}

/** `a.b["c"]` as its names. */
function namesIn(node: ts.Node): string[] {
  if (ts.isIdentifier(node)) return [node.text];
  if (ts.isPropertyAccessExpression(node))
    return [...namesIn(node.expression), node.name.text];
  return ts.isElementAccessExpression(node) &&
    ts.isStringLiteralLike(node.argumentExpression)
    ? [...namesIn(node.expression), node.argumentExpression.text]
    : ["?"];
}

/** For `require("./a")` and `require("./a").b`. */
function requiredBy(node: ts.Node): Import | undefined {
  if (ts.isPropertyAccessExpression(node)) {
    const whole = requiredBy(node.expression);
    return whole && { from: whole.from, original: node.name.text };
  }
  if (!ts.isCallExpression(node)) return undefined;
  const [path] = node.arguments;
  return namesIn(node.expression).join() === "require" &&
    path &&
    ts.isStringLiteralLike(path)
    ? { from: path.text, original: "default" }
    : undefined;
}

class ExportFinder {
  readonly found: FileExports = { functions: [], reExports: [] };
  readonly #file: ts.SourceFile;
  readonly #locals = new Map<string, Value>();
  readonly #imports = new Map<string, Import>();
  readonly #exported = new Set<string>();

  constructor(file: ts.SourceFile) {
    this.#file = file;
    for (const statement of file.statements) this.#declare(statement);
    for (const statement of file.statements) this.#visit(statement);
  }

  #line(node: ts.Node): number {
    const start = node.getStart(this.#file);
    return this.#file.getLineAndCharacterOfPosition(start).line + 1;
  }

  #text(node: ts.Node): string {
    return shorten(node.getText(this.#file).replace(/\s+/g, " "), LONGEST_TYPE);
  }

  #declare(node: ts.Statement): void {
    if (ts.isFunctionDeclaration(node) && node.name) {
      if (!this.#locals.has(node.name.text))
        this.#locals.set(node.name.text, node);
    } else if (ts.isVariableStatement(node)) {
      for (const { name, initializer } of node.declarationList.declarations) {
        if (!initializer) continue;
        if (ts.isIdentifier(name)) this.#locals.set(name.text, initializer);
        const from = requiredBy(initializer)?.from;
        if (from === undefined || !ts.isObjectBindingPattern(name)) continue;
        for (const one of name.elements) {
          const original = this.#text(one.propertyName ?? one.name);
          this.#imports.set(this.#text(one.name), { from, original });
        }
      }
    } else if (ts.isImportDeclaration(node)) {
      if (!ts.isStringLiteral(node.moduleSpecifier)) return;
      const from = node.moduleSpecifier.text;
      const { name, namedBindings } = node.importClause ?? {};
      if (name) this.#imports.set(name.text, { from, original: "default" });
      if (!namedBindings || !ts.isNamedImports(namedBindings)) return;
      for (const one of namedBindings.elements) {
        const original = (one.propertyName ?? one.name).text;
        this.#imports.set(one.name.text, { from, original });
      }
    }
  }

  #visit(node: ts.Statement): void {
    const isExported =
      has(node, ts.SyntaxKind.ExportKeyword) &&
      !has(node, ts.SyntaxKind.DeclareKeyword);
    if (isExported && ts.isFunctionDeclaration(node)) {
      const isDefault = has(node, ts.SyntaxKind.DefaultKeyword);
      this.#add(isDefault ? "default" : (node.name?.text ?? ""), node);
    } else if (isExported && ts.isVariableStatement(node)) {
      for (const { name } of node.declarationList.declarations)
        if (ts.isIdentifier(name)) this.#add(name.text, name);
    } else if (ts.isExportAssignment(node)) {
      if (node.isExportEquals) this.#addWhole(node.expression);
      else this.#add("default", node.expression);
    } else if (ts.isExportDeclaration(node) && !node.isTypeOnly) {
      this.#addList(node);
    } else if (ts.isExpressionStatement(node)) {
      for (let one = node.expression; isAssignment(one); one = one.right) {
        const target = namesIn(one.left).join(".");
        const name = /^(?:module\.)?exports\.([^.?]+)$/.exec(target)?.[1];
        if (target === "module.exports") this.#addWhole(one.right);
        else if (name) this.#add(name, one.right);
      }
    }
  }

  #addList(node: ts.ExportDeclaration): void {
    const { moduleSpecifier: module, exportClause: list } = node;
    const from = module && ts.isStringLiteral(module) ? module.text : undefined;
    if (from && !list) this.#reExport("*", { from, original: "*" }, node);
    if (!list || !ts.isNamedExports(list)) return;
    for (const one of list.elements) {
      if (one.isTypeOnly) continue;
      const local = one.propertyName ?? one.name;
      if (!from) this.#add(one.name.text, local);
      else this.#reExport(one.name.text, { from, original: local.text }, one);
    }
  }

  #reExport(name: string, source: Import, node: ts.Node): void {
    this.found.reExports.push({ name, ...source, line: this.#line(node) });
  }

  /** Follows names to what they stand for in this file. */
  #follow(start: Value): { value: Value; localName?: string } {
    let value = unwrap(start);
    let localName: string | undefined;
    for (let step = 0; step < MOST_RENAMINGS; step++) {
      if (!ts.isIdentifier(value)) break;
      localName = value.text;
      value = unwrap(this.#locals.get(localName) ?? value);
    }
    return { value, localName };
  }

  /** What `module.exports` is set to. */
  #addWhole(node: ts.Expression): void {
    this.#add("default", node);
    const { value } = this.#follow(node);
    const members = ts.isObjectLiteralExpression(value) ? value.properties : [];
    for (const one of [value, ...members]) {
      const whole = requiredBy(
        ts.isSpreadAssignment(one) ? one.expression : one,
      );
      if (whole?.original === "default")
        this.#reExport("*", { from: whole.from, original: "*" }, one);
    }
    for (const one of members) {
      const name = one.name && "text" in one.name ? one.name.text : undefined;
      if (name === undefined) continue;
      if (ts.isMethodDeclaration(one)) this.#add(name, one);
      if (ts.isPropertyAssignment(one)) this.#add(name, one.initializer);
      if (ts.isShorthandPropertyAssignment(one)) this.#add(name, one.name);
    }
  }

  #add(name: string, node: Value): void {
    if (this.#exported.has(name)) return;
    const { value, localName } = this.#follow(node);
    const source = ts.isIdentifier(value)
      ? this.#imports.get(value.text)
      : requiredBy(value);
    if (source) this.#reExport(name, source, node);
    if (!ts.isFunctionLike(value)) return;
    this.#exported.add(name);
    const ownName = value.name && "text" in value.name && value.name.text;
    this.found.functions.push({
      name,
      localName: name === "default" ? (localName ?? (ownName || null)) : null,
      line: this.#line(value),
      async: Boolean(
        value.modifiers?.some(
          ({ kind }) => kind === ts.SyntaxKind.AsyncKeyword,
        ),
      ),
      parameters: value.parameters.map((one) => this.#text(one)),
      returns: value.type ? this.#text(value.type) : null,
    });
  }
}

/** Gives why not, for a file that cannot be scanned. */
export function scanFile(path: string): FileExports | string {
  try {
    if (statSync(path).size > MOST_FILE_MIB * MIB)
      return `it is larger than ${MOST_FILE_MIB} MiB`;
    const bytes = readFileSync(path);
    if (bytes.subarray(0, 100).includes(0)) return "it is not UTF-8 text";
    const text = new TextDecoder().decode(bytes);
    if (path.endsWith(".rs"))
      return { functions: rustFunctions(text), reExports: [] };
    const file = ts.createSourceFile(path, text, {
      languageVersion: ts.ScriptTarget.ESNext,
      jsDocParsingMode: ts.JSDocParsingMode.ParseNone,
    });
    return new ExportFinder(file).found;
  } catch (error) {
    if (error instanceof RangeError) return "it is nested too deeply";
    if (error instanceof Error && "syscall" in error)
      return "it cannot be read";
    throw error;
  }
}
