import {
  EXPORT_FORMAT_IDS,
  EXPORT_FORMATS,
  type ExportFormat,
} from "@rotifer/engine/presentation";
import { Download } from "lucide-react";
import type { ReactElement } from "react";
import { failureOf } from "../connection/call.ts";
import { saveFile } from "../connection/save-file.ts";
import { IconButton } from "../controls/button.tsx";
import { Menu, MenuItem } from "../controls/menu.tsx";
import { useSession, type Session } from "../project/session.ts";
import { runTask } from "../state/tasks.ts";
import { showToast } from "../state/toasts.ts";

export async function exportResults(
  session: Session,
  domain: string | undefined,
  format: ExportFormat,
): Promise<void> {
  const { fileName, text, error } = await runTask("Exporting", (options) =>
    session.call("arena.export", { domain, format }, options),
  );
  try {
    const path = await saveFile(fileName, text);
    if (path) showToast({ text: `Exported ${path}`, detail: error?.message });
  } catch (thrown) {
    const detail = failureOf(thrown).message;
    showToast({
      text: `${fileName} could not be saved`,
      detail,
      isFailure: true,
      stays: true,
    });
  }
}

export function ExportMenu({ domain }: { domain: string }): ReactElement {
  const session = useSession();
  return (
    <Menu align="end" trigger={<IconButton icon={Download} label="Export" />}>
      {EXPORT_FORMAT_IDS.map((format) => (
        <MenuItem
          key={format}
          onSelect={() => exportResults(session, domain, format)}
        >
          Export {EXPORT_FORMATS[format].title}
        </MenuItem>
      ))}
    </Menu>
  );
}
