/** The little of a package.json that we need beside esbuild's own reading. */
import { join } from "node:path";
import { z } from "zod";
import { decodeText, readBytes } from "../project/text-files.ts";

const Manifest = z.object({
  name: z.string().optional().catch(undefined),
  version: z.string().optional().catch(undefined),
  browser: z.record(z.string(), z.unknown()).catch({}),
});

/** Undefined if there is none, or it does not load, which esbuild reports. */
export function readManifest(
  folder: string,
): z.infer<typeof Manifest> | undefined {
  const path = join(folder, "package.json");
  try {
    const bytes = readBytes(path, path);
    return bytes && Manifest.parse(JSON.parse(decodeText(bytes, path)));
  } catch {
    return undefined;
  }
}
