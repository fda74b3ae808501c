import type { WorkflowError } from "@rotifer/engine";
import {
  useEffect,
  useEffectEvent,
  useRef,
  type ReactElement,
  type RefObject,
} from "react";
import { createModel, EDITOR_OPTIONS, monaco } from "../editor/monaco.ts";

export type WorkflowEditor = monaco.editor.IStandaloneCodeEditor;

interface Props {
  /** Gets the editor, whose text is its own. */
  editorRef: RefObject<WorkflowEditor | undefined>;
  firstText: string;
  errors: readonly WorkflowError[] | undefined;
  onChange(text: string): void;
}

/** The text of workflows, with its errors underlined. */
export function WorkflowField({
  editorRef,
  firstText,
  errors,
  onChange,
}: Props): ReactElement {
  const container = useRef<HTMLDivElement>(null);
  const readFirstText = useEffectEvent(() => firstText);
  const report = useEffectEvent(onChange);

  useEffect(() => {
    if (!container.current) return;
    const model = createModel(readFirstText(), "plaintext");
    const editor = monaco.editor.create(container.current, {
      ...EDITOR_OPTIONS,
      model,
      ariaLabel: "Workflows",
      placeholder: "Paste workflows here: PROJECT, DESCRIPTION, WORKFLOW…",
      autoClosingBrackets: "never",
      folding: false,
      fontSize: 12,
      lineHeight: 19,
      padding: { top: 8, bottom: 8 },
      quickSuggestions: false,
      tabFocusMode: true,
      wordWrap: "on",
    });
    model.onDidChangeContent(() => report(model.getValue()));
    editorRef.current = editor;
    editor.focus();
    return () => {
      editorRef.current = undefined;
      editor.dispose();
      model.dispose();
    };
  }, [editorRef]);

  useEffect(() => {
    const model = editorRef.current?.getModel();
    if (!model) return;
    const markers = (errors ?? [])
      .filter(({ line }) => line <= model.getLineCount())
      .map(({ line, message }) => ({
        message,
        severity: monaco.MarkerSeverity.Error,
        startLineNumber: line,
        endLineNumber: line,
        startColumn: model.getLineFirstNonWhitespaceColumn(line),
        endColumn: model.getLineMaxColumn(line),
      }));
    monaco.editor.setModelMarkers(model, "workflows", markers);
  }, [editorRef, errors]);

  return (
    <div className="json-field workflow-field">
      <div ref={container} />
    </div>
  );
}
