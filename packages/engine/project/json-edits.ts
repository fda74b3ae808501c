/**
 * Sets and removes members of objects and lists in a JSON text, and changes no
 * other byte. jsonc-parser's `modify` lays out the neighbours anew, and drops
 * their comments.
 */
import {
  findNodeAtLocation,
  parseTree,
  type JSONPath,
  type Node,
} from "jsonc-parser";
import stripJsonComments from "strip-json-comments";

function indentAt(text: string, offset: number): string {
  const line = text.slice(text.lastIndexOf("\n", offset) + 1, offset);
  return /^[ \t]*/.exec(line)?.[0] ?? "";
}

const endOf = ({ offset, length }: Node): number => offset + length;

export function nodeAt(text: string, path: JSONPath): Node | undefined {
  const tree = parseTree(text, [], { allowTrailingComma: true });
  return tree && findNodeAtLocation(tree, path);
}

function splice(text: string, from: number, to: number, middle = ""): string {
  return text.slice(0, from) + middle + text.slice(to);
}

function styleOf(text: string): { eol: string; step: string } {
  return {
    eol: text.includes("\r\n") ? "\r\n" : "\n",
    step: /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ",
  };
}

function layOut(text: string, value: unknown, indent: string): string {
  const { eol, step } = styleOf(text);
  return JSON.stringify(value, null, step).replaceAll("\n", eol + indent);
}

/** The offset of the comma that follows a member, if one does. */
function commaAfter(text: string, member: Node): number | undefined {
  const rest = stripJsonComments(text.slice(endOf(member)));
  const next = rest.search(/\S/);
  return rest[next] === "," ? endOf(member) + next : undefined;
}

function append(
  text: string,
  container: Node,
  key: string | number,
  value: unknown,
): string {
  const { eol, step } = styleOf(text);
  const outer = indentAt(text, container.offset);
  const last = container.children?.at(-1);
  const ofLast = last && indentAt(text, last.offset);
  const indent = ofLast && ofLast !== outer ? ofLast : outer + step;
  const hasTrailingComma = last && commaAfter(text, last) !== undefined;

  // After any comments, which belong to what is already there.
  const bracket = endOf(container) - 1;
  const at = text.slice(0, bracket).trimEnd().length;
  const label = container.type === "array" ? "" : `${JSON.stringify(key)}: `;
  const added = [
    `${eol}${indent}${label}${layOut(text, value, indent)}`,
    hasTrailingComma ? "," : "",
    text.slice(at, bracket).includes("\n") ? "" : eol + outer,
  ].join("");
  const longer = splice(text, at, at, added);
  return last && !hasTrailingComma
    ? splice(longer, endOf(last), endOf(last), ",")
    : longer;
}

/** The text must hold an object. A new member goes last, and objects on the way to it are made as needed. */
export function setMember(
  text: string,
  path: JSONPath,
  value: unknown,
): string {
  const node = nodeAt(text, path);
  if (node) {
    const laidOut = layOut(text, value, indentAt(text, node.offset));
    return splice(text, node.offset, endOf(node), laidOut);
  }
  const [outerPath, key = ""] = [path.slice(0, -1), path.at(-1)];
  const outer = nodeAt(text, outerPath);
  return outer?.type === (typeof key === "number" ? "array" : "object")
    ? append(text, outer, key, value)
    : setMember(text, outerPath, { [key]: value });
}

export function removeMember(text: string, path: JSONPath): string {
  const node = nodeAt(text, path);
  const member = node?.parent?.type === "property" ? node.parent : node;
  if (!member) return text;
  const siblings = member.parent?.children ?? [];
  const previous = siblings[siblings.indexOf(member) - 1];
  const ownComma = commaAfter(text, member);
  const strandedComma =
    ownComma === undefined && previous ? commaAfter(text, previous) : undefined;

  let rest =
    ownComma === undefined ? text : splice(text, ownComma, ownComma + 1);
  // Its line goes too, unless that would pull what follows into a comment above.
  const endsItsLine = /^[ \t]*\r?\n/.test(rest.slice(endOf(member)));
  const before = rest.slice(0, member.offset);
  const kept = endsItsLine ? before.replace(/\r?\n[ \t]*$/, "") : before;
  rest = splice(rest, kept.length, endOf(member));
  return strandedComma === undefined
    ? rest
    : splice(rest, strandedComma, strandedComma + 1);
}

/** Sets a member, or removes it if `value` is undefined. */
export function editMember(
  text: string,
  path: JSONPath,
  value: unknown,
): string {
  return value === undefined
    ? removeMember(text, path)
    : setMember(text, path, value);
}

/** Sets keys of the object at `path`, and removes those that are undefined. */
export function setJsonKeys(
  text: string,
  values: Record<string, unknown>,
  path: JSONPath = [],
): string {
  return Object.entries(values).reduce(
    (edited, [key, value]) => editMember(edited, [...path, key], value),
    text,
  );
}
