/** A workflow's code and templates, written as those of a graph. */
import type { AnyNode } from "acorn";
import type { Code } from "./code.ts";
import { around, type Reference } from "./references.ts";
import type { Part, Template } from "./template.ts";

const ALWAYS_A_VALUE = [
  "TemplateLiteral",
  "ObjectExpression",
  "ArrayExpression",
  "BinaryExpression",
];
const GIVES_A_VALUE =
  /^(length|map|filter|join|slice|concat|flatMap|sort|trim|split|to\w+Case|includes|some|every)$/;
const BINDS_TIGHTLY =
  /^(Identifier|Literal|(This|Member|Call|Chain|Parenthesized)Expression)$/;

type Edit = [start: number, end: number, text: string];

export interface Setting {
  references: Reference[];
  /** The id in the graph of a step. */
  nodeOf(id: string): string;
  /** Whether the step may have been skipped when this code runs. */
  mayBeAbsent(id: string): boolean;
  /** Whether the step gives text. */
  isText(id: string): boolean;
}

function member(object: string, key: string): string {
  return /^[A-Za-z_$][\w$]*$/.test(key)
    ? `${object}.${key}`
    : `${object}[${JSON.stringify(key)}]`;
}

function unescape(text: string): string {
  return text.replace(/\\+([nt]?)/g, (all, letter) =>
    letter ? (letter === "n" ? "\n" : "\t") : all,
  );
}

function isNullish(node: AnyNode): boolean {
  return node.type === "Literal"
    ? node.raw === "null"
    : node.type === "Identifier" && node.name === "undefined";
}

function isOwnReturn(node: AnyNode, { parents }: Code): boolean {
  if (node.type !== "ReturnStatement") return false;
  for (let outer = parents.get(node); outer; outer = parents.get(outer))
    if (outer.type.includes("Function")) return false;
  return true;
}

export function returnsOf(code: Code): AnyNode[] {
  return [...code.parents.keys()].filter((node) => isOwnReturn(node, code));
}

export class CodeWriter {
  readonly #setting: Setting;
  readonly #references = new Map<Code, Reference[]>();

  constructor(setting: Setting) {
    this.#setting = setting;
    for (const reference of setting.references) {
      const own = this.#references.get(reference.code) ?? [];
      this.#references.set(reference.code, own);
      own.push(reference);
    }
  }

  /** The reference that is all of the code, if one is. */
  loneReference(code: Code): Reference | undefined {
    return this.#references
      .get(code)
      ?.find(({ base }) => base === code.expression);
  }

