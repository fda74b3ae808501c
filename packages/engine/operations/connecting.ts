/** Only a person may change an IDE's config. None of these is ever offered to an assistant. */
import { homedir } from "node:os";
import { z } from "zod";
import { readOffers } from "../assistants/offer-list.ts";
import { named } from "../assistants/offers.ts";
import { CLIENT_IDS, SCOPES } from "../connect/clients.ts";
import {
  Choices,
  commandFor,
  connect,
  Connected,
  disconnect,
  plan,
  Preview,
  prove,
} from "../connect/connecting.ts";
import {
  Connection,
  listConnections,
  Place,
  placeOf,
  type Surroundings,
} from "../connect/places.ts";
import { writeRelay } from "../connect/relay.ts";
import {
  commandWith,
  Handshake,
  SERVER_NAME,
  ServerCommand,
} from "../connect/server-entry.ts";
import { formatJson } from "../project/json-files.ts";
import { fail } from "../runtime/failure.ts";
import { operation, type Context } from "./operation.ts";

const Target = z.strictObject({
  client: z.enum(CLIENT_IDS),
  scope: z
    .enum(SCOPES)
    .optional()
    .describe("By default, the client's usual one."),
});

export function surroundingsOf(context: Context): Surroundings {
  const { user, launcher, signal } = context;
  if (!launcher) {
    fail("bad-argument", "a client cannot be connected from here", {
      hint: "a person does that, with `rotifer connect` or in the window",
    });
  }
  // A home that stands in for the real one must not be led back to it by a variable.
  const env = user.home === homedir() ? process.env : {};
  const machine = { home: user.home, platform: process.platform, env };
  const root = context.hasProject ? context.open().project.root : undefined;
  return { user, machine, launcher, root, signal };
}

function locate(
  context: Context,
  { client, scope }: z.infer<typeof Target>,
): [Surroundings, Place] {
  const around = surroundingsOf(context);
  return [around, placeOf(around, client, scope)];
}

export const connectOperations = {
  "connect.list": operation({
    description:
      "The MCP clients, a row for each scope, and whether their configs start this server.",
    effect: "reads",
    input: z.strictObject({}),
    output: z.object({ clients: z.array(Connection) }),
    run: (_input, context) => ({
      clients: listConnections(surroundingsOf(context)),
    }),
  }),

  "connect.preview": operation({
    description: "What connecting a client would change in its config.",
    effect: "reads",
    input: Target.extend(Choices.shape),
    output: Preview,
    run: (input, context) => plan(...locate(context, input), input).preview,
  }),

  "connect.apply": operation({
    description:
      "Back up a client's config, write our entry, and start the server from it. If that fails, the file is put back.",
    effect: "writes",
    input: Target.extend({
      ...Choices.shape,
      fingerprint: z
        .string()
        .describe("That of the preview which the person was shown."),
    }),
    output: Connected,
    run: (input, context) => connect(...locate(context, input), input),
  }),

  "connect.check": operation({
    description:
      "Start the server as a connected client would, and list its tools.",
    effect: "reads",
    input: Target,
    output: Place.extend({ handshake: Handshake }),
    async run(input, context) {
      const [around, place] = locate(context, input);
      return { ...place, handshake: await prove(around, place) };
    },
  }),

  "connect.builtInTools": operation({
    description:
      "Start the server, and list the tools that it has apart from the offered ones.",
    effect: "reads",
    input: z.strictObject({}),
    output: Handshake.pick({ tools: true }),
    async run(_input, context) {
      const around = surroundingsOf(context);
      const command = commandWith(around.launcher.command(), {
        project: around.root,
      });
      // One that is offered or withdrawn meanwhile must not pass for built in.
      const offers = readOffers(context.open());
      const { tools } = await around.launcher.handshake(command, around.signal);
      const offered = [...offers, ...readOffers(context.open())].map(
        (offer) => named(offer).toolName,
      );
      return { tools: tools.filter((name) => !offered.includes(name)) };
    },
  }),

  "connect.remove": operation({
    description: "Back up a client's config, and take our entry out of it.",
    effect: "writes",
    input: Target,
    output: Place.extend({
      removed: z.boolean().describe("False if there was none."),
      backup: z.string().nullable(),
    }),
    run(input, context) {
      const [around, place] = locate(context, input);
      return { ...place, ...disconnect(around, place) };
    },
  }),

  "connect.config": operation({
    description:
      "A config to copy into any other client. The script that it may name is written.",
    effect: "writes",
    input: z.strictObject(Choices.shape),
    output: z.object({ command: ServerCommand, text: z.string() }),
    run(choices, context) {
      const around = surroundingsOf(context);
      const command = commandFor(around, choices);
      writeRelay(around);
      return {
        command,
        text: formatJson({ mcpServers: { [SERVER_NAME]: command } }),
      };
    },
  }),
};
