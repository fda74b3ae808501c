/** Text with {{placeholders}}, {{#each}} and {{#if}} in it. */
import { parseCode, type Code } from "./code.ts";
import { quote, type Findings } from "./findings.ts";

/** Each of these costs a reading to the end of the text. */
const MOST_UNBALANCED = 50;

interface Placeholder {
  kind: "code";
  code: Code;
}

interface Block {
  kind: "each" | "if";
  code: Code;
  body: (string | Placeholder)[];
  otherwise: (string | Placeholder)[];
}

export type Part = string | Placeholder | Block;
export type Template = Part[];

interface Tag {
  inner: string;
  line: number;
}

/** Where the `}}` is that closes the `{{` at `start`, with braces and quotes balanced. */
function closeOf(text: string, start: number): number | undefined {
  let depth = 0;
  let mark: string | undefined;
  for (let at = start + 2; at < text.length; at++) {
    const character = text.charAt(at);
    if (character === "\\") at++;
    else if (mark) mark = character === mark ? undefined : mark;
    else if ("\"'`".includes(character)) mark = character;
    else if (character === "{") depth++;
    else if (character === "}" && depth-- === 0)
      return text[at + 1] === "}" ? at : undefined;
  }
  return undefined;
}

/** For code whose quotes do not balance, as in a regular expression. */
function nearestClose(text: string, start: number): number | undefined {
  const [close, open] = [
    text.indexOf("}}", start),
    text.indexOf("{{", start + 2),
  ];
  return open === -1 || close < open ? close : undefined;
}

function cut(
  text: string,
  firstLine: number,
  findings: Findings,
): (string | Tag)[] {
  const pieces: (string | Tag)[] = [];
  const lastClose = text.lastIndexOf("}}");
  const opening = /\{{2,}/g;
  let [done, line, unbalanced] = [0, firstLine, 0];
  for (let run; (run = opening.exec(text)) && run.index < lastClose;) {
    // In a run of braces, the last two open the placeholder.
    const spare = run[0].length - 2;
    const start = run.index + spare;
    const balanced = closeOf(text, start);
    if (balanced === undefined && ++unbalanced > MOST_UNBALANCED) {
      findings.error(line, "this text has too many {{ that are not closed");
      break;
    }
    const close = balanced ?? nearestClose(text, start);
    if (close === undefined) continue;
    let paired = 0;
    while (paired < spare && text[close + 2 + paired] === "}") paired++;
    const [before, inner] = [
      text.slice(done, start - paired),
      text.slice(start + 2, close),
    ];
    line += before.split("\n").length - 1;
    pieces.push(before, { inner, line });
    line += inner.split("\n").length - 1;
    opening.lastIndex = done = close + 2 + paired;
  }
  return [...pieces, text.slice(done)].filter((piece) => piece !== "");
}

function codeOf(
  text: string,
  line: number,
  findings: Findings,
): Code | undefined {
  if (text.trim() === "") return findings.error(line, "a placeholder is empty");
  const [, plain = text] =
    /^\s*\[((?:params|steps)(?:\.\w+)+)\]\s*$/.exec(text) ?? [];
  return parseCode(
    plain.replace(/\\+([nt]?)/g, (all, letter) =>
      letter ? `\\${letter}` : all,
    ),
    line,
    findings,
  );
}

export function parseTemplate(
  text: string,
  firstLine: number,
  findings: Findings,
): Template {
  const template: Template = [];
  const open: (Tag & { kind: string; block?: Block })[] = [];
  let branch: Block["body"] | undefined;
  for (const piece of cut(text, firstLine, findings)) {
    if (typeof piece === "string") {
      (branch ?? template).push(piece);
      continue;
    }
    const { inner, line } = piece;
    const [, mark, kind = "", rest = ""] =
      /^\s*([#/])(\w+)(?!\S)([^]*)$/.exec(inner) ?? [];
    if (mark === "#") {
      const isKnown = kind === "each" || kind === "if";
      if (!isKnown)
        findings.error(
          line,
          `${quote(`#${kind}`)} is no block; there are #each and #if`,
        );
      else if (open.length > 0)
        findings.error(line, "blocks cannot be nested; use a transform step");
      const code = isKnown && open.length === 0 && codeOf(rest, line, findings);
      const block: Block | undefined = code
        ? { kind, code, body: [], otherwise: [] }
        : undefined;
      if (block) template.push(block);
      open.push({ ...piece, kind, block });
      branch = block?.body ?? [];
    } else if (mark === "/") {
      if (open.pop()?.kind !== kind)
        findings.error(
          line,
          `${quote(`{{/${kind}}}`)} closes no block of its kind`,
        );
      branch = open.length > 0 ? [] : undefined;
    } else if (inner.trim() === "else") {
      if (!branch) findings.error(line, "{{else}} is outside any block");
      branch &&= open.at(-1)?.block?.otherwise ?? [];
    } else {
      const code = codeOf(inner, line, findings);
      if (code) (branch ?? template).push({ kind: "code", code });
    }
  }
  for (const { kind, line } of open)
    findings.error(line, `${quote(`{{#${kind}}}`)} is never closed`);
  return template;
}

/** All its code. `this` is an item only in code that `isInEach`. */
export function codesIn(
  template: Template,
  isInEach = false,
): { code: Code; isInEach: boolean }[] {
  return template.flatMap((part) => {
    if (typeof part === "string") return [];
    const own = { code: part.code, isInEach };
    if (part.kind === "code") return [own];
    return [
      own,
      ...codesIn(part.body, part.kind === "each"),
      ...codesIn(part.otherwise),
    ];
  });
}

/** The code of a template that is one placeholder and nothing else. */
export function loneCode([only, other]: Template): Code | undefined {
  const isLone = other === undefined && typeof only === "object";
  return isLone && only.kind === "code" ? only.code : undefined;
}

export function wordsOf(template: Template): string {
  return template.filter((part) => typeof part === "string").join(" ");
}
