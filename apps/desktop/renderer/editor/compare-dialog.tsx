import { useEffect, useRef, type ReactElement } from "react";
import { useSession } from "../project/session.ts";
import { useStore } from "../state/store.ts";
import { ConflictDialog } from "./conflict-dialog.tsx";
import type { Document } from "./document.ts";
import { createModel, EDITOR_OPTIONS, monaco, type Model } from "./monaco.ts";

export function Comparison({
  model,
  diskText,
  readOnly = false,
}: {
  model: Model;
  diskText: string;
  readOnly?: boolean;
}): ReactElement {
  const container = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!container.current) return;
    const original = createModel(diskText, model.getLanguageId());
    const editor = monaco.editor.createDiffEditor(container.current, {
      ...EDITOR_OPTIONS,
      ignoreTrimWhitespace: false,
      originalAriaLabel: "On disk",
      modifiedAriaLabel: "Your edits",
      readOnly,
      renderOverviewRuler: false,
      tabFocusMode: true,
      useInlineViewWhenSpaceIsLimited: false,
    });
    const compared = editor.createViewModel({
      original,
      modified: model,
    });
    editor.setModel(compared);
    return () => {
      editor.setModel(null);
      compared.dispose();
      editor.dispose();
      original.dispose();
    };
  }, [model, diskText, readOnly]);
  return <div className="comparison" ref={container} />;
}

/** The file on disk beside the unsaved edits, which can be merged in place. */
export function CompareDialog({
  document,
}: {
  document: Document;
}): ReactElement {
  const session = useSession();
  // The file may change again while it is being compared.
  useStore(session.documents.files);
  return (
    <ConflictDialog
      name={document.path}
      description="The right side can be edited, to take parts of both."
      document={document}
      onSaved={() => session.refresh()}
    >
      <Comparison model={document.model} diskText={document.disk.text} />
    </ConflictDialog>
  );
}
