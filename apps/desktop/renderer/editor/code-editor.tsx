import { useEffect, useRef, useState, type ReactElement } from "react";
import { showFile } from "../project/navigation.ts";
import { useSession } from "../project/session.ts";
import { patch, useStore } from "../state/store.ts";
import type { Document } from "./document.ts";
import { isPackagePath } from "./imported-types.ts";
import { libraryTab, type LibraryFile } from "./library-files.ts";
import { showMarks, type Mark } from "./marks.ts";
import { EDITOR_OPTIONS, monaco, type Editor } from "./monaco.ts";
import { recheckTypes } from "./sandbox-types.ts";

interface Props {
  document: Document | LibraryFile;
  marks: readonly Mark[];
}

export function CodeEditor({ document, marks }: Props): ReactElement {
  const session = useSession();
  const { reveal } = useStore(session.view);
  const container = useRef<HTMLDivElement>(null);
  const [editor, setEditor] = useState<Editor>();

  useEffect(() => {
    if (!container.current) return;
    const created = monaco.editor.create(container.current, {
      ...EDITOR_OPTIONS,
      model: null,
    });
    // "Go to definition" may lead to another of the project's files, or to a library.
    const opener = monaco.editor.registerEditorOpener({
      openCodeEditor(_source, uri, place) {
        if (uri.scheme !== "file") return false;
        const path = session.documents.pathOf(uri);
        const isLibrary = path === undefined || isPackagePath(path);
        const file = isLibrary ? libraryTab(uri) : path;
        const start =
          place &&
          ("lineNumber" in place
            ? place
            : monaco.Range.getStartPosition(place));
        showFile(session, {
          file,
          line: start?.lineNumber ?? 1,
          column: start?.column ?? 1,
        });
        return true;
      },
    });
    setEditor(created);
    return () => {
      opener.dispose();
      created.dispose();
    };
  }, [session]);

  useEffect(() => {
    if (!editor || document.model.isDisposed()) return;
    editor.setModel(document.model);
    editor.updateOptions({ ariaLabel: `Editor of ${document.path}` });
    return "keepPlaceIn" in document ? document.keepPlaceIn(editor) : undefined;
  }, [editor, document]);

  // The file that is shown next may import this one.
  useEffect(() => {
    const { model } = document;
    let isEdited = false;
    const listener = model.onDidChangeContent(() => (isEdited = true));
    return () => {
      listener.dispose();
      if (isEdited) recheckTypes();
    };
  }, [document]);

  useEffect(() => showMarks(document.model, marks), [document, marks]);

  useEffect(() => {
    if (!editor || !reveal) return;
    if (reveal.location) {
      const position = {
        lineNumber: reveal.location.line,
        column: reveal.location.column,
      };
      editor.setPosition(position);
      editor.revealPositionInCenterIfOutsideViewport(
        position,
        monaco.editor.ScrollType.Immediate,
      );
    }
    editor.focus();
    patch(session.view, { reveal: undefined });
  }, [editor, document, reveal, session]);

  return <div className="code-editor" ref={container} />;
}
