/** Who started a run, as a person would name them. */

const OWN_CALLERS: Record<string, string> = {
  window: "Window",
  cli: "Terminal",
  mcp: "Assistant",
  api: "API",
};

/** What clients call themselves, where that is not what their users call them. */
const CLIENT_TITLES = new Map([
  ["claude-ai", "Claude Desktop"],
  ["claude-code", "Claude Code"],
  ["codex-mcp-client", "Codex"],
  ["cursor-vscode", "Cursor"],
  ["gemini-cli-mcp-client", "Gemini CLI"],
  ["Visual Studio Code", "VS Code"],
  ["windsurf-client", "Windsurf"],
  ["terminal", "rotifer mcp"],
]);

export function clientTitle(name: string): string {
  return CLIENT_TITLES.get(name) ?? name;
}

export function describeCaller({
  caller,
  client,
}: {
  caller: string;
  client?: string | null;
}): string {
  return caller === "mcp" && client
    ? clientTitle(client)
    : (OWN_CALLERS[caller] ?? caller);
}
