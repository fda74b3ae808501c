import type { MenuItemConstructorOptions as MenuItem } from "electron";
import type { MenuCommand, MenuEvent } from "../shell.ts";
import type { PathChange } from "./path-dialog.ts";

export interface MenuOptions {
  platform: NodeJS.Platform;
  recentFolders: string[];
  send(event: MenuEvent): void;
  /** Only the packed app has a command to put there. */
  changePath: ((change: PathChange) => void) | undefined;
}

const SEPARATOR: MenuItem = { type: "separator" };

export function menuTemplate({
  platform,
  recentFolders,
  send,
  changePath,
}: MenuOptions): MenuItem[] {
  const isMac = platform === "darwin";
  const item = (
    label: string,
    command: MenuCommand,
    keys?: string,
  ): MenuItem => ({
    label,
    accelerator: keys && `CmdOrCtrl+${keys}`,
    // The page handles the keys. macOS ignores this setting, but there the
    // menu only gets the keys that the page leaves alone.
    registerAccelerator: false,
    click: () => send({ command }),
  });
  const recent = recentFolders.map((folder): MenuItem => ({
    // A single & would mark the next letter as the item's key.
    label: folder.replaceAll("&", "&&"),
    click: () => send({ openProject: folder }),
  }));
  const pathItems: MenuItem[] = changePath
    ? [
        {
          label: "Put rotifer on PATH",
          click: () => changePath("command.add"),
        },
        {
          label: "Take rotifer off PATH",
          click: () => changePath("command.remove"),
        },
        SEPARATOR,
      ]
    : [];

  return [
    ...(isMac ? [{ role: "appMenu" } as const] : []),
    {
      label: "&File",
      submenu: [
        item("New Project…", "project.new"),
        item("Open Project…", "project.open", "O"),
        { label: "Open Recent", enabled: recent.length > 0, submenu: recent },
        item("Open the Sample", "project.sample"),
        SEPARATOR,
        item("Save", "file.save", "S"),
        SEPARATOR,
        ...pathItems,
        { role: isMac ? "close" : "quit" },
      ],
    },
    { role: "editMenu" },
    {
      label: "&View",
      submenu: [
        item("Command Palette…", "view.palette", "K"),
        SEPARATOR,
        item("Genes", "view.genes", "1"),
        item("Arena", "view.arena", "2"),
        item("Agents", "view.agents", "3"),
        item("Activity", "view.activity", "5"),
        item("Registry", "view.registry", "6"),
        item("Connect", "view.connect", "4"),
        SEPARATOR,
        { role: "resetZoom" },
        { role: "zoomIn" },
        { role: "zoomOut" },
        { role: "togglefullscreen" },
        SEPARATOR,
        { role: "reload" },
        { role: "toggleDevTools" },
      ],
    },
    {
      label: "&Gene",
      submenu: [
        item("New Gene…", "gene.new"),
        item("New Rival…", "gene.newRival"),
        item("New Agent…", "agent.new"),
        SEPARATOR,
        item("Run", "gene.run", "Enter"),
        item("Test", "gene.test", "Shift+Enter"),
        item("Run the Arena", "arena.run"),
      ],
    },
    { role: "windowMenu" },
  ];
}
