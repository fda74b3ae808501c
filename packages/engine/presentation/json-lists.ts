/**
 * Edits the items of an array or an object in JSON text, leaving every other
 * byte alone. jsonc-parser's `modify` lays out the neighbours anew, and parts
 * them from their comments.
 */
import {
  findNodeAtLocation,
  getNodeValue,
  parseTree,
  type Node,
  type ParseError,
} from "jsonc-parser";

export interface ListItem {
  /** White space, and the comments above the item. */
  lead: string;
  body: string;
  beforeComma: string;
  /** The comments on the rest of its line. */
  tail: string;
}

export interface List {
  /** All the text up to the opening bracket, and the comments on the rest of its line. */
  before: string;
  opening: string;
  items: ListItem[];
  after: string;
  hasTrailingComma: boolean;
}

const COMMENTS_TO_LINE_END =
  /^(?:[ \t]*\/\*(?:(?!\*\/).)*\*\/)*(?:[ \t]*\/\/.*)?(?=[ \t]*[\r\n])/;

function tailOf(gap: string): string {
  return COMMENTS_TO_LINE_END.exec(gap)?.[0] ?? "";
}

function commaIn(gap: string): number {
  if (!gap.includes("/")) return gap.indexOf(",");
  const blanked = gap.replace(/\/\/.*|\/\*[^]*?\*\//g, (comment) =>
    " ".repeat(comment.length),
  );
  return blanked.indexOf(",");
}

export function splitList(text: string, node: Node): List {
  const children = node.children ?? [];
  const startOf = (index: number): number =>
    children[index]?.offset ?? node.offset + node.length - 1;
  const before = text.slice(0, node.offset + 1);
  const opening = tailOf(text.slice(before.length, startOf(0)));
  let at = before.length + opening.length;
  let hasTrailingComma = false;
  const items = children.map(({ offset, length }, index) => {
    const end = offset + length;
    const gap = text.slice(end, startOf(index + 1));
    const comma = commaIn(gap);
    const item = {
      lead: text.slice(at, offset),
      body: text.slice(offset, end),
      beforeComma: gap.slice(0, Math.max(comma, 0)),
      tail: tailOf(gap.slice(comma + 1)),
    };
    at = end + comma + 1 + item.tail.length;
    hasTrailingComma = comma >= 0;
    return item;
  });
  return { before, opening, items, after: text.slice(at), hasTrailingComma };
}

export function joinList(
  { before, opening, items, after, hasTrailingComma }: List,
  eol: string,
): string {
  const parts = [before, opening];
  // What has moved behind a line comment must not become part of it.
  let mayBeInComment = opening.includes("//");
  const startLine = (text: string): string =>
    mayBeInComment && !/^[ \t]*[\r\n]/.test(text) ? eol + text : text;
  items.forEach(({ lead, body, beforeComma, tail }, index) => {
    const comma = index < items.length - 1 || hasTrailingComma ? "," : "";
    parts.push(startLine(lead), body, beforeComma, comma, tail);
    mayBeInComment = tail.includes("//");
  });
  return parts.join("") + startLine(after);
}

/** The white space that ends a lead: its line break and indent, if it has them. */
export function spacingOf(lead: string): string {
  return /(?:\r?\n)?[ \t]*$/.exec(lead)?.[0] ?? "";
}

export function newItem(lead: string, body: string): ListItem {
  return { lead, body, beforeComma: "", tail: "" };
}

/** Comments on the lines above an item may be about others too, so they stay. */
export function removeItems(
  list: List,
  isGone: (index: number) => boolean,
): List {
  const items: ListItem[] = [];
  let comments = "";
  const under = (
    text: string,
    eol = /\r?\n/.exec(comments)?.[0] ?? "",
  ): string => comments + (/^[ \t]*[\r\n]/.test(text) ? "" : eol) + text;
  list.items.forEach((item, index) => {
    if (isGone(index)) {
      if (/\/[^]*\n/.test(item.lead)) comments = under(item.lead.trimEnd());
      return;
    }
    const first = list.items[0]?.lead ?? "";
    const isNowFirst = items.length === 0 && (first + item.lead).trim() === "";
    items.push({ ...item, lead: under(isNowFirst ? first : item.lead) });
    comments = "";
  });
  return {
    ...list,
    items,
    after: under(list.after),
    hasTrailingComma: list.hasTrailingComma && items.length > 0,
  };
}

function treeOf(text: string): Node | undefined {
  return parseTree(text, [], { allowTrailingComma: true });
}

/** A value as it is written. Undefined if it is not there. */
export function textAt(text: string, path: string[]): string | undefined {
  const tree = treeOf(text);
  const node = tree && findNodeAtLocation(tree, path);
  return node && text.slice(node.offset, node.offset + node.length);
}

/**
 * Sets a property of an object to this JSON, or with none, removes it. Objects
 * on the way are made. A new property goes last, unless it `leads`.
 */
export function setTextAt(
  text: string,
  [key, ...rest]: string[],
  json: string | undefined,
  leads = false,
): string {
  if (key === undefined) return json ?? text;
  const tree = treeOf(text);
  if (tree?.type !== "object")
    return json === undefined ? text : setTextAt("{}", [key, ...rest], json);
  const node = findNodeAtLocation(tree, [key]);
  if (node && (json !== undefined || rest.length > 0)) {
    const end = node.offset + node.length;
    return (
      text.slice(0, node.offset) +
      setTextAt(text.slice(node.offset, end), rest, json) +
      text.slice(end)
    );
  }
  const eol = text.includes("\r\n") ? "\r\n" : "\n";
  const list = splitList(text, tree);
  if (json === undefined) {
    const left = removeItems(
      list,
      (index) => node !== undefined && tree.children?.[index] === node.parent,
    );
    return joinList(left, eol).replace(/^\{\s*\}$/, "{}");
  }
  const body = `${JSON.stringify(key)}: ${setTextAt("{}", rest, json)}`;
  const [first, ...others] = list.items;
  if (!first)
    return text === "{}"
      ? `{ ${body} }`
      : joinList({ ...list, items: [newItem(" ", body)] }, eol);
  const spacing = spacingOf((others.at(-1) ?? first).lead) || " ";
  const items = leads
    ? [
        newItem(spacingOf(first.lead), body),
        { ...first, lead: first.lead || " " },
        ...others,
      ]
    : [...list.items, newItem(spacing, body)];
  return joinList({ ...list, items }, eol);
}

export function renameKey(text: string, from: string, to: string): string {
  const tree = treeOf(text);
  const key = (tree && findNodeAtLocation(tree, [from]))?.parent?.children?.[0];
  if (!key) return text;
  return (
    text.slice(0, key.offset) +
    JSON.stringify(to) +
    text.slice(key.offset + key.length)
  );
}

/** The one value in what was typed, without what surrounds it. Undefined if it is not JSON. */
export function valueTextOf(typed: string): string | undefined {
  const errors: ParseError[] = [];
  const tree = parseTree(typed, errors, { allowTrailingComma: true });
  return tree && errors.length === 0
    ? typed.slice(tree.offset, tree.offset + tree.length)
    : undefined;
}

/** Reads text that is known to be JSON, perhaps with comments and trailing commas. */
export function valueOfText(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    const tree = treeOf(text);
    return tree && JSON.parse(JSON.stringify(getNodeValue(tree)));
  }
}
