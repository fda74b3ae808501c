/** Runs the built command as an IDE and as a person would, and keeps the bytecode that this compiles. */
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

const clientInfo = { name: "build", version: "1" };
const MESSAGES = [
  {
    id: 1,
    method: "initialize",
    params: { protocolVersion: "2025-06-18", capabilities: {}, clientInfo },
  },
  { method: "notifications/initialized" },
  { id: 2, method: "tools/list" },
];

const SCHEMA = { type: "object" };
const PROJECT = {
  "rotifer.json": "{}",
  "genes/echo/index.ts": "export const express = (input) => input;",
  "genes/echo/phenotype.json": JSON.stringify({
    domain: "echo",
    version: "1.0.0",
    inputSchema: SCHEMA,
    outputSchema: SCHEMA,
  }),
};

export function warmUp(loader: string): void {
  const home = mkdtempSync(join(tmpdir(), "rotifer-build-"));
  const run = (args: string[], { save = true, input = "" } = {}): void => {
    const program = `
      const { runProgram, saveBytecode } = require(${JSON.stringify(loader)});
      runProgram(${JSON.stringify(args)}).then(() => ${save} && saveBytecode());`;
    execFileSync(process.execPath, ["--eval", program], {
      cwd: home,
      env: { HOME: home, USERPROFILE: home },
      input,
      stdio: "pipe",
    });
  };
  try {
    for (const [path, text] of Object.entries(PROJECT)) {
      mkdirSync(dirname(join(home, path)), { recursive: true });
      writeFileSync(join(home, path), text);
    }
    const lines = MESSAGES.map(
      (message) => `${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`,
    );
    run(["mcp"], { input: lines.join("") });
    // A command that fails here, as without SQLite's binary, only leaves less bytecode.
    run(["compile", "echo"], { save: false });
    run(["run", "echo", "--input", "{}"]);
  } finally {
    rmSync(home, { recursive: true, force: true });
  }
}
