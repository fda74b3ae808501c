import { fail, type McpLauncher } from "@rotifer/engine";
import { existsSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

/** Homebrew removes the folder of a version when it upgrades, and repoints these. */
const STEADY_LINKS = [
  "/opt/homebrew/bin/node",
  "/usr/local/bin/node",
  "/home/linuxbrew/.linuxbrew/bin/node",
];

function nodePath(): string {
  const isThisNode = (link: string): boolean =>
    existsSync(link) && realpathSync(link) === process.execPath;
  return STEADY_LINKS.find(isThisNode) ?? process.execPath;
}

type Start = Omit<McpLauncher, "handshake">;

/** Node is named in full, since a client that starts from the desktop has little on its PATH. */
function withNode(bundle: string): Start {
  const script = join(bundle, "rotifer.js");
  return {
    command() {
      if (/[\\/]_npx[\\/]/.test(script)) {
        fail(
          "bad-argument",
          "this copy is in npx's cache, which may be emptied at any time",
          {
            hint: "install the package with npm, and connect from there",
          },
        );
      }
      return { command: nodePath(), args: [script, "mcp"] };
    },
    installation: () => ({
      kind: "node",
      script,
      node: nodePath(),
      version: process.versions.node,
    }),
  };
}

function withElectron(bundle: string): Start {
  return {
    command: () => ({
      command: process.execPath,
      args: [join(bundle, "mcp.js")],
      env: { ELECTRON_RUN_AS_NODE: "1" },
    }),
  };
}

function withPackedApp(bundle: string): Start {
  const bin = join(bundle, "../../../bin");
  // Not every client can start a batch file, so on Windows the entry does what ours does.
  return process.platform === "win32"
    ? {
        ...withElectron(bundle),
        installation: () => ({
          kind: "app",
          command: join(bin, "rotifer.cmd"),
        }),
      }
    : {
        command: () => ({ command: join(bin, "rotifer-mcp"), args: [] }),
        installation: () => ({ kind: "app", command: join(bin, "rotifer") }),
      };
}

function startOf(bundle: string): Start {
  if (/app\.asar\.unpacked.out.main.$/.test(bundle))
    return withPackedApp(bundle);
  return process.versions.electron ? withElectron(bundle) : withNode(bundle);
}

/** How a client starts this copy's server, whether the window or the command asks. */
export const launcher: McpLauncher = {
  // Every file of a bundle sits beside its entries.
  ...startOf(fileURLToPath(new URL(".", import.meta.url))),
  async handshake(command, signal) {
    const { handshake } = await import("@rotifer/mcp-bridge/handshake");
    return handshake(command, signal);
  },
};
