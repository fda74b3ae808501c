/** The pieces of Markdown from which reference pages are made. */

/** Text that shows as it is written, apart from what it has in backticks. */
export function prose(text: string): string {
  return text
    .replaceAll("\n", " ")
    .replace(/`[^`]*`|[<*\\[]|\b_/g, (found) =>
      found.startsWith("`") ? found : `\\${found}`,
    );
}

/** Help texts start in lower case, and have no full stop. */
export function sentence(text: string): string {
  const capitalized = text.charAt(0).toUpperCase() + text.slice(1);
  return prose(capitalized.replace(/(?<!\.)$/, "."));
}

export function code(text: string): string {
  return `\`${text}\``;
}

export function codes(texts: readonly string[]): string {
  return texts.map(code).join(", ");
}

/** A table without rows is no text at all. */
export function table(heads: string[], rows: string[][]): string {
  if (rows.length === 0) return "";
  return [heads, heads.map(() => "-"), ...rows]
    .map((cells) => cells.map((cell) => cell.replaceAll("|", "\\|")))
    .map((cells) => `| ${cells.join(" | ")} |`)
    .join("\n");
}
