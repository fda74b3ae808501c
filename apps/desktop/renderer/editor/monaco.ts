/** Monaco, with only the languages that a gene's files are written in. */
import * as monaco from "monaco-editor/editor";
import EditorWorker from "monaco-editor/editor/editor.worker?worker";
import "monaco-editor/features/register.all";
import "monaco-editor/languages/definitions/markdown/register";
import "monaco-editor/languages/definitions/rust/register";
import "monaco-editor/languages/definitions/typescript/register";
import JsonWorker from "monaco-editor/languages/features/json/json.worker?worker";
import { jsonDefaults } from "monaco-editor/languages/features/json/register";
import TypeScriptWorker from "monaco-editor/languages/features/typescript/ts.worker?worker";
import { theme } from "../frame/theme.ts";
import { applyEditorTheme } from "./editor-theme.ts";

export { monaco };

export type Editor = monaco.editor.IStandaloneCodeEditor;
export type Model = monaco.editor.ITextModel;

const CODE_FONT = '"JetBrains Mono Variable"';

self.MonacoEnvironment = {
  getWorker(_id, label) {
    if (label === "typescript") return new TypeScriptWorker();
    return label === "json" ? new JsonWorker() : new EditorWorker();
  },
};

// The engine reads JSON with comments and trailing commas.
jsonDefaults.setDiagnosticsOptions({
  validate: true,
  allowComments: true,
  comments: "ignore",
  trailingCommas: "ignore",
  enableSchemaRequest: false,
  schemaRequest: "ignore",
});

theme.subscribe(() => applyEditorTheme(theme.get()));

// Monaco measures the font once, which may be before the font has arrived.
void document.fonts
  .load(`13px ${CODE_FONT}`)
  .then(() => monaco.editor.remeasureFonts());

export const EDITOR_OPTIONS = {
  automaticLayout: true,
  fixedOverflowWidgets: true,
  fontFamily: `${CODE_FONT}, monospace`,
  fontSize: 13,
  lineHeight: 21,
  lineNumbersMinChars: 4,
  links: false,
  minimap: { enabled: false },
  overviewRulerBorder: false,
  padding: { top: 10, bottom: 10 },
  pasteAs: { enabled: false },
  renderFinalNewline: "on",
  scrollBeyondLastLine: false,
  scrollbar: {
    useShadows: false,
    verticalScrollbarSize: 10,
    horizontalScrollbarSize: 10,
  },
  stickyScroll: { enabled: false },
  // Genes are often about the text of other languages.
  unicodeHighlight: { ambiguousCharacters: false },
  unusualLineTerminators: "off",
} satisfies monaco.editor.IEditorOptions;

export function languageOf(path: string): string {
  // One language service for both, so that they can import each other.
  if (/\.[cm]?[jt]sx?$/.test(path)) return "typescript";
  if (path.endsWith(".rs")) return "rust";
  if (path.endsWith(".json")) return "json";
  return path.endsWith(".md") ? "markdown" : "plaintext";
}

export function createModel(
  text: string,
  language: string,
  uri?: monaco.Uri,
): Model {
  const model = monaco.editor.createModel(text, language, uri);
  model.detectIndentation(true, 2);

  return model;
}

/** Replaces the text, and its line endings, in one step that can be undone. */
export function replaceText(model: Model, text: string): void {
  const { CRLF, LF } = monaco.editor.EndOfLineSequence;
  model.pushStackElement();
  if (text.includes("\n")) model.pushEOL(text.includes("\r\n") ? CRLF : LF);
  model.pushEditOperations(
    [],
    [{ range: model.getFullModelRange(), text }],
    () => null,
  );
  model.pushStackElement();
}
