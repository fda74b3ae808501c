/** Proves a server's command as a client meets it: outside the project, with few variables. */
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { fail, messageOf, type McpLauncher } from "@rotifer/engine";
import { parse } from "node:path";

const REPLY_MS = 30_000;
const MOST_STDERR_CHARACTERS = 2000;

export const handshake: McpLauncher["handshake"] = async (command, signal) => {
  const cwd = parse(command.command).root;
  const transport = new StdioClientTransport({
    ...command,
    cwd,
    stderr: "pipe",
  });
  let stderr = "";
  transport.stderr?.on("data", (chunk: Buffer) => {
    if (stderr.length < MOST_STDERR_CHARACTERS) stderr += chunk.toString();
  });
  const client = new Client({ name: "rotifer-connect", version: "1.0.0" });
  const options = { signal, timeout: REPLY_MS };
  try {
    await client.connect(transport, options);
    const { tools } = await client.listTools({}, options);
    const { name = "", version = "" } = client.getServerVersion() ?? {};
    return { serverName: name, version, tools: tools.map(({ name }) => name) };
  } catch (error) {
    signal?.throwIfAborted();
    const said = stderr
      .slice(0, MOST_STDERR_CHARACTERS)
      .replace(/\s+/g, " ")
      .trim();
    const why = said || messageOf(error);
    return fail("no-handshake", `the server did not answer: ${why}`, {
      hint: `to see more, run it yourself: ${[command.command, ...command.args].join(" ")}`,
    });
  } finally {
    await client.close();
  }
};
