/** What can be done to the selected cases. */
import {
  changeCases,
  countOf,
  formatCase,
  moveCases,
  removeCases,
} from "@rotifer/engine/presentation";
import { dismissToast, showToast } from "../state/toasts.ts";
import { refuse, rowOf, writeCell } from "./cells.ts";
import type { Row } from "./columns.ts";
import {
  findCase,
  selectedCases,
  selectionOf,
  type Held,
  type Sheet,
} from "./sheet.ts";

export function blankCase(sheet: Sheet): Row {
  const input = sheet.read().columns.find(({ part }) => part === "input");
  const isText = input?.field === undefined && input?.types.includes("string");
  return rowOf(formatCase(sheet.suite, { input: isText ? "" : {} }));
}

export function indexOfHeld(sheet: Sheet, held: Held): number {
  const index = findCase(sheet.read().rows, held);
  return index >= 0
    ? index
    : refuse(
        "this case has changed on disk meanwhile",
        "copy what you typed, press Escape, and edit it again",
      );
}

function insert(sheet: Sheet, added: string[]): void {
  const state = sheet.read();
  const at = (selectedCases(state).at(-1) ?? state.rows.length - 1) + 1;
  sheet.write(changeCases(sheet.suite, { added, at }));
  sheet.selectCases(at, added.length);
}

export function addCase(sheet: Sheet): void {
  insert(sheet, [blankCase(sheet).body]);
}

export function duplicateCases(sheet: Sheet): void {
  const state = sheet.read();
  const copies = selectedCases(state).flatMap(
    (index) => state.rows[index]?.body ?? [],
  );
  if (copies.length > 0) insert(sheet, copies);
}

export function deleteCases(sheet: Sheet): void {
  const state = sheet.read();
  const indexes = selectedCases(state);
  if (indexes.length === 0) return;
  sheet.write(removeCases(sheet.suite, indexes));
  sheet.select({ ...state.focus, row: selectionOf(state).top });
  const toast = showToast({
    text: `Deleted ${countOf(indexes.length, "case")}`,
    action: { label: "Undo", run: () => sheet.travel("undo") },
  });
  // After another edit, the button would undo that one.
  const listener = sheet.document.model.onDidChangeContent(() => {
    dismissToast(toast);
    listener.dispose();
  });
}

export function shiftCases(sheet: Sheet, by: 1 | -1): void {
  const state = sheet.read();
  if (state.shown.length < state.rows.length)
    refuse(
      "cases cannot be moved while a search hides others",
      "clear the search first",
    );
  const indexes = selectedCases(state);
  const [from] = indexes;
  if (
    from === undefined ||
    from + by < 0 ||
    from + by + indexes.length > state.rows.length
  )
    return;
  sheet.write(moveCases(sheet.suite, from, indexes.length, from + by));
  const { focus, anchor } = state;
  sheet.select(
    { ...focus, row: focus.row + by },
    { ...anchor, row: anchor.row + by },
  );
}

/** Sets the selected cells to one value, or with none, makes them absent. */
export function fillCells(sheet: Sheet, json: string | undefined): void {
  const state = sheet.read();
  const { left, right } = selectionOf(state);
  const columns = state.columns
    .slice(left, right + 1)
    .filter(
      ({ part }) =>
        json === undefined || part === "input" || part === "expected",
    );
  const replaced = new Map<number, string>();
  for (const index of selectedCases(state)) {
    const body = state.rows[index]?.body ?? "{}";
    replaced.set(
      index,
      columns.reduce(
        (text, column) => writeCell(rowOf(text), column, json),
        body,
      ),
    );
  }
  sheet.write(changeCases(sheet.suite, { replaced }));
}
