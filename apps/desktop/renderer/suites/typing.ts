/** Typing in a cell. What is typed reaches the document before the cell is left, and so its draft. */
import { changeCases, removeCases } from "@rotifer/engine/presentation";
import { failureOf } from "../connection/call.ts";
import { blankCase, indexOfHeld } from "./case-edits.ts";
import {
  cellJson,
  cellValue,
  jsonOfTyped,
  rowOf,
  takesText,
  typesIn,
  writeCell,
} from "./cells.ts";
import { findCase, type Sheet } from "./sheet.ts";

/** With a `first` character, that replaces what the cell holds. */
export function startTyping(sheet: Sheet, first?: string): void {
  const { rows, shown, columns, focus } = sheet.read();
  const index = shown[focus.row] ?? -1;
  const existing = rows[index];
  const row = existing ?? blankCase(sheet);
  const column = columns[focus.column];
  if (!column) return;
  const isText = takesText(row, column);
  sheet.select(focus);
  sheet.setTyping({
    original: existing?.body,
    held: existing && { index, body: existing.body },
    column,
    isText,
    text:
      first ??
      String((isText ? cellValue(row, column) : cellJson(row, column)) ?? ""),
    isTouched: first !== undefined,
  });
}

export function type(sheet: Sheet, text: string): void {
  const { typing } = sheet.state.get();
  if (typing)
    sheet.setTyping({ ...typing, text, isTouched: true, problem: undefined });
}

/** Writes what has been typed, and gives why it cannot if it cannot. */
export function writeTyped(sheet: Sheet): string | undefined {
  if (sheet.document.model.isDisposed()) return undefined;
  const { typing, rows } = sheet.read();
  if (!typing?.isTouched) return undefined;
  const { original, held, column, isText, text } = typing;
  try {
    const row = original === undefined ? blankCase(sheet) : rowOf(original);
    const json = isText
      ? JSON.stringify(text)
      : jsonOfTyped(text, typesIn(row, column));
    const body = writeCell(row, column, json).replace(
      /\r?\n/g,
      sheet.document.model.getEOL(),
    );
    const index = held ? indexOfHeld(sheet, held) : rows.length;
    const edited = changeCases(
      sheet.suite,
      held ? { replaced: new Map([[index, body]]) } : { added: [body] },
    );
    sheet.setTyping({ ...typing, held: { index, body } });
    sheet.write(edited, held?.body !== original);
    return undefined;
  } catch (thrown) {
    const { message, hint } = failureOf(thrown);
    return `${message}; ${hint}`;
  }
}

/** False if the cell stays open, to show what is wrong with its text. */
export function finishTyping(sheet: Sheet): boolean {
  const problem = writeTyped(sheet);
  const { typing } = sheet.state.get();
  if (typing)
    sheet.setTyping(problem === undefined ? undefined : { ...typing, problem });
  return problem === undefined;
}

export function cancelTyping(sheet: Sheet): void {
  const { typing, rows } = sheet.read();
  const { held, original } = typing ?? {};
  const index = held && held.body !== original ? findCase(rows, held) : -1;
  if (index >= 0) {
    const { suite } = sheet;
    sheet.write(
      original === undefined
        ? removeCases(suite, [index])
        : changeCases(suite, { replaced: new Map([[index, original]]) }),
      true,
    );
  }
  sheet.setTyping(undefined);
}
