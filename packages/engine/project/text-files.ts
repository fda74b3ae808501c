import { readFileSync, statSync } from "node:fs";
import { fail } from "../runtime/failure.ts";
import { MIB } from "../runtime/limits.ts";
import { writeAtomically } from "./atomic-write.ts";
import { resolveInside } from "./paths.ts";

export const MOST_FILE_MIB = 64;
const BYTE_ORDER_MARK = Buffer.from("\ufeff");

/** `name` is what to call the bytes in a message. */
export function decodeText(bytes: Uint8Array, name: string): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return fail("bad-file", `${name} is not UTF-8 text`, {
      hint: "save it with the encoding UTF-8",
    });
  }
}

/** Undefined when there is no such file. */
export function readBytes(absolute: string, name: string): Buffer | undefined {
  const stats = statSync(absolute, { throwIfNoEntry: false });
  if (!stats) return undefined;
  if (!stats.isFile()) {
    fail("bad-file", `${name} is not a file`, { hint: "name a regular file" });
  }
  if (stats.size > MOST_FILE_MIB * MIB) {
    fail(
      "too-large",
      `${name} is larger than the ${MOST_FILE_MIB} MiB allowed`,
      {
        hint: "split it into smaller files",
      },
    );
  }
  return readFileSync(absolute);
}

export function readProjectBytes(
  root: string,
  path: string,
): Buffer | undefined {
  return readBytes(resolveInside(root, path), path);
}

export function readProjectText(
  root: string,
  path: string,
): string | undefined {
  const bytes = readProjectBytes(root, path);
  return bytes && decodeText(bytes, path);
}

export function writeProjectFile(
  root: string,
  path: string,
  contents: string | Uint8Array,
): void {
  writeAtomically(resolveInside(root, path), contents);
}

/** Keeps the byte-order mark of the file that the text replaces. */
export function bytesToSave(root: string, path: string, text: string): Buffer {
  const start = readProjectBytes(root, path)?.subarray(
    0,
    BYTE_ORDER_MARK.length,
  );
  return Buffer.from(
    start?.equals(BYTE_ORDER_MARK) ? text.replace(/^\ufeff?/, "\ufeff") : text,
  );
}

/** Gives what it wrote. */
export function saveProjectText(
  root: string,
  path: string,
  text: string,
): Buffer {
  const bytes = bytesToSave(root, path, text);
  writeProjectFile(root, path, bytes);
  return bytes;
}
