/** The languages that a gene's files are written in. Each loads when first shown. */
import { languages } from "monaco-editor/editor";
import "monaco-editor/languages/definitions/cpp/register";
import "monaco-editor/languages/definitions/go/register";
import "monaco-editor/languages/definitions/markdown/register";
import "monaco-editor/languages/definitions/python/register";
import "monaco-editor/languages/definitions/rust/register";
import "monaco-editor/languages/definitions/shell/register";
import "monaco-editor/languages/definitions/typescript/register";
import "monaco-editor/languages/definitions/yaml/register";
import "monaco-editor/languages/features/json/register";

// Monaco has no TOML.
languages.register({ id: "toml", extensions: [".toml", "/cargo.lock"] });
languages.setLanguageConfiguration("toml", {
  comments: { lineComment: "#" },
  brackets: [
    ["[", "]"],
    ["{", "}"],
  ],
});
languages.setMonarchTokensProvider("toml", {
  tokenizer: {
    root: [
      [/#.*/, "comment"],
      [/^\s*\[\[?[^\],]+\]\]?/, "keyword"],
      [/[\w.-]+(?=\s*=)/, "type"],
      [/"""|'''/, "string", "@longString.$0"],
      [/"(?:[^"\\]|\\.)*"?|'[^']*'?/, "string"],
      [/\b(?:true|false)\b/, "keyword"],
      [/[+-]?\d[\w.:+-]*/, "number"],
      [/[\w.-]+/, ""],
    ],
    longString: [
      [
        /"""|'''/,
        {
          cases: {
            "$0==$S2": { token: "string", next: "@pop" },
            "@default": "string",
          },
        },
      ],
      [/[^"']+|./, "string"],
    ],
  },
});

/** One language service has both JavaScript and TypeScript, so that they can import each other. */
export function isCode(path: string): boolean {
  return /\.[cm]?[jt]sx?$/.test(path);
}

export function languageOf(path: string): string {
  if (isCode(path)) return "typescript";
  const name = path.toLowerCase();
  const language = languages
    .getLanguages()
    .find(({ extensions }) => extensions?.some((end) => name.endsWith(end)));
  return language?.id ?? "plaintext";
}
