/** The desktop app's `rotifer` command. None of these is ever offered to an assistant. */
import { z } from "zod";
import {
  addToPath,
  PathCommand,
  pathCommandOf,
  removeFromPath,
} from "../connect/path-command.ts";
import { followApp } from "../connect/relay.ts";
import { surroundingsOf } from "./connecting.ts";
import { operation } from "./operation.ts";

export const commandOperations = {
  "command.status": operation({
    description: "Whether the desktop app's `rotifer` is on the PATH.",
    effect: "reads",
    input: z.strictObject({}),
    output: z.object({
      command: PathCommand.nullable().describe("Null outside the packed app."),
    }),
    run: (_input, context) => ({
      command: pathCommandOf(surroundingsOf(context)),
    }),
  }),

  "command.add": operation({
    description:
      "Put the desktop app's `rotifer` on the PATH, unless another program's is in its place.",
    effect: "writes",
    input: z.strictObject({}),
    output: PathCommand,
    run: (_input, context) => addToPath(surroundingsOf(context)),
  }),

  "command.remove": operation({
    description: "Take the desktop app's `rotifer` off the PATH.",
    effect: "writes",
    input: z.strictObject({}),
    output: PathCommand,
    run: (_input, context) => removeFromPath(surroundingsOf(context)),
  }),

  "command.follow": operation({
    description:
      "Lead the command on the PATH, and connected clients, to where the desktop app now is.",
    effect: "writes",
    input: z.strictObject({}),
    output: z.object({}),
    async run(_input, context) {
      const around = surroundingsOf(context);
      followApp(around);
      // On Windows, the command names the app itself.
      if (
        around.machine.platform === "win32" &&
        pathCommandOf(around)?.state === "added"
      )
        await addToPath(around);
      return {};
    },
  }),
};
