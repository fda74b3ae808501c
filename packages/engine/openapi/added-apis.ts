/** The documents that a person has added. No project and no assistant can add one. */
import { join } from "node:path";
import { z } from "zod";
import {
  makeStateDir,
  readUserFile,
  writeUserFile,
  type User,
} from "../project/user.ts";
import { withFileLock } from "../store/file-lock.ts";

const FILE = "apis.json";

export const Choices = z.object({
  name: z
    .string()
    .max(30)
    .regex(
      /^[a-z][a-z\d]*(-[a-z\d]+)*$/,
      "must be lower-case letters and digits, with - between them",
    )
    .optional()
    .describe("Starts the names of its genes and variables."),
  server: z
    .string()
    .optional()
    .describe("Its base address, in place of the document's."),
  variables: z
    .record(z.string(), z.string())
    .optional()
    .describe("Values for the variables of the document's server."),
  auth: z
    .string()
    .optional()
    .describe('A security scheme of the document\'s, "bearer" or "none".'),
});

export const AddedApi = Choices.extend({
  source: z.string().describe("A real path, an address or a preset's name."),
  title: z.string(),
});
export type AddedApi = z.infer<typeof AddedApi>;

export function addedApis(user: User): AddedApi[] {
  return readUserFile(user, FILE, z.array(AddedApi)) ?? [];
}

/** Without `added`, removes it. */
export function setAddedApi(
  user: User,
  source: string,
  added?: AddedApi,
): void {
  makeStateDir(user);
  withFileLock(join(user.stateDir, "apis.lock"), () => {
    const others = addedApis(user).filter((one) => one.source !== source);
    writeUserFile(user, FILE, added ? [...others, added] : others);
  });
}
