/** Reads what `--input` or `--input-file` gives. */
import { decodeText, fail, parseInput, readBytes } from "@rotifer/engine";
import { createReadStream, statSync } from "node:fs";
import { addAbortSignal, type Readable } from "node:stream";
import type { Invocation } from "./invocation.ts";

/** As in Rotifer's own command. */
export const DEFAULT_INPUT = { name: "world" };

export const STDIN = "<stdin>";

/** The same as for a file. It only stops a stream that never ends. */
const MOST_STREAM_MIB = 64;

async function readStream(stream: Readable, name: string): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  // A stream with no encoding gives buffers.
  for await (const chunk of stream as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > MOST_STREAM_MIB * 1024 * 1024) {
      fail(
        "too-large",
        `${name} is larger than the ${MOST_STREAM_MIB} MiB allowed`,
        { hint: "send less at a time" },
      );
    }
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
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

/** Undefined when neither flag was given. */
export async function readInput(
  cli: Invocation,
  { input, inputFile }: { input?: string; inputFile?: string },
): Promise<unknown> {
  // `--input "$(cat file)"` brings the file's byte-order mark along.
  if (input !== undefined)
    return parse(cli, "--input", input.replace(/^\ufeff/, ""));
  if (inputFile === undefined) return undefined;
  const name = inputFile === "-" ? STDIN : inputFile;
  const bytes = await readInputFile(inputFile, cli.signal);
  return parse(cli, name, decodeText(bytes, name));
}