  /** Whether a field of something that may be absent gives nothing, in place of throwing. */
  #isGuarded({ root, name, isInTemplate, isOptional }: Reference): boolean {
    if (isOptional) return true;
    if (!isInTemplate || name === undefined) return false;
    return root === "params" || this.#setting.mayBeAbsent(name);
  }

  #nameOf({ root, name, code, mayHaveResult }: Reference): string {
    if (root === "each") return "$each";
    if (root === "item") return code.declared.has("item") ? "$item" : "item";
    if (name === undefined) return root;
    const path = member(
      root,
      root === "steps" ? this.#setting.nodeOf(name) : name,
    );
    return mayHaveResult
      ? `(${path}?.result === undefined ? ${path} : ${path}.result)`
      : path;
  }

  #editsFor(reference: Reference): Edit[] {
    const {
      base,
      code,
      links: [next],
    } = reference;
    const outer = around(reference);
    const isShorthand = outer?.type === "Property" && outer.shorthand;
    const key = isShorthand
      ? `${code.source.slice(base.start, base.end)}: `
      : "";
    const edits: Edit[] = [
      [base.start, base.end, key + this.#nameOf(reference)],
    ];
    if (next && !next.node.optional && this.#isGuarded(reference))
      edits.push([
        base.end,
        next.node.property.start,
        next.node.computed ? "?.[" : "?.",
      ]);
    // A step with no result is null in some cases and undefined in others.
    if (
      !next &&
      reference.root === "steps" &&
      outer?.type === "BinaryExpression"
    ) {
      const { left, right, operator } = outer;
      if (/^[=!]==$/.test(operator) && [left, right].some(isNullish))
        edits.push([left.end, right.start, ` ${operator.slice(0, 2)} `]);
    }
    return edits;
  }

  #write(code: Code, more: Edit[] = []): string {
    const { source, expression } = code;
    const references = this.#references.get(code) ?? [];
    const edits = [
      ...references.flatMap((one) => this.#editsFor(one)),
      ...more,
    ];
    let at = expression?.start ?? 0;
    let text = "";
    for (const [start, end, replacement] of edits.sort(
      (one, other) => one[0] - other[0] || one[1] - other[1],
    )) {
      text += source.slice(at, start) + replacement;
      at = end;
    }
    text += source.slice(at, expression?.end);
    const hidesItem =
      code.declared.has("item") &&
      references.some(({ root }) => root === "item");
    return hidesItem ? `(($item) => (${text}))(item)` : text;
  }

  /** Whether the node can be neither null nor undefined. */
  #isValue(node: AnyNode, code: Code): boolean {
    const references = this.#references.get(code) ?? [];
    if (node.type === "Literal") return !isNullish(node);
    if (ALWAYS_A_VALUE.includes(node.type)) return true;
    if (references.some((one) => this.#isGuarded(one))) return false;
    const { root, name = "" } =
      references.find(({ base }) => base === node) ?? {};
    if (root) return root === "steps" && this.#setting.isText(name);
    const last = node.type === "CallExpression" ? node.callee : node;
    if (
      last.type !== "MemberExpression" ||
      last.computed ||
      last.property.type !== "Identifier"
    )
      return false;
    const { name: key } = last.property;
    return GIVES_A_VALUE.test(key) && (key === "length") === (last === node);
  }

  /** An expression that can stand wherever an argument can. */
  expression(code: Code): string {
    const text = this.#write(code);
    return code.expression?.type === "SequenceExpression" ? `(${text})` : text;
  }

  /** An expression that can stand beside any operator. */
  operand(code: Code): string {
    const text = this.#write(code);
    return BINDS_TIGHTLY.test(code.expression?.type ?? "") ? text : `(${text})`;
  }

  orElse(code: Code, fallback: string): string {
    return code.expression && this.#isValue(code.expression, code)
      ? this.expression(code)
      : `${this.operand(code)} ?? ${fallback}`;
  }

  /** An EXPRESSION or a CONDITION. A graph refuses undefined, so that becomes null. */
  body(code: Code, isTest: boolean): string {
    if (code.expression)
      return isTest ? this.expression(code) : this.orElse(code, "null");
    const edits = returnsOf(code).flatMap((node): Edit[] => {
      const value = node.type === "ReturnStatement" ? node.argument : undefined;
      if (!value)
        return [[node.start, node.start + "return".length, "return null"]];
      if (isTest || this.#isValue(value, code)) return [];
      return [
        [value.start, value.start, "("],
        [value.end, value.end, ") ?? null"],
      ];
    });
    const ends = code.program.body.at(-1)?.type === "ReturnStatement";
    return this.#write(code, edits).trim() + (ends ? "" : "\nreturn null;");
  }

  #part(part: Part): string {
    if (typeof part === "string") return JSON.stringify(unescape(part));
    if (part.kind === "code") return this.expression(part.code);
    const [body, otherwise] = [this.text(part.body), this.text(part.otherwise)];
    const subject = this.operand(part.code);
    if (part.kind === "if") return `${subject} ? ${body} : ${otherwise}`;
    const joined = `(${subject} ?? []).map(($each) => ${body}).join("")`;
    return part.otherwise.length > 0
      ? `${subject}?.length ? ${joined} : ${otherwise}`
      : joined;
  }

  /** An expression whose value is the template, filled in. */
  text(template: Template): string {
    const parts = template.map((part) => this.#part(part));
    const isPlain =
      template.length <= 1 &&
      template.every((part) => typeof part === "string");
    return isPlain ? (parts[0] ?? '""') : `asText(${parts.join(", ")})`;
  }

  /** The template as a graph writes it. `tail` is added as it is. */
  template(template: Template, tail = ""): string {
    // The graph has no escape for braces, so those that would open a placeholder go in one.
    const plain = (text: string, isLast: boolean): string =>
      text.replace(/\{+/g, (run, at: number) =>
        run.length > 1 || (!isLast && at + 1 === text.length)
          ? `{{"${run}"}}`
          : run,
      );
    const parts = template.map((part, place) => {
      if (typeof part === "string")
        return plain(unescape(part), place === template.length - 1);
      const code =
        part.kind === "code" ? this.orElse(part.code, '""') : this.#part(part);
      return /^\{|\}$/.test(code) ? `{{ ${code} }}` : `{{${code}}}`;
    });
    return parts.join("") + plain(tail, true);
  }
}
