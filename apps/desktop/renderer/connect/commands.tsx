import { askToExport } from "../exporting/export-dialog.tsx";
import type { Command } from "../frame/command.ts";
import { trustCommands } from "../permissions/trust.tsx";
import type { Session } from "../project/session.ts";
import type { ConnectTab } from "../project/view.ts";
import { showDialog } from "../state/dialogs.ts";
import { patch } from "../state/store.ts";
import { OtherClientDialog } from "./other-client-dialog.tsx";

const TITLES: [ConnectTab, string][] = [
  ["clients", "Connect an IDE"],
  ["tools", "Choose the tools offered"],
  ["permissions", "Show permissions and secrets"],
];

export function connectCommands(session: Session): Command[] {
  const { view } = session;
  return [
    ...TITLES.map(([connectTab, title]) => ({
      id: `connect.${connectTab}`,
      title,
      run: () => patch(view, { screen: "connect", connectTab }),
    })),
    {
      id: "connect.config",
      title: "Show an MCP config to copy…",
      run: () => showDialog(<OtherClientDialog />),
    },
    {
      id: "export.server",
      title: "Export a server…",
      run: () => askToExport(session),
    },
    ...trustCommands(session),
  ];
}
