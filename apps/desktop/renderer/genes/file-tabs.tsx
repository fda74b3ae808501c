import { ChevronDown, Lock, Plus } from "lucide-react";
import { useEffect, useMemo, type ReactElement } from "react";
import { IconButton } from "../controls/button.tsx";
import { FailureNotice } from "../controls/failure-notice.tsx";
import { Menu, MenuHeading, MenuItem } from "../controls/menu.tsx";
import { Tabs, type Tab } from "../controls/tabs.tsx";
import { CodeEditor } from "../editor/code-editor.tsx";
import { isUnder, unsavedPaths } from "../editor/documents.ts";
import { isCode } from "../editor/languages.ts";
import { isLibraryTab, libraryFile } from "../editor/library-files.ts";
import type { Mark } from "../editor/marks.ts";
import { useImportedTypes } from "../editor/use-imported-types.ts";
import { domainOf, geneDir } from "../project/navigation.ts";
import { useSession } from "../project/session.ts";
import { useOperation, type Answer } from "../project/use-operation.ts";
import { ARTIFACT_TAB, SAFETY_TAB } from "../project/view.ts";
import { showDialog } from "../state/dialogs.ts";
import { patch, useStore } from "../state/store.ts";
import { ArtifactTab } from "./artifact-tab.tsx";
import { FileBody } from "./file-body.tsx";
import { shownFileCommands } from "./file-commands.tsx";
import { FileDialog } from "./file-dialog.tsx";
import { importedFiles } from "./running.ts";
import { SafetyTab } from "./safety-tab.tsx";
import { UnsavedMark } from "./unsaved-mark.tsx";

/** The rest open by going to a definition. */
const MOST_IMPORTED_TABS = 5;
const NO_MARKS: readonly Mark[] = [];

const REPORTS: Tab<string>[] = [
  { id: SAFETY_TAB, label: "Safety" },
  { id: ARTIFACT_TAB, label: "Artifact" },
];

function isFileTab(id: string): boolean {
  return !isLibraryTab(id) && !REPORTS.some((report) => report.id === id);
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
  const { graph } = useStore(documents.types.imports);
  const schemas = useOperation("editor.schemas", { gene }).lastOutput;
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
  // A new graph may mean that the library is no longer imported.
  const library = useMemo(
    () => graph && libraryFile(chosen ?? ""),
    [chosen, graph],
  );
  // A file that has gone from the disk keeps its tab only while it has edits.
  const isGone =
    chosen !== undefined &&
    (isLibraryTab(chosen)
      ? !library
      : files.get(chosen)?.version === null && !files.get(chosen)?.isDirty);
  const selected = (isGone ? undefined : chosen) ?? own[0];
  const shownFile = selected && isFileTab(selected) ? selected : undefined;
  const needed = useMemo(
    () => [...own.filter(isCode), ...(shownFile ? [shownFile] : [])],
    [own, shownFile],
  );
  useEffect(() => void documents.open(needed), [documents, needed]);
  useImportedTypes(needed.filter(isCode));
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
  const outside = new Set(
    own
      .flatMap((path) => graph.get(path) ?? [])
      .filter((path) => !isUnder(path, dir)),
  );
  const paths = new Set([
    ...own,
    ...unsavedPaths(files, dir),
    ...[...outside].slice(0, MOST_IMPORTED_TABS),
    ...importedFiles(session, gene).filter((path) => files.get(path)?.isDirty),
    ...(suitePath ? [suitePath] : []),
    ...(shownFile ? [shownFile] : []),
  ]);
  const tabs: Tab<string>[] = [...paths].map((path) => ({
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
  if (library)
    tabs.push({
      id: selected,
      tooltip: library.path,
      label: (
        <>
          <Lock role="img" aria-label="read-only" />
          <span className="clip">{library.path}</span>
        </>
      ),
    });
  const newFile = (): void => showDialog(<FileDialog gene={gene} />);
  const isSuite = [suitePath, `${dir}/testsuite.json`].includes(selected);
  const isPhenotype = selected === `${dir}/phenotype.json`;
  return (
    <Tabs
      label="Files"
      tabs={[...tabs, ...REPORTS]}
      selected={selected}
      onSelect={(file) => patch(view, { file })}
      actions={
        <>
          <IconButton icon={Plus} label="New file" onClick={newFile} />
          <Menu
            align="end"
            trigger={<IconButton icon={ChevronDown} label="Files and tabs" />}
          >
            {shownFileCommands(session, gene, shownFile).map(
              ({ id, title, run }) => (
                <MenuItem key={id} onSelect={run}>
                  {title}
                </MenuItem>
              ),
            )}
            <MenuHeading>Go to</MenuHeading>
            {[...tabs, ...REPORTS].map(({ id, label }) => (
              <MenuItem key={id} onSelect={() => patch(view, { file: id })}>
                <span className="row">{label}</span>
              </MenuItem>
            ))}
          </Menu>
        </>
      }
    >
      {selected === SAFETY_TAB && <SafetyTab gene={gene} />}
      {selected === ARTIFACT_TAB && <ArtifactTab gene={gene} />}
      {library && <CodeEditor document={library} marks={NO_MARKS} />}
      {shownFile && (
        <FileBody
          gene={gene}
          file={files.get(shownFile) ?? { path: shownFile }}
          schema={
            isSuite
              ? schemas?.suite
              : isPhenotype
                ? schemas?.phenotype
                : undefined
          }
          marks={marks}
        />
      )}
    </Tabs>
  );
}
