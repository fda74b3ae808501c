/** JavaScript in a workflow: its syntax tree, and the names that it takes from outside. */
import {
  parse,
  tokenizer,
  type AnyNode,
  type Expression,
  type MemberExpression,
  type Options,
  type Program,
} from "acorn";
import { fullAncestor } from "acorn-walk";
import { analyze } from "eslint-scope";
import type { Findings } from "./findings.ts";

const MOST_DEPTH = 500;
const MOST_CHARACTERS = 100_000;

export const FORBIDDEN_KEYS = ["__proto__", "prototype", "constructor"];

const OPTIONS: Options = {
  ecmaVersion: 2023,
  // A module is strict, as the sandbox is.
  sourceType: "module",
  allowReturnOutsideFunction: true,
  allowAwaitOutsideFunction: false,
  allowHashBang: false,
  preserveParens: true,
  ranges: true,
};

const REFUSED_SYNTAX: Partial<Record<AnyNode["type"], string>> = {
  AwaitExpression: "await",
  ImportExpression: "import",
  ImportDeclaration: "import",
  MetaProperty: "import.meta or new.target",
  ExportAllDeclaration: "export",
  ExportNamedDeclaration: "export",
  ExportDefaultDeclaration: "export",
};

/** One `.key` or `[key]` after a name. */
export interface Link {
  /** Undefined if it is computed as the code runs. */
  key: string | undefined;
  node: MemberExpression;
  isCalled: boolean;
}

/** A name that the code does not declare, or `this`. */
export interface Use {
  name: string;
  node: AnyNode;
  links: Link[];
}

export interface Code {
  /** What the positions in the tree count in. An expression has parentheses around it. */
  source: string;
  line: number;
  program: Program;
  /** Undefined if the code is statements. */
  expression: Expression | undefined;
  parents: Map<AnyNode, AnyNode>;
  uses: Use[];
  declared: Set<string>;
}

export function lineAt(
  { source, line }: Pick<Code, "source" | "line">,
  at: number,
): number {
  return line + source.slice(0, at).split("\n").length - 1;
}

function keyOf({ computed, property }: MemberExpression): string | undefined {
  if (!computed)
    return property.type === "Identifier" ? property.name : undefined;
  return property.type === "Literal" ? String(property.value) : undefined;
}

function linksAfter(start: AnyNode, parents: Code["parents"]): Link[] {
  const links: Link[] = [];
  for (let inner = start; ;) {
    const node = parents.get(inner);
    if (node?.type !== "MemberExpression" || node.object !== inner)
      return links;
    const outer = parents.get(node);
    const isCalled = outer?.type === "CallExpression" && outer.callee === node;
    links.push({ key: keyOf(node), node, isCalled });
    inner = node;
  }
}

type Parsed = Pick<Code, "source" | "program" | "expression">;

function asExpression(text: string): Parsed {
  const source = `(${text.trimEnd().replace(/;$/, "")}\n)`;
  const program = parse(source, OPTIONS);
  const [only, other] = program.body;
  const whole = only?.type === "ExpressionStatement" && only.expression;
  if (other || !whole || whole.type !== "ParenthesizedExpression")
    throw new SyntaxError("It is not one expression");
  return { source, program, expression: whole.expression };
}

function asStatements(source: string): Parsed {
  return { source, program: parse(source, OPTIONS), expression: undefined };
}

/** The statements with `return` before an object literal that closes them, if one does. */
function withClosingObject(text: string): Parsed | undefined {
  try {
    const open: number[] = [];
    let start: number | undefined;
    for (const { type, start: at } of tokenizer(text, OPTIONS)) {
      if (type.label === "{" || type.label === "${") open.push(at);
      if (type.label !== ";")
        start = type.label === "}" ? open.pop() : undefined;
    }
    if (start === undefined) return undefined;
    const parsed = asStatements(
      `${text.slice(0, start)}return ${text.slice(start)}`,
    );
    return parsed.program.body.at(-1)?.start === start ? parsed : undefined;
  } catch {
    return undefined;
  }
}

function positionOf(error: unknown): number {
  return error instanceof SyntaxError && "pos" in error ? Number(error.pos) : 0;
}

function parseEither(text: string, allowsStatements: boolean): Parsed {
  try {
    return asExpression(text);
  } catch (asOne) {
    if (!allowsStatements) throw asOne;
    try {
      return withClosingObject(text) ?? asStatements(text);
    } catch (asSeveral) {
      // The reading that got further is the one that was meant.
      throw positionOf(asOne) - 1 > positionOf(asSeveral) ? asOne : asSeveral;
    }
  }
}

function examine(parsed: Parsed, line: number, findings: Findings): Code {
  const { program, source } = parsed;
  const parents: Code["parents"] = new Map();
  const free: AnyNode[] = [];
  const refuse = ({ start }: AnyNode, what: string): undefined =>
    findings.error(
      lineAt({ source, line }, start),
      `code in a workflow cannot use ${what}`,
    );
  fullAncestor(program, (node, _state, ancestors) => {
    if (ancestors.length > MOST_DEPTH) throw new RangeError();
    const parent = ancestors.at(-2);
    if (parent) parents.set(node, parent);
    if (node.type === "ThisExpression") free.push(node);
    const key = node.type === "MemberExpression" && keyOf(node);
    if (key && FORBIDDEN_KEYS.includes(key)) refuse(node, key);
    const syntax = REFUSED_SYNTAX[node.type];
    if (syntax) refuse(node, syntax);
  });
  // Both libraries describe ESTree, each with types of its own.
  const { scopes, globalScope } = analyze(
    program as Parameters<typeof analyze>[0],
    {
      ecmaVersion: 2023,
      sourceType: "module",
    },
  );
  for (const { identifier } of globalScope?.through ?? [])
    free.push(identifier as AnyNode);
  const uses = free
    .sort((one, other) => one.start - other.start)
    .map((node) => ({
      name: node.type === "Identifier" ? node.name : "this",
      node,
      links: linksAfter(node, parents),
    }));
  const declared = scopes.flatMap(({ variables }) =>
    variables.map(({ name }) => name),
  );
  return { ...parsed, line, parents, uses, declared: new Set(declared) };
}

/** Undefined if it cannot be read, which `findings` then says. */
export function parseCode(
  text: string,
  line: number,
  findings: Findings,
  allowsStatements = false,
): Code | undefined {
  if (text.length > MOST_CHARACTERS)
    return findings.error(
      line,
      `code may have at most ${MOST_CHARACTERS} characters`,
    );
  try {
    return examine(parseEither(text, allowsStatements), line, findings);
  } catch (error) {
    if (error instanceof RangeError)
      return findings.error(
        line,
        `code may be nested at most ${MOST_DEPTH} deep`,
      );
    if (!(error instanceof SyntaxError)) throw error;
    const at = Math.min(positionOf(error), text.trimEnd().length);
    const cause = error.message.replace(/ \(\d+:\d+\)$/, "");
    const advice =
      text.includes("{{") && allowsStatements
        ? "; this is plain code, without {{ }}"
        : "";
    return findings.error(
      lineAt({ source: text, line }, at),
      `the code is not JavaScript: ${cause}${advice}`,
    );
  }
}
