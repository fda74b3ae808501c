/** Reads a Rust type from its text, as far as a schema needs. */

/** `&`, `&mut`, `[]` (a slice or an array) and `()` (a tuple) are names too. */
export interface RustType {
  /** The last part of its path. */
  name: string;
  parts: RustType[];
  /** Of an array. */
  length?: number;
}

const TOKEN = /'\w+|::|->|[\p{L}\p{N}_]+|\S/gu;
const MOST_DEPTH = 64;

export function parseType(text: string): RustType {
  // Lifetimes say nothing about data.
  const tokens = (text.match(TOKEN) ?? []).filter((one) => one[0] !== "'");
  let at = 0;
  const accept = (token: string): boolean => tokens[at] === token && ++at > 0;

  function list(end: string, depth: number): RustType[] {
    const parts: RustType[] = [];
    while (at < tokens.length && !accept(end))
      if (!accept(",")) parts.push(type(depth + 1));
    return parts;
  }

  function type(depth: number): RustType {
    if (depth > MOST_DEPTH) at = tokens.length;
    if (accept("&"))
      return { name: accept("mut") ? "&mut" : "&", parts: [type(depth + 1)] };
    if (accept("(")) return { name: "()", parts: list(")", depth) };
    if (accept("[")) {
      const [item, ...rest] = list("]", depth);
      const length = rest.length === 2 ? Number(rest[1]?.name) : NaN;
      const parts = item ? [item] : [];
      return { name: "[]", parts, ...(length >= 0 && { length }) };
    }
    accept("::");
    let name = tokens[at++] ?? "";
    if (name === "impl" || name === "dyn")
      return { name, parts: [type(depth + 1)] };
    while (accept("::")) name = tokens[at++] ?? "";
    return { name, parts: accept("<") ? list(">", depth) : [] };
  }

  return type(0);
}

/** Splits at the commas that are within no brackets. */
export function splitItems(text: string): string[] {
  const items = [""];
  let depth = 0;
  for (const character of text) {
    if ("([{<".includes(character)) depth++;
    if (")]}>".includes(character)) depth--;
    if (character === "," && depth === 0) items.push("");
    else items[items.length - 1] += character;
  }
  return items.map((item) => item.trim()).filter(Boolean);
}

/** Of a parameter or a field. The name is undefined for a pattern. */
export function splitBinding(text: string): { name?: string; type: string } {
  const [, pattern = "", type = ""] = /^(.*?[^:]):(?!:)(.*)$/s.exec(text) ?? [];
  const name =
    /^(?:pub\b(?:\s*\(.*\))?|mut\b)?\s*(?:r#)?([\p{L}\p{N}_]+)\s*$/u.exec(
      pattern,
    )?.[1];
  return { name: name === "_" ? undefined : name, type: type.trim() };
}
