import { join } from "node:path";
import type { z } from "zod";
import { parseJsonAs } from "../../project/json-files.ts";
import { decodeText, readBytes } from "../../project/text-files.ts";
import { fail } from "../../runtime/failure.ts";
import { INDEX_FILE, ServerIndex, type ReadPart } from "./format.ts";

const HINT = "correct the file, or export the server again";

export function folderReader(root: string): ReadPart {
  return (path) => readBytes(join(root, path), path);
}

export function readJsonPart<T>(
  read: ReadPart,
  file: string,
  schema: z.ZodType<T>,
): T {
  const bytes =
    read(file) ??
    fail("not-found", `${file} is missing`, {
      hint: "export the server again",
    });
  return parseJsonAs(schema, { file, text: decodeText(bytes, file) }, HINT);
}

export function readIndex(root: string): ServerIndex {
  return readJsonPart(folderReader(root), INDEX_FILE, ServerIndex);
}
