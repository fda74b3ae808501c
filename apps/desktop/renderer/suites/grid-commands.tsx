import type { Command } from "../frame/command.ts";
import { showDialog } from "../state/dialogs.ts";
import { CaseDialog } from "./case-dialog.tsx";
import {
  addCase,
  deleteCases,
  duplicateCases,
  fillCells,
  shiftCases,
} from "./case-edits.ts";
import type { Sheet } from "./sheet.ts";
import { finishTyping } from "./typing.ts";

export function openCase(sheet: Sheet): void {
  const { rows, shown, focus } = sheet.read();
  const index = shown[focus.row] ?? -1;
  const body = rows[index]?.body;
  showDialog(
    <CaseDialog
      sheet={sheet}
      held={body === undefined ? undefined : { index, body }}
    />,
  );
}

/** Their keys work only while the grid has the focus. */
export function gridCommands(sheet: Sheet): Command[] {
  const commands: [string, string, string, () => void][] = [
    ["add", "Add a case", "Alt+Enter", () => addCase(sheet)],
    ["open", "Edit the whole case…", "Shift+Enter", () => openCase(sheet)],
    ["duplicate", "Duplicate the cases", "Mod+D", () => duplicateCases(sheet)],
    ["delete", "Delete the cases", "Mod+Backspace", () => deleteCases(sheet)],
    ["up", "Move the cases up", "Alt+ArrowUp", () => shiftCases(sheet, -1)],
    [
      "down",
      "Move the cases down",
      "Alt+ArrowDown",
      () => shiftCases(sheet, 1),
    ],
    [
      "absent",
      "Make the cells absent",
      "Delete",
      () => fillCells(sheet, undefined),
    ],
    ["null", "Make the cells null", "Alt+N", () => fillCells(sheet, "null")],
    [
      "empty",
      "Make the cells empty text",
      "Alt+T",
      () => fillCells(sheet, '""'),
    ],
    ["undo", "Undo in the suite", "Mod+Z", () => sheet.travel("undo")],
    ["redo", "Redo in the suite", "Mod+Shift+Z", () => sheet.travel("redo")],
  ];
  return commands.map(([id, title, keys, work]) => ({
    id: `suite.${id}`,
    title,
    keys,
    run() {
      if (finishTyping(sheet)) work();
    },
  }));
}
