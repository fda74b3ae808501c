import type { JsonObject } from "@rotifer/engine";
import { FileQuestion } from "lucide-react";
import { useMemo, type ReactElement } from "react";
import { Banner } from "../controls/banner.tsx";
import { Button } from "../controls/button.tsx";
import { EmptyState } from "../controls/empty-state.tsx";
import { CodeEditor } from "../editor/code-editor.tsx";
import { CompareDialog } from "../editor/compare-dialog.tsx";
import type { Document } from "../editor/document.ts";
import { isUnder, type FileState } from "../editor/documents.ts";
import { useJsonSchema } from "../editor/json-schemas.ts";
import type { Mark } from "../editor/marks.ts";
import { perform } from "../frame/command.ts";
import { geneDir } from "../project/navigation.ts";
import { useSession } from "../project/session.ts";
import { showDialog } from "../state/dialogs.ts";
import { SuiteEditor } from "../suites/suite-editor.tsx";
import { suiteAt } from "../suites/suite-files.ts";
import { saveFiles } from "./running.ts";

function ConflictBanner({ document }: { document: Document }): ReactElement {
  const session = useSession();
  if (document.disk.version !== null) {
    return (
      <Banner text="This file changed on disk while you were editing it.">
        <Button
          onClick={() => showDialog(<CompareDialog document={document} />)}
        >
          Compare
        </Button>
      </Banner>
    );
  }
  const saveAgain = async (): Promise<void> => {
    const dir = geneDir(session, session.view.get().gene ?? "");
    if (isUnder(document.path, dir)) {
      // The rest of the gene may have gone with it.
      await session.call("draft.recoverFolder", { dir });
      await session.documents.catchUp([dir]);
    }
    document.keepEdits();
    await saveFiles(session, document.path);
  };
  const discard = (): void => {
    document.revert();
    // Its gene may have been in view only for these edits.
    void session.refresh();
  };
  return (
    <Banner text="This file was deleted on disk while you were editing it.">
      <Button onClick={() => perform(saveAgain)}>Save it again</Button>
      <Button onClick={discard}>Discard my edits</Button>
    </Banner>
  );
}

export function FileBody({
  gene,
  file,
  schema,
  marks,
}: {
  gene: string;
  file: FileState;
  schema: JsonObject | undefined;
  marks: readonly Mark[];
}): ReactElement | null {
  const { path, document, failure, isDirty, hasConflict } = file;
  const suite = suiteAt(useSession(), gene, path);
  useJsonSchema(document?.model, schema);
  // A place in the saved file says nothing of the text being typed.
  const shown = useMemo(
    () =>
      isDirty ? [] : marks.filter(({ location }) => location.file === path),
    [marks, path, isDirty],
  );
  if (failure)
    return (
      <EmptyState
        icon={FileQuestion}
        title="This file cannot be shown"
        text={`${failure.message}; ${failure.hint}`}
      />
    );
  if (!document) return null;
  const text = <CodeEditor document={document} marks={shown} />;
  return (
    <>
      {hasConflict && <ConflictBanner document={document} />}
      {suite ? (
        <SuiteEditor document={document} suite={suite} marks={shown}>
          {text}
        </SuiteEditor>
      ) : (
        text
      )}
    </>
  );
}
