import { format } from "prettier";
import { commandsPage } from "./commands.ts";
import { limitsPage } from "./limits.ts";
import { mcpToolsPage } from "./mcp-tools.ts";
import { operationsPage } from "./operations.ts";

/** Each page by its path, with the function that gives its blocks of Markdown. */
export const GENERATED_PAGES: Record<string, () => string[]> = {
  "docs/reference/commands.md": commandsPage,
  "docs/reference/limits.md": limitsPage,
  "docs/reference/mcp-tools.md": mcpToolsPage,
  "docs/reference/operations.md": operationsPage,
};

const NOTICE = "<!-- Written by `npm run docs`. Change the source instead. -->";

export function render(page: () => string[]): Promise<string> {
  return format([NOTICE, ...page()].join("\n\n"), { parser: "markdown" });
}
