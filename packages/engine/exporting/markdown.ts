/** Names and descriptions as Markdown that shows them, and does nothing else. */

export function oneLine(given: string): string {
  return given
    .replace(/[\s\p{Cc}]+/gu, " ")
    .replace(/\p{Bidi_C}/gu, "\ufffd")
    .trim();
}

/** Fit for a paragraph, a heading, an item or a cell. */
export function text(given: string): string {
  return oneLine(given)
    .replace(/[\\`*_[\]<>|&#~$]/g, "\\$&")
    .replace(/^[-+=]/, "\\$&")
    .replace(/^(\d+)([.)])/, "$1\\$2");
}

/** Fit for a cell, where a | would end it even inside a code span. */
export function code(given: string): string {
  return /^[^`|\s\p{C}]+$/u.test(given)
    ? `\`${given}\``
    : text(JSON.stringify(given));
}

export function block(language: string, body: string): string {
  const runs = body.match(/`+/g) ?? [];
  const fence = "`".repeat(
    Math.max(2, ...runs.map(({ length }) => length)) + 1,
  );
  return `${fence}${language}\n${body}\n${fence}`;
}

/** The cells are Markdown already. */
export function table(titles: string[], rows: string[][]): string {
  return [titles, titles.map(() => "---"), ...rows]
    .map((cells) => `| ${cells.join(" | ")} |`)
    .join("\n");
}
