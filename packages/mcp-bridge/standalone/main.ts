/** The entry of an exported server. */
import {
  fail,
  loadEnvFile,
  markStarted,
  readIndex,
  toFailure,
} from "@rotifer/engine/standalone";
import { serveStdio } from "../stdio.ts";
import { ExportedTools } from "./exported-tools.ts";
import { SERVER_FOLDER } from "./folder.ts";

const FLAGS = ["--stdio", "--http"];

async function main([flag, ...others]: string[]): Promise<void> {
  if (flag !== undefined && (others.length > 0 || !FLAGS.includes(flag))) {
    fail("bad-argument", `this server takes only ${FLAGS.join(" or ")}`, {
      hint: "README.md lists the variables that set it up",
    });
  }
  loadEnvFile(SERVER_FOLDER, process.env);
  const index = readIndex(SERVER_FOLDER);
  markStarted(SERVER_FOLDER);
  const tools = new ExportedTools(SERVER_FOLDER, index);
  if ((flag ?? `--${index.transport}`) === "--http") {
    const { listen } = await import("./listen.ts");
    const url = await listen(() => tools.createServer(), process.env);
    console.log(url);
    return;
  }
  if (process.stdin.isTTY)
    console.error(
      "Waiting for an MCP client on stdin. README.md says how to connect one.",
    );
  await serveStdio(tools.createServer(), {
    input: process.stdin,
    output: process.stdout,
  });
  tools.close();
}

main(process.argv.slice(2)).catch((error: unknown) => {
  const { message, hint } = toFailure(error);
  console.error(`error: ${message}\nhint: ${hint}`);
  process.exitCode = 1;
});
