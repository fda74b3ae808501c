import { countOf } from "@rotifer/engine/presentation";
import { Braces, Ellipsis, FileUp, Plus, Table2 } from "lucide-react";
import {
  useEffect,
  useLayoutEffect,
  useMemo,
  useRef,
  type KeyboardEvent,
  type ReactElement,
  type ReactNode,
} from "react";
import { Banner } from "../controls/banner.tsx";
import { Button, IconButton } from "../controls/button.tsx";
import { isPressed } from "../controls/keys.tsx";
import { Menu, MenuItem } from "../controls/menu.tsx";
import { SearchField } from "../controls/search-field.tsx";
import type { Document } from "../editor/document.ts";
import type { Mark } from "../editor/marks.ts";
import { perform } from "../frame/command.ts";
import { useSession } from "../project/session.ts";
import { useOperation } from "../project/use-operation.ts";
import { showDialog } from "../state/dialogs.ts";
import { patch, useStore } from "../state/store.ts";
import { useFileDrop } from "./file-drop.ts";
import { gridCommands } from "./grid-commands.tsx";
import { faultOf } from "./grid-row.tsx";
import { ImportDialog } from "./import-dialog.tsx";
import { sheetOf, type Sheet } from "./sheet.ts";
import { suiteView, type SuiteRef } from "./suite-files.ts";
import { SuiteGrid } from "./suite-grid.tsx";
import { switchView } from "./switch-view.ts";
import { finishTyping } from "./typing.ts";

function GridTools({ sheet }: { sheet: Sheet }): ReactElement {
  const { search, shown, rows } = useStore(sheet.state);
  const commands = gridCommands(sheet);
  const run = (id: string): void => {
    sheet.element?.focus();
    perform(() => commands.find((command) => command.id === id)?.run());
  };
  return (
    <>
      <SearchField
        label="Search the cases"
        placeholder="Search"
        value={search}
        onChange={(text) => sheet.search(text)}
        onKeyDown={(event) => {
          if (event.key !== "Enter" && event.key !== "ArrowDown") return;
          event.preventDefault();
          sheet.element?.focus();
        }}
      />
      <span className="small muted clip suite-count" role="status">
        {shown.length < rows.length &&
          `${shown.length.toLocaleString("en-US")} of `}
        {countOf(rows.length, "case")}
      </span>
      <IconButton
        icon={Plus}
        label="Add a case"
        onClick={() => run("suite.add")}
      />
      <Menu
        align="end"
        trigger={<IconButton icon={Ellipsis} label="More for the cases" />}
      >
        {commands.map(({ id, title, keys }) => (
          <MenuItem
            key={id}
            keys={keys?.replace("ArrowUp", "↑").replace("ArrowDown", "↓")}
            onSelect={() => run(id)}
          >
            {title}
          </MenuItem>
        ))}
      </Menu>
    </>
  );
}

/** The first thing that keeps the suite from loading. */
function Fault({
  sheet,
  isShared,
  marks,
}: {
  sheet: Sheet;
  isShared: boolean;
  marks: readonly Mark[];
}): ReactElement | null {
  const { rows } = useStore(sheet.state);
  const index = useMemo(
    () => rows.findIndex((row) => faultOf(row, isShared)),
    [rows, isShared],
  );
  const row = rows[index];
  if (!row) return marks[0] ? <Banner text={marks[0].message} /> : null;
  const show = (): void => {
    sheet.selectCases(index);
    sheet.element?.focus();
  };
  return (
    <Banner text={`Case ${index + 1} ${faultOf(row, isShared)}.`}>
      <Button onClick={show}>Show it</Button>
    </Banner>
  );
}

function GridView({
  sheet,
  suite,
  marks,
}: {
  sheet: Sheet;
  suite: SuiteRef;
  marks: readonly Mark[];
}): ReactElement | null {
  const { view } = useSession();
  const { reveal } = useStore(view);
  const { lastOutput: shapes, failure } = useOperation("suite.shapes", {
    suite,
  });
  const state = useStore(sheet.state);
  const isReady =
    state.suite !== undefined && (shapes ?? failure) !== undefined;
  useLayoutEffect(() => sheet.follow(shapes), [sheet, shapes]);
  useEffect(() => () => void finishTyping(sheet), [sheet]);
  useEffect(() => {
    // Only the text can show what is wrong with it.
    if (!sheet.document.model.isDisposed() && !sheet.read().suite)
      suiteView.set("text");
  }, [sheet, state.suite]);
  useEffect(() => {
    if (!reveal || !isReady) return;
    if (reveal.location) {
      const { line, column } = reveal.location;
      const offset = sheet.document.model.getOffsetAt({
        lineNumber: line,
        column,
      });
      const index = sheet.suite.ends.findIndex((end) => end > offset);
      if (index < 0 || offset < sheet.suite.before.length)
        return suiteView.set("text");
      sheet.selectCases(index);
    }
    sheet.element?.focus();
    patch(view, { reveal: undefined });
  }, [sheet, view, reveal, isReady]);

  const isShared = "domain" in suite;
  return isReady ? (
    <>
      <SuiteGrid sheet={sheet} isShared={isShared} />
      <Fault sheet={sheet} isShared={isShared} marks={marks} />
    </>
  ) : null;
}

interface Props {
  document: Document;
  suite: SuiteRef;
  marks: readonly Mark[];
  /** The editor of its text. */
  children: ReactNode;
}

/** A suite's file, as a grid of cases or as its text. */
export function SuiteEditor({
  document,
  suite,
  marks,
  children,
}: Props): ReactElement {
  const session = useSession();
  const isGrid = useStore(suiteView) === "grid";
  const sheet = sheetOf(document);
  const bar = useRef<HTMLDivElement>(null);
  const askToImport = (file?: File): void =>
    showDialog(<ImportDialog suite={suite} dropped={file} />);
  const drop = useFileDrop(askToImport);
  const onKeyDown = (event: KeyboardEvent): void => {
    if (!isGrid || !isPressed("Mod+F", event.nativeEvent)) return;
    event.preventDefault();
    bar.current?.querySelector("input")?.select();
  };
  return (
    <div className="suite-editor" onKeyDown={onKeyDown} {...drop}>
      <div className="suite-bar" ref={bar}>
        {isGrid ? <GridTools sheet={sheet} /> : <span className="grow" />}
        <Button icon={FileUp} onClick={() => askToImport()}>
          Import…
        </Button>
        <div
          className="suite-switch"
          role="group"
          aria-label="Show the suite as"
        >
          <IconButton
            icon={Table2}
            label="Grid"
            aria-pressed={isGrid}
            onClick={() => perform(() => switchView(session, sheet, "grid"))}
          />
          <IconButton
            icon={Braces}
            label="Text"
            aria-pressed={!isGrid}
            onClick={() => perform(() => switchView(session, sheet, "text"))}
          />
        </div>
      </div>
      {isGrid ? (
        <GridView
          key={document.path}
          sheet={sheet}
          suite={suite}
          marks={marks}
        />
      ) : (
        children
      )}
    </div>
  );
}
