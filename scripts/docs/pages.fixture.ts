/** The written pages of the project, as Markdown tokens. */
import { marked } from "marked";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../programs.js";

export const PAGES = [
  ...readdirSync(ROOT),
  ...readdirSync(join(ROOT, "docs"), { recursive: true }).map(
    (path) => `docs/${path.replaceAll("\\", "/")}`,
  ),
].filter((path) => path.endsWith(".md"));

export function blocksOf(page) {
  return marked.lexer(readFileSync(join(ROOT, page), "utf8"));
}

/** Those inside lists and tables too. */
export function tokensOf(page, ...types) {
  const found = [];
  marked.walkTokens(blocksOf(page), (token) => {
    if (types.includes(token.type)) found.push(token);
  });
  return found;
}
