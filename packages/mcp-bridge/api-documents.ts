/** The OpenAPI documents that a call names. */
import { isApiFile } from "@rotifer/engine";
import { z } from "zod";
import type { Places } from "./places.ts";

export const ApiDocuments = z
  .union([z.string(), z.array(z.string())])
  .optional()
  .describe(
    "OpenAPI files, or addresses that the user has added. Without it, Rocket.Chat's.",
  );

/** Confines the files to the server's folders. The engine itself checks the addresses. */
export function confinedDocuments(
  named: z.infer<typeof ApiDocuments>,
  places: Places,
): Promise<string[]> {
  const names = [named ?? []].flat().map((name) => name.trim());
  return Promise.all(
    names
      .filter(Boolean)
      .map(async (name) => (isApiFile(name) ? places.path(name) : name)),
  );
}
