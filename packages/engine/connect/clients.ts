/** Where each MCP client keeps its list of servers. */
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";

export const CLIENT_IDS = [
  "cursor",
  "claude-desktop",
  "claude-code",
  "vscode",
  "windsurf",
  "devin",
  "antigravity",
] as const;
export type ClientId = (typeof CLIENT_IDS)[number];

export const SCOPES = ["user", "project"] as const;
export type Scope = (typeof SCOPES)[number];

export interface Machine {
  home: string;
  platform: NodeJS.Platform;
  env: NodeJS.ProcessEnv;
}

export interface Client {
  title: string;
  /** The top-level key that holds its servers. */
  key: string;
  /** Whether its format has `"type": "stdio"`. */
  isTyped?: true;
  userFile(machine: Machine): string;
  /** What exists once it has been used, if that is not the folder of its user file. */
  trace?(machine: Machine): string;
  /** Relative to the project. */
  projectFile?: string;
  /** Otherwise the user's file is the default. */
  prefersProject?: true;
  /** What makes it notice a change. */
  nextStep: string;
}

function appData({ home, platform, env }: Machine): string {
  if (platform === "darwin") return join(home, "Library/Application Support");
  return platform === "win32"
    ? env.APPDATA || join(home, "AppData/Roaming")
    : env.XDG_CONFIG_HOME || join(home, ".config");
}

export function localAppData({ home, env }: Machine): string {
  return env.LOCALAPPDATA || join(home, "AppData/Local");
}

/** The packaged Windows build reads a private copy of %APPDATA%, and ignores the real one once it has its own. */
function claudeDesktopFile(machine: Machine): string {
  const { platform } = machine;
  const file = "Claude/claude_desktop_config.json";
  const packages = join(localAppData(machine), "Packages");
  const packaged = (
    platform === "win32" && existsSync(packages) ? readdirSync(packages) : []
  )
    .filter((name) => name.startsWith("Claude_"))
    .map((name) => join(packages, name, "LocalCache/Roaming", file));
  const candidates = [...packaged, join(appData(machine), file)];
  return (
    candidates.find(existsSync) ?? packaged[0] ?? join(appData(machine), file)
  );
}

function claudeCodeFile({ home, env }: Machine): string {
  return join(env.CLAUDE_CONFIG_DIR || home, ".claude.json");
}

export const CLIENTS: Readonly<Record<ClientId, Client>> = {
  cursor: {
    title: "Cursor",
    key: "mcpServers",
    isTyped: true,
    userFile: ({ home }) => join(home, ".cursor/mcp.json"),
    projectFile: ".cursor/mcp.json",
    nextStep: "In Cursor's MCP settings, check that rotifer is switched on.",
  },
  "claude-desktop": {
    title: "Claude Desktop",
    key: "mcpServers",
    userFile: claudeDesktopFile,
    nextStep: "Quit Claude Desktop completely, and start it again.",
  },
  "claude-code": {
    title: "Claude Code",
    key: "mcpServers",
    isTyped: true,
    userFile: claudeCodeFile,
    trace: claudeCodeFile,
    projectFile: ".mcp.json",
    prefersProject: true,
    nextStep: "Start Claude Code again, and approve rotifer if it asks.",
  },
  vscode: {
    title: "VS Code",
    key: "servers",
    isTyped: true,
    userFile: (machine) => join(appData(machine), "Code/User/mcp.json"),
    projectFile: ".vscode/mcp.json",
    nextStep: 'In VS Code, run "MCP: List Servers", and start rotifer.',
  },
  windsurf: {
    title: "Windsurf",
    key: "mcpServers",
    userFile: ({ home }) => join(home, ".codeium/windsurf/mcp_config.json"),
    nextStep: "Refresh the MCP servers in Cascade's settings.",
  },
  devin: {
    title: "Devin Desktop",
    key: "mcpServers",
    userFile: (machine) =>
      join(
        machine.platform === "win32"
          ? appData(machine)
          : join(machine.home, ".config"),
        "devin/mcp_config.json",
      ),
    projectFile: ".devin/mcp_config.json",
    nextStep: "Start Devin Desktop again.",
  },
  antigravity: {
    title: "Antigravity",
    key: "mcpServers",
    userFile: ({ home }) => join(home, ".gemini/config/mcp_config.json"),
    projectFile: ".agents/mcp_config.json",
    prefersProject: true,
    nextStep: "Refresh the MCP servers in Antigravity, or start it again.",
  },
};
