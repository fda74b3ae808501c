import {
  useEffect,
  useId,
  useLayoutEffect,
  useRef,
  type KeyboardEvent,
  type ReactElement,
} from "react";
import type { Sheet, Typing } from "./sheet.ts";
import { cancelTyping, finishTyping, type, writeTyped } from "./typing.ts";

const PAUSE_MS = 400;

export function CellEditor({
  sheet,
  typing,
}: {
  sheet: Sheet;
  typing: Typing;
}): ReactElement {
  const { text, column, isText, problem } = typing;
  const noteId = useId();
  const box = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => {
    box.current?.focus();
    box.current?.setSelectionRange(
      box.current.value.length,
      box.current.value.length,
    );
  }, []);
  useEffect(() => {
    const timer = setTimeout(() => writeTyped(sheet), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [sheet, text]);

  const leave = (rows: number, columns: number): void => {
    if (!finishTyping(sheet)) return;
    const { row, column: at } = sheet.state.get().focus;
    sheet.select({ row: row + rows, column: at + columns });
    sheet.element?.focus();
  };
  const onKeyDown = (event: KeyboardEvent<HTMLTextAreaElement>): void => {
    const { key, shiftKey, altKey, currentTarget: area } = event;
    // The window hears Ctrl+S before this box does, but not before this box hears Ctrl.
    if (key === "Control" || key === "Meta") writeTyped(sheet);
    if (event.nativeEvent.isComposing || (key === "Enter" && shiftKey)) return;
    if (key === "Enter" && altKey) {
      area.setRangeText("\n", area.selectionStart, area.selectionEnd, "end");
      type(sheet, area.value);
    } else if (key === "Enter") leave(1, 0);
    else if (key === "Tab") leave(0, shiftKey ? -1 : 1);
    else if (key === "Escape") {
      cancelTyping(sheet);
      sheet.element?.focus();
    } else return;
    event.preventDefault();
  };
  return (
    <div className="cell-editor">
      <textarea
        ref={box}
        className="mono"
        aria-label={`${column.title}, as ${isText ? "text" : "JSON"}`}
        aria-invalid={problem !== undefined}
        aria-describedby={noteId}
        spellCheck={false}
        rows={1}
        value={text}
        onChange={(event) => type(sheet, event.target.value)}
        onKeyDown={onKeyDown}
        onBlur={() => finishTyping(sheet)}
      />
      <p id={noteId} className="small bad wrap" role="alert">
        {problem}
      </p>
    </div>
  );
}
