import { isPressed } from "../controls/keys.tsx";
import { stepFor } from "../controls/step.ts";
import { perform } from "../frame/command.ts";
import { gridCommands, openCase } from "./grid-commands.tsx";
import type { Sheet } from "./sheet.ts";
import { startTyping } from "./typing.ts";

/** Other keys for the same commands, as each system has taught them. */
const ALIASES: Record<string, string> = {
  "suite.delete": "Mod+Delete",
  "suite.absent": "Backspace",
  "suite.redo": "Mod+Y",
};

/** A kind of match needs more than a word, so its cell opens the whole case. */
export function editCell(sheet: Sheet, first?: string): void {
  const { columns, focus } = sheet.read();
  if (columns[focus.column]?.part === "kind") openCase(sheet);
  else startTyping(sheet, first);
}

/** Whether the key was the grid's. `page` is how many rows are in view. */
export function pressKey(
  sheet: Sheet,
  event: KeyboardEvent,
  page: number,
): boolean {
  const { key, shiftKey, ctrlKey, metaKey, altKey } = event;
  const { focus, anchor, shown, columns } = sheet.read();
  const command = gridCommands(sheet).find(({ id, keys }) =>
    [keys, ALIASES[id]].some((one) => one && isPressed(one, event)),
  );
  if (command) {
    perform(command.run);
    return true;
  }
  const isMod = ctrlKey || metaKey;
  const go = (to: Partial<typeof focus>): void =>
    sheet.select({ ...focus, ...to }, shiftKey ? anchor : undefined);
  const sideways = new Map([
    ["ArrowLeft", isMod ? 0 : focus.column - 1],
    ["ArrowRight", isMod ? columns.length : focus.column + 1],
    ["Home", isMod ? undefined : 0],
    ["End", isMod ? undefined : columns.length],
  ]).get(key);
  const far = { ArrowUp: "Home", ArrowDown: "End" }[key];
  const row = stepFor((isMod && far) || key, focus.row, shown.length + 1, page);
  // AltGr is reported as Ctrl and Alt, and Option writes letters.
  const isCharacter = [...key].length === 1 && (!isMod || (ctrlKey && altKey));

  if (sideways !== undefined) go({ column: sideways });
  else if (row !== undefined) go({ row });
  else if (isPressed("Mod+A", event))
    sheet.select(
      { row: 0, column: 0 },
      { row: shown.length - 1, column: columns.length },
    );
  else if (key === "Escape") sheet.select(focus);
  else if (key === "Enter" || key === "F2") editCell(sheet);
  else if (isCharacter) editCell(sheet, key);
  else return false;
  return true;
}
