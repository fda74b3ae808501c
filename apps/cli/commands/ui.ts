import { hasDisplay, openBrowser, Workbench } from "@rotifer/engine";
import { embeddedRegistry } from "@rotifer/registry/on-demand";
import type { Command } from "commander";
import { once } from "node:events";
import type { Invocation } from "../invocation.ts";
import { launcher } from "../mcp-launcher.ts";
import { portNumber } from "../option-values.ts";
import { dim } from "../terminal/text.ts";

interface Options {
  port: number;
  open: boolean;
}

async function showPage(cli: Invocation, url: string): Promise<void> {
  if (!hasDisplay()) {
    const { port } = new URL(url);
    return cli.stderr.print([
      "There is no display, so no browser was opened.",
      `From another machine, forward the port first: ssh -L ${port}:127.0.0.1:${port} <this host>`,
    ]);
  }
  if (!(await openBrowser(url)))
    cli.stderr.print(["No browser could be started. Open the address in one."]);
}

async function serve(cli: Invocation, { port, open }: Options): Promise<void> {
  // A mistyped --project is reported here, not in a window that cannot open it.
  if (cli.namedProject) await cli.call("project.info", {});
  const { serveUi } = await import("../ui/server.ts");
  const workbench = new Workbench({
    caller: "window",
    launcher,
    embeddedRegistry,
  });
  try {
    const server = await serveUi({ workbench, port, project: cli.project });
    const { url } = server;
    await cli.answer({ url }, () => cli.stdout.print([url]));
    if (open) await showPage(cli, url);
    cli.stderr.print([dim("Serving the workbench. Press Ctrl-C to stop.")]);
    if (!cli.signal.aborted) await once(cli.signal, "abort");
    await server.close();
  } finally {
    workbench.close();
  }
}

export function addUi(program: Command, cli: Invocation): void {
  program
    .command("ui")
    .description("serve the workbench to a browser, on this machine only")
    .option("--port <n>", "the port; 0 takes any free one", portNumber, 0)
    .option("--no-open", "do not open a browser")
    .action((options: Options) => serve(cli, options));
}
