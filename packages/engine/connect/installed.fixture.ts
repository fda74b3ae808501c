import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { onTestFinished, vi } from "vitest";
import { Workbench } from "../index.ts";
import { temporaryFolder } from "../project.fixture.ts";
import { currentUser } from "../project/user.ts";

/** A home folder with a name that a careless script would trip on. */
export function oddHome() {
  return join(temporaryFolder(), `José O'Neil "$HOME" \`id\` [*]`);
}

export function program(path, body) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, `#!/bin/sh\n${body}\n`, { mode: 0o755 });
  return path;
}

/** An app whose command prints its folder and its arguments. */
export function installedApp(home, folder, platform = "linux") {
  const command = program(
    join(home, folder, "bin/rotifer"),
    `echo '${folder}' "$@"`,
  );
  return {
    user: currentUser(home),
    machine: { home, platform, env: {} },
    launcher: {
      command: () => ({ command: `${command}-mcp`, args: [] }),
      installation: () => ({ kind: "app", command }),
      handshake: vi.fn(async () => ({
        serverName: "s",
        version: "1",
        tools: [],
      })),
    },
  };
}

export function workbenchOf({ user, launcher }) {
  const workbench = new Workbench({ caller: "cli", home: user.home, launcher });
  onTestFinished(() => workbench.close());
  return workbench;
}
