import { FileQuestion } from "lucide-react";
import { useEffect, useMemo, type ReactElement } from "react";
import { Banner } from "../controls/banner.tsx";
import { Button } from "../controls/button.tsx";
import { EmptyState } from "../controls/empty-state.tsx";
import { FailureNotice } from "../controls/failure-notice.tsx";
import { Tabs } from "../controls/tabs.tsx";
import { CodeEditor } from "../editor/code-editor.tsx";
import { CompareDialog } from "../editor/compare-dialog.tsx";
import type { Document } from "../editor/document.ts";
import { isUnder, unsavedPaths, type FileState } from "../editor/documents.ts";
import type { Mark } from "../editor/marks.ts";
import { languageOf } from "../editor/monaco.ts";
import { perform } from "../frame/command.ts";
import { domainOf, geneDir } from "../project/navigation.ts";
import { useSession } from "../project/session.ts";
import type { Answer } from "../project/use-operation.ts";
import { showDialog } from "../state/dialogs.ts";
import { patch, useStore } from "../state/store.ts";
import { SuiteEditor } from "../suites/suite-editor.tsx";
import { suiteAt } from "../suites/suite-files.ts";
import { saveFiles } from "./running.ts";
import { UnsavedMark } from "./unsaved-mark.tsx";

const isCode = (path: string): boolean => languageOf(path) === "typescript";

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
  const saveAgain = (): Promise<void> => {
    document.keepEdits();
    return saveFiles(session, document.path);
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

function FileBody({
  gene,
  file,
  marks,
}: {
  gene: string;
  file: FileState;
  marks: readonly Mark[];
}): ReactElement | null {
  const { path, document, failure, isDirty, hasConflict } = file;
  const suite = suiteAt(useSession(), gene, path);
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

interface Props {
  gene: string;
  inspection: Answer<"gene.inspect">;
  marks: readonly Mark[];
}

export function FileTabs({
  gene,
  inspection,
  marks,
}: Props): ReactElement | null {
  const session = useSession();
  const { documents, view } = session;
  const { file: chosen } = useStore(view);
  const files = useStore(documents.files);
  const domain = domainOf(session, gene);
  const summary = useStore(session.ranking.state).standings?.domains.find(
    (one) => one.domain === domain,
  );
  const suitePath =
    summary && (summary.sharedCases !== null || summary.error)
      ? summary.suitePath
      : undefined;
  const dir = geneDir(session, gene);
  // Edits stay in view when the project cannot be read, as on a lost connection.
  const { lastOutput: output, failure } = inspection;

  const own = useMemo(() => {
    const { entry, files: all = [] } = output ?? {};
    const first = all.filter((path) => path === entry);
    return [...new Set([...first, ...all.filter(isCode), ...all])];
  }, [output]);
  // A file that has gone from the disk keeps its tab only while it has edits.
  const isGone =
    chosen !== undefined &&
    files.get(chosen)?.version === null &&
    !files.get(chosen)?.isDirty;
  const selected = (isGone ? undefined : chosen) ?? own[0];
  useEffect(() => {
    if (selected !== undefined)
      void documents.open([...own.filter(isCode), selected]);
  }, [documents, own, selected]);
  // Once shown, a file stays, even if another becomes the gene's first.
  useEffect(() => {
    if (chosen === undefined && selected !== undefined)
      patch(view, { file: selected });
  }, [view, chosen, selected]);

  if (selected === undefined)
    return failure ? (
      <div className="padded">
        <FailureNotice failure={failure} />
      </div>
    ) : null;
  const paths = new Set([
    ...own,
    ...unsavedPaths(files, dir),
    ...(suitePath ? [suitePath] : []),
    selected,
  ]);
  const tabs = [...paths].map((path) => ({
    id: path,
    tooltip: path,
    label: (
      <>
        <span className="clip">
          {path === suitePath
            ? "Shared suite"
            : isUnder(path, dir)
              ? path.slice(dir.length + 1)
              : path}
        </span>
        {files.get(path)?.isDirty && <UnsavedMark />}
      </>
    ),
  }));
  return (
    <Tabs
      label="Files"
      tabs={tabs}
      selected={selected}
      onSelect={(file) => patch(view, { file })}
    >
      <FileBody
        gene={gene}
        file={files.get(selected) ?? { path: selected }}
        marks={marks}
      />
    </Tabs>
  );
}
