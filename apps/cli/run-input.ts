/** Reads what `--input` or `--input-file` gives. */
import {
  decodeText,
  fail,
  parseInput,
  readAtMost,
  readBytes,
  RotiferError,
} from "@rotifer/engine";
import { createReadStream, fstatSync, statSync } from "node:fs";
import { addAbortSignal, type Readable } from "node:stream";
import type { Invocation } from "./invocation.ts";
import { yellow } from "./terminal/text.ts";

/** As in Rotifer's own command. */
export const DEFAULT_INPUT = { name: "world" };

export const STDIN = "<stdin>";

/** The same as for a file. It only stops a stream that never ends. */
const MOST_STREAM_MIB = 64;

async function readStream(stream: Readable, name: string): Promise<Buffer> {
  return (
    (await readAtMost(stream, MOST_STREAM_MIB * 1024 * 1024)) ??
    fail(
      "too-large",
      `${name} is larger than the ${MOST_STREAM_MIB} MiB allowed`,
      { hint: "send less at a time" },
    )
  );
}

export function readStdin(signal: AbortSignal): Promise<Buffer> {
  return readStream(addAbortSignal(signal, process.stdin), STDIN);
}

export async function readInputFile(
  path: string,
  signal: AbortSignal,
): Promise<Buffer> {
  if (path === "-" || path === "/dev/stdin") return readStdin(signal);
  // This is what a shell's `<(command)` names.
  if (statSync(path, { throwIfNoEntry: false })?.isFIFO())
    return readStream(createReadStream(path, { signal }), path);
  return (
    readBytes(path, path) ??
    fail("not-found", `there is no file ${path}`, {
      hint: "give a path from the current folder, or - for standard input",
    })
  );
}

function parse(cli: Invocation, file: string, text: string): unknown {
  cli.sources.add({ file, text });
  return parseInput({ file, text });
}

/** What went wrong on the way through a shell, if the argument shows it. */
function shellAdvice(text: string): string | undefined {
  if (text === "-" || /^@|^[^{["]+\.json$/i.test(text))
    return `--input takes the JSON itself; to read it, use --input-file ${text.replace(/^@/, "")}`;
  const lostQuotes = /^'?\[?\{\s*\w+\s*:[^"']*'?$/.test(text);
  return lostQuotes || /^'?\{\\"/.test(text)
    ? `keys and strings need double quotes, as in '{"name":"Ada"}'; if your shell drops them, as cmd.exe and Windows PowerShell do, use --input-file`
    : undefined;
}

function parseArgument(cli: Invocation, text: string): unknown {
  try {
    return parse(cli, "--input", text);
  } catch (error) {
    const hint = shellAdvice(text);
    throw hint && error instanceof RotiferError
      ? new RotiferError({ ...error.failure, hint })
      : error;
  }
}

/**
 * Says so when a run is about to ignore a pipe. It is not read unasked, because
 * one that a script or a CI job left open would never end.
 */
export function defaultInput(cli: Invocation): unknown {
  const stdin = fstatSync(0);
  if (stdin.isFIFO() || stdin.isFile()) {
    cli.stderr.print([
      [
        yellow("notice: "),
        `the input is ${JSON.stringify(DEFAULT_INPUT)}; to read it from stdin, add --input-file -`,
      ],
    ]);
  }
  return DEFAULT_INPUT;
}

/** Undefined when neither flag was given. */
export async function readInput(
  cli: Invocation,
  { input, inputFile }: { input?: string; inputFile?: string },
): Promise<unknown> {
  // `--input "$(cat file)"` brings the file's byte-order mark along.
  if (input !== undefined)
    return parseArgument(cli, input.replace(/^\ufeff/, ""));
  if (inputFile === undefined) return undefined;
  const name = inputFile === "-" ? STDIN : inputFile;
  const bytes = await readInputFile(inputFile, cli.signal);
  return parse(cli, name, decodeText(bytes, name));
}
