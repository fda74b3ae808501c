/** Monaco, with only the languages that a gene's files are written in. */
import * as monaco from "monaco-editor/editor";
import EditorWorker from "monaco-editor/editor/editor.worker?worker";
import "monaco-editor/features/register.all";
import JsonWorker from "monaco-editor/languages/features/json/json.worker?worker";
import { theme } from "../frame/theme.ts";
import { applyEditorTheme } from "./editor-theme.ts";
import "./json-schemas.ts";
import "./languages.ts";
import TypeScriptWorker from "./type-checker.worker.ts?worker";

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

applyEditorTheme(theme.get());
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
  quickSuggestions: { other: true, strings: true, comments: false },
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
  wordBasedSuggestions: "off",
} satisfies monaco.editor.IStandaloneEditorConstructionOptions;

const ownModels = new WeakSet<Model>();

/** A model that Monaco made by itself of a library, to show a definition in. */
export function borrowedModel(uri: monaco.Uri): Model | undefined {
  const model = monaco.editor.getModel(uri);
  return model && !ownModels.has(model) ? model : undefined;
}

// Nothing saves a borrowed model, so no editor may take edits to one, not even a peek.
monaco.editor.onDidCreateEditor((editor) => {
  let isLocked = false;
  editor.onDidChangeModel(({ newModelUrl: uri }) => {
    const isBorrowed = uri?.scheme === "file" && !!borrowedModel(uri);
    if (isBorrowed !== isLocked)
      editor.updateOptions({ readOnly: (isLocked = isBorrowed) });
  });
});

export function createModel(
  text: string,
  language: string,
  uri?: monaco.Uri,
): Model {
  if (uri) borrowedModel(uri)?.dispose();
  const model = monaco.editor.createModel(text, language, uri);
  ownModels.add(model);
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
