/** Finds the free `pub fn` items of a Rust file, from its tokens. */
import type { Declared } from "./jobs.ts";

/** Comments and literals, which may hold anything that looks like code. */
const OPAQUE =
  /\/\/.*|\/\*|\b[bc]?r(#*)"[^]*?(?:"\1|$)|"(?:[^"\\]|\\[^])*"?|'(?:[^'\\\n]|\\.[\w{}]{0,9})'/gu;
const TOKEN = /->|(?:r#)?[\p{L}\p{N}_]+|\S/gu;
const QUALIFIERS = ["const", "async", "unsafe", "extern"];

interface Token {
  text: string;
  start: number;
}

/** Block comments nest. */
function endOfComment(source: string, start: number): number {
  const marks = /\/\*|\*\//g;
  marks.lastIndex = start;
  let depth = 0;
  for (let mark; (mark = marks.exec(source));) {
    depth += mark[0] === "/*" ? 1 : -1;
    if (depth === 0) return marks.lastIndex;
  }
  return source.length;
}

/** The same lines, with only code on them. */
export function codeOf(source: string): string {
  const opaque = new RegExp(OPAQUE);
  let [code, end] = ["", 0];
  for (let found; (found = opaque.exec(source)); end = opaque.lastIndex) {
    if (found[0] === "/*") opaque.lastIndex = endOfComment(source, found.index);
    const hidden = source.slice(found.index, opaque.lastIndex);
    code += `${source.slice(end, found.index)} ${hidden.replace(/[^\n]+/g, "")}`;
  }
  return code + source.slice(end);
}

/** The place of the first of `ends` that is within no brackets. */
function seek(tokens: Token[], from: number, ends: string[]): number {
  let depth = 0;
  for (let at = from; at < tokens.length; at++) {
    const text = tokens[at]?.text ?? "";
    if (depth <= 0 && ends.includes(text)) return at;
    if ("([<".includes(text)) depth++;
    if (")]>".includes(text)) depth--;
  }
  return tokens.length;
}

export function rustFunctions(source: string): Declared[] {
  const code = codeOf(source);
  const tokens = Array.from(code.matchAll(TOKEN), (match) => ({
    text: match[0],
    start: match.index,
  }));
  const word = (at: number): string => tokens[at]?.text ?? "";
  const between = (from: number, to: number): string =>
    code
      .slice(tokens[from]?.start ?? code.length, tokens[to]?.start)
      .replace(/\s+/g, " ")
      .trim();

  const found: Declared[] = [];
  /** For each open brace, the name of the public module that it starts. */
  const modules: (string | undefined)[] = [];
  let [line, counted] = [1, 0];
  for (let at = 0; at < tokens.length; at++) {
    if (word(at) === "}") modules.pop();
    if (word(at) === "{") {
      const isModule = word(at - 3) === "pub" && word(at - 2) === "mod";
      modules.push(isModule ? word(at - 1) : undefined);
    }
    if (word(at) !== "pub" || modules.includes(undefined)) continue;
    let keyword = at + 1;
    while (QUALIFIERS.includes(word(keyword))) keyword++;
    if (word(keyword) !== "fn") continue;

    const parameters: string[] = [];
    let end = seek(tokens, keyword, ["("]);
    while (end < tokens.length && word(end) !== ")") {
      const start = end + 1;
      end = seek(tokens, start, [",", ")"]);
      if (end > start) parameters.push(between(start, end));
    }
    const body = seek(tokens, end + 1, ["{", ";", "where"]);
    const offset = tokens[at]?.start ?? 0;
    line += code.slice(counted, offset).split("\n").length - 1;
    counted = offset;
    found.push({
      name: [...modules, word(keyword + 1)].join("::"),
      localName: null,
      line,
      async: between(at, keyword).includes("async"),
      parameters,
      returns: word(end + 1) === "->" ? between(end + 2, body) : null,
    });
    at = body - 1;
  }
  return found;
}
