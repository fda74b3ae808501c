import { failureOf, type Call } from "../connection/call.ts";

/** A file as it was last read or written. One that is not there has no version. */
export interface DiskFile {
  text: string;
  version: string | null;
}

export async function readDiskFile(
  call: Call,
  path: string,
): Promise<DiskFile> {
  try {
    return await call("file.read", { path });
  } catch (thrown) {
    if (failureOf(thrown).reason !== "not-found") throw thrown;
    return { text: "", version: null };
  }
}
