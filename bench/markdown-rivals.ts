/** Five Markdown libraries as rivals, on the examples of the CommonMark specification. */
import { createRequire } from "node:module";
import { z } from "zod";
import { schemaOfText, type ScratchProject } from "./scratch-project.ts";

const Spec = z.object({
  tests: z.array(
    z.object({ markdown: z.string(), html: z.string(), number: z.int() }),
  ),
});

/** The specification shows a tab as an arrow. */
const withTabs = (text: string): string => text.replaceAll("→", "\t");

export const EXAMPLES = Spec.parse(
  createRequire(import.meta.url)("commonmark-spec"),
).tests.map(({ markdown, html, number }) => ({
  name: `example ${number}`,
  input: { markdown: withTabs(markdown) },
  expectedOutput: { html: withTabs(html) },
}));

const rival = (setUp: string, html: string): string =>
  `${setUp}\nexport const express = ({ markdown }) => ({ html: ${html} });`;

export const RIVALS: Record<string, string> = {
  commonmark: rival(
    `import { HtmlRenderer, Parser } from "commonmark";`,
    "new HtmlRenderer().render(new Parser().parse(markdown))",
  ),
  "markdown-it": rival(
    `import MarkdownIt from "markdown-it"; const parser = new MarkdownIt("commonmark");`,
    "parser.render(markdown)",
  ),
  marked: rival(
    `import { marked } from "marked";`,
    "marked.parse(markdown, { gfm: false })",
  ),
  micromark: rival(
    `import { micromark } from "micromark";`,
    "micromark(markdown, { allowDangerousHtml: true, allowDangerousProtocol: true })",
  ),
  snarkdown: rival(`import snarkdown from "snarkdown";`, "snarkdown(markdown)"),
};

export function addMarkdownRivals(project: ScratchProject): void {
  const phenotype = {
    domain: "text.markdown",
    inputSchema: schemaOfText("markdown"),
    outputSchema: schemaOfText("html"),
  };
  for (const [name, source] of Object.entries(RIVALS))
    project.addGene(name, source, phenotype);
  project.write(
    "arena/text.markdown.json",
    JSON.stringify({ testCases: EXAMPLES }),
  );
}
