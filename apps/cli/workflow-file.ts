/** What the commands that read a file of workflows have in common. */
import {
  decodeText,
  RotiferError,
  WorkflowError,
  type InputOf,
  type OutputOf,
} from "@rotifer/engine";
import { countOf } from "@rotifer/engine/presentation";
import type { Command } from "commander";
import { choosing, sourceOf, type Choices } from "./commands/api.ts";
import { ExitCode, type Invocation } from "./invocation.ts";
import { readInputFile, STDIN } from "./run-input.ts";
import { bold, dim, linesOf, red, yellow, type Text } from "./terminal/text.ts";
import { excerpt } from "./views/excerpt.ts";

type Remarks = Pick<
  OutputOf<"workflow.import">,
  "corrected" | "advice" | "warnings"
>;

export interface ApiOptions extends Choices {
  openapi?: string[];
}

export function withApiOptions(command: Command): Command {
  return choosing(
    command.option(
      "--openapi <file or url...>",
      "the API's documents (default: Rocket.Chat's)",
      (text, earlier: string[] = []) => [...earlier, sourceOf(text)],
    ),
  );
}

export function apiOf({
  openapi,
  name,
  server,
  serverVariable,
  auth,
}: ApiOptions): Pick<InputOf<"workflow.import">, "documents" | "choices"> {
  return {
    documents: openapi,
    choices: { name, server, variables: serverVariable, auth },
  };
}

export function describeRemarks({
  corrected,
  advice,
  warnings,
}: Remarks): Text[] {
  return [
    ...Object.entries(corrected).map(([asked, id]) =>
      dim(`${asked} is read as ${id}`),
    ),
    ...advice.map(({ line, code, message, isRoutine }) => [
      (isRoutine ? dim : yellow)(`line ${line}: `),
      dim(`[${code}] `),
      message,
    ]),
    ...warnings.map((warning) => [yellow("warning: "), warning]),
  ];
}

/** Gives the file's text to `work`, and shows each of its errors at its line. */
export async function withWorkflows(
  cli: Invocation,
  path: string,
  work: (dsl: string) => Promise<void>,
): Promise<void> {
  const file = path === "-" ? STDIN : path;
  const text = decodeText(await readInputFile(path, cli.signal), file);
  cli.sources.add({ file, text });
  try {
    await work(text);
  } catch (thrown) {
    if (
      !(thrown instanceof RotiferError) ||
      thrown.failure.reason !== "bad-workflow"
    )
      throw thrown;
    const lines = linesOf(text);
    const errors = WorkflowError.array()
      .parse(thrown.failure.details)
      .map(({ line, message }) => ({
        message,
        location: {
          file,
          line,
          column: Math.max(lines[line - 1]?.search(/\S/) ?? 0, 0) + 1,
        },
      }));
    const error = { ...thrown.failure, location: errors[0]?.location };
    cli.exitCode = ExitCode.failure;
    await cli.answer({ ok: false, error }, () => {
      for (const { message, location } of errors)
        cli.stderr.print([
          bold([red("error"), `: ${message}`]),
          ...excerpt(location, cli.sources),
          "",
        ]);
      cli.complain({
        ...thrown.failure,
        message: `DSL error: ${file} has ${countOf(errors.length, "error")}`,
        details: undefined,
      });
    });
  }
}
