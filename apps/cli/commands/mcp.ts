import { fail, isJsonObject, parseInput, Workbench } from "@rotifer/engine";
import { embeddedRegistry } from "@rotifer/registry/on-demand";
import type { Toolbox } from "@rotifer/mcp-bridge";
import { Option, type Command } from "commander";
import { once } from "node:events";
import { ExitCode, type Invocation } from "../invocation.ts";
import { portNumber } from "../option-values.ts";
import { table, type Column } from "../terminal/table.ts";
import { dim, linesOf } from "../terminal/text.ts";

/** Once the client has gone, a compile under way must not keep the process. */
const EXIT_MS = 300;

interface Options {
  tools?: string;
  allow?: string;
  recorded?: boolean;
  list?: boolean;
  call?: string;
  args?: string;
  http?: boolean;
  port?: number;
}

const COLUMNS: Column<{ name: string; description?: string }>[] = [
  { title: "Tool", whenNarrow: "cut last", cell: ({ name }) => name },
  {
    title: "Description",
    whenNarrow: "cut",
    cell: ({ description = "" }) => dim(description.replace(/\s+/g, " ")),
  },
];

async function list(cli: Invocation, toolbox: Toolbox): Promise<void> {
  const tools = await toolbox.list();
  await cli.answer({ tools }, () =>
    cli.stdout.print(table(COLUMNS, tools, cli.stdout.width())),
  );
}

async function callOnce(
  cli: Invocation,
  toolbox: Toolbox,
  name: string,
  text = "{}",
): Promise<void> {
  const args = parseInput({ file: "--args", text });
  if (!isJsonObject(args))
    fail("bad-argument", "--args must be a JSON object", {
      hint: `such as '{"gene_name": "hello-world"}'`,
    });
  const { content, isError } = await toolbox
    .call(name, args, {
      name: "terminal",
      signal: cli.signal,
      onNotice: (notice) => cli.complain(notice, "warning"),
    })
    .catch(() =>
      fail("bad-argument", `there is no tool named ${JSON.stringify(name)}`, {
        hint: "`rotifer mcp --list` gives their names",
      }),
    );
  const value: unknown = JSON.parse(
    content[0]?.type === "text" ? content[0].text : "null",
  );
  if (isError) cli.exitCode = ExitCode.failure;
  await cli.answer(value, () =>
    cli.stdout.print(linesOf(JSON.stringify(value, null, 2))),
  );
}

async function listen(
  cli: Invocation,
  toolbox: Toolbox,
  port: number | undefined,
): Promise<void> {
  const { serveHttp } = await import("@rotifer/mcp-bridge/http");
  const server = await serveHttp(toolbox, {
    port,
    token: process.env.ROTIFER_MCP_TOKEN || undefined,
  });
  const { url, token } = server;
  await cli.answer({ url, token }, () => cli.stdout.print([url]));
  cli.stderr.print([dim("Serving MCP. Press Ctrl-C to stop.")]);
  if (!cli.signal.aborted) await once(cli.signal, "abort");
  await server.close();
}

function checkCompanions({ args, call, port, http }: Options): void {
  const hint = "see `rotifer mcp --help`";
  if (args !== undefined && call === undefined)
    fail("bad-argument", "--args needs --call", { hint });
  if (port !== undefined && !http)
    fail("bad-argument", "--port needs --http", { hint });
}

async function serve(cli: Invocation, options: Options): Promise<void> {
  checkCompanions(options);
  const { createServer, serveStdio, Toolbox } =
    await import("@rotifer/mcp-bridge");
  const workbench = new Workbench({ caller: "mcp", embeddedRegistry });
  let toolbox: Toolbox | undefined;
  try {
    toolbox = await Toolbox.open(workbench, {
      ...options,
      project: cli.project,
    });
    if (options.list) return await list(cli, toolbox);
    if (options.call !== undefined)
      return await callOnce(cli, toolbox, options.call, options.args);
    if (options.http) return await listen(cli, toolbox, options.port);
    if (process.stdin.isTTY)
      cli.stderr.print([
        dim(
          "Waiting for an MCP client on stdin. To try a tool, use --list and --call.",
        ),
      ]);
    await serveStdio(createServer(toolbox, "stdio"), {
      input: process.stdin,
      output: process.stdout,
      signal: cli.signal,
    });
    setTimeout(() => process.exit(), EXIT_MS).unref();
  } finally {
    toolbox?.close();
    workbench.close();
  }
}

/** A second flag must not be able to widen what the first has set. */
function listOption(
  flags: string,
  description: string,
  variable: string,
): Option {
  return new Option(flags, description)
    .env(variable)
    .argParser((value, earlier: string | undefined) => earlier ?? value);
}

export function addMcp(program: Command, cli: Invocation): void {
  program
    .command("mcp")
    .description("serve the project to an assistant, over MCP")
    .addOption(
      listOption(
        "--tools <list>",
        "only these tools and presets: evolve, readonly, offered",
        "ROTIFER_MCP_TOOLS",
      ),
    )
    .addOption(
      listOption(
        "--allow <list>",
        "let calls ask for no-sandbox, trust-unsigned or skip-security",
        "ROTIFER_MCP_ALLOW",
      ),
    )
    .option(
      "--recorded",
      "answer genes' requests from recordings, and send nothing",
    )
    .addOption(
      new Option("--list", "print the tools").conflicts(["call", "http"]),
    )
    .addOption(
      new Option(
        "--call <tool>",
        "call one tool, and print its result",
      ).conflicts("http"),
    )
    .option("--args <json>", "the arguments for --call")
    .option("--http", "serve Streamable HTTP, on this machine only")
    .option(
      "--port <n>",
      "the port for --http (default: any free one)",
      portNumber,
    )
    .action((options: Options) => serve(cli, options));
}
