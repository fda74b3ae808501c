/** Cuts the text into statements: a keyword with its value, which may be a heredoc. */
import type { Findings } from "./findings.ts";

export interface Statement {
  keyword: string;
  value: string;
  line: number;
  /** The line on which the value starts, which for a heredoc is the next. */
  valueLine: number;
  isHeredoc: boolean;
}

const LINE_END = /\r\n?|\n/;

/** Elsewhere `<<<` is a mistake, but its lines are still no statements. */
function opensHeredoc(keyword: string, value: string): boolean {
  return value === "<<<" || (keyword === "MAP" && /=\s*<<<$/.test(value));
}

export function statementsOf(text: string, findings: Findings): Statement[] {
  const lines = text.split(LINE_END);
  const statements: Statement[] = [];
  for (let at = 0; at < lines.length; at++) {
    // Trimming also takes off a byte-order mark.
    const whole = lines[at]?.trim() ?? "";
    if (whole === "" || whole.startsWith("#")) continue;
    const [head = ""] = /^DEPENDS\s+ON(?!\S)|^\S+/.exec(whole) ?? [];
    const keyword = head.replace(/\s+/, " ");
    const value = whole.slice(head.length).trim();
    const line = at + 1;
    if (!opensHeredoc(keyword, value)) {
      statements.push({
        keyword,
        value,
        line,
        valueLine: line,
        isHeredoc: false,
      });
      continue;
    }
    do at++;
    while (at < lines.length && lines[at]?.trim() !== ">>>");
    if (at === lines.length)
      findings.error(line, "this <<< is never closed by a line of >>>");
    statements.push({
      keyword,
      value: lines.slice(line, at).join("\n"),
      line,
      valueLine: line + 1,
      isHeredoc: true,
    });
  }
  return statements;
}

/** Splits before each of `headers`. `lead` is what comes before the first. */
export function blocksOf(
  statements: Statement[],
  headers: string[],
): { lead: Statement[]; blocks: { header: Statement; body: Statement[] }[] } {
  const lead: Statement[] = [];
  const blocks: { header: Statement; body: Statement[] }[] = [];
  for (const statement of statements) {
    if (headers.includes(statement.keyword))
      blocks.push({ header: statement, body: [] });
    else (blocks.at(-1)?.body ?? lead).push(statement);
  }
  return { lead, blocks };
}

/** The value of a keyword that takes one line. */
export function lineValue(
  { keyword, value, line, isHeredoc }: Statement,
  findings: Findings,
): string | undefined {
  if (isHeredoc) return findings.error(line, `${keyword} takes no heredoc`);
  return value || findings.error(line, `${keyword} needs a value`);
}
