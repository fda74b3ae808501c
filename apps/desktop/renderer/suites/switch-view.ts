import type { Session } from "../project/session.ts";
import { patch } from "../state/store.ts";
import { refuse } from "./cells.ts";
import type { Sheet } from "./sheet.ts";
import { suiteView } from "./suite-files.ts";
import { finishTyping } from "./typing.ts";

/** The text opens at the case that the grid was on. */
export function switchView(
  { view }: Session,
  sheet: Sheet,
  to: "grid" | "text",
): void {
  if (to === suiteView.get() || (to === "text" && !finishTyping(sheet))) return;
  const { suite, shown, focus, rows } = sheet.read();
  const { model, path } = sheet.document;
  if (!suite)
    refuse(
      "the grid cannot show this text",
      'it must be valid JSON, like {"testCases": [{"input": 1}]}',
    );
  const index = shown[focus.row] ?? rows.length - 1;
  const { lineNumber: line, column } = model.getPositionAt(
    (suite.ends[index] ?? 0) - (rows[index]?.body.length ?? 0),
  );
  suiteView.set(to);
  patch(view, {
    reveal: {
      location: to === "text" ? { file: path, line, column } : undefined,
    },
  });
}
