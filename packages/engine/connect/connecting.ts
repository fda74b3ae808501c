/** Plans a change to a client's config, makes it, and proves it. */
import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { removeMember, setMember } from "../project/json-edits.ts";
import { fail, RotiferError, toFailure } from "../runtime/failure.ts";
import { isJsonObject, objectOf } from "../runtime/json.ts";
import { sha256 } from "../runtime/sha256.ts";
import { CLIENTS } from "./clients.ts";
import { writeConfig, type ConfigFile } from "./config-file.ts";
import { openConfig, Place, type Surroundings } from "./places.ts";
import { lastingCommand, ownCommandIn, writeRelay } from "./relay.ts";
import {
  commandIn,
  commandWith,
  flagsIn,
  Handshake,
  SERVER_NAME,
  ServerCommand,
} from "./server-entry.ts";

/** A client would prefer these to the command. */
const REMOTE_KEYS = ["url", "serverUrl", "headers", "transport"];

export const Choices = z.object({
  tools: z
    .string()
    .nullable()
    .optional()
    .describe(
      "The server's --tools. Null offers all; left out, an entry keeps what it has.",
    ),
  anyProject: z
    .boolean()
    .default(false)
    .describe(
      "Do not tie the server to the open project: it follows the client's folders.",
    ),
});
type Choices = z.infer<typeof Choices>;

export const Preview = Place.extend({
  key: z
    .string()
    .describe("Where the entry is in the file, such as mcpServers.rotifer."),
  change: z.enum(["create-file", "add", "replace", "none"]),
  before: ServerCommand.nullable().describe(
    "Null if there is no entry, or it has no command.",
  ),
  after: ServerCommand,
  kept: z
    .array(z.string())
    .describe("The entry's other settings, by name. They stay."),
  fingerprint: z.string().describe("Identifies this change."),
});
export type Preview = z.infer<typeof Preview>;

export const Connected = Place.extend({
  changed: z.boolean(),
  backup: z.string().nullable(),
  command: ServerCommand,
  handshake: Handshake,
  nextStep: z.string(),
});

/** An entry that is there is changed member by member, so that what the person added to it stays. */
function withEntry(
  { text, entry }: ConfigFile,
  { client }: Place,
  { env, ...command }: ServerCommand,
): string {
  const { key, isTyped } = CLIENTS[client];
  const path = [key, SERVER_NAME];
  const hasType = isTyped || "type" in objectOf(entry);
  const members = { ...(hasType && { type: "stdio" }), ...command };
  if (!isJsonObject(entry)) return setMember(text, path, { ...members, env });

  let edited = text;
  for (const name of REMOTE_KEYS)
    edited = removeMember(edited, [...path, name]);
  for (const [name, value] of Object.entries(members)) {
    if (!isDeepStrictEqual(entry[name], value))
      edited = setMember(edited, [...path, name], value);
  }
  for (const [name, value] of Object.entries(env ?? {}))
    edited = setMember(edited, [...path, "env", name], value);
  return edited;
}

function keptOf(entry: unknown, after: ServerCommand): string[] {
  const { env, ...members } = objectOf(entry);
  return [
    ...Object.keys(members).filter(
      (name) => !["type", "command", "args", ...REMOTE_KEYS].includes(name),
    ),
    ...Object.keys(objectOf(env))
      .filter((name) => after.env?.[name] === undefined)
      .map((name) => `env.${name}`),
  ];
}

function changeOf(
  { bytes, entry, text }: ConfigFile,
  edited: string,
): Preview["change"] {
  if (!bytes) return "create-file";
  if (entry === undefined) return "add";
  return edited === text ? "none" : "replace";
}

export function commandFor(
  around: Surroundings,
  { tools, anyProject }: Choices,
  before?: ServerCommand,
): ServerCommand {
  // Connecting again must not quietly lift a restriction.
  const earlier = before ? flagsIn(before) : {};
  return commandWith(lastingCommand(around), {
    project: anyProject ? undefined : around.root,
    tools: tools === undefined ? earlier.tools : (tools ?? undefined),
    recorded: earlier.recorded,
  });
}

export function plan(
  around: Surroundings,
  place: Place,
  choices: Choices,
): { preview: Preview; config: ConfigFile; text: string } {
  const config = openConfig(around, place);
  const before = commandIn(config.entry);
  const after = commandFor(around, choices, before);
  const text = withEntry(config, place, after);
  const preview = {
    ...place,
    key: `${CLIENTS[place.client].key}.${SERVER_NAME}`,
    change: changeOf(config, text),
    before: before ?? null,
    after,
    kept: keptOf(config.entry, after),
    // Not of the whole file, which a running client may rewrite at any time.
    fingerprint: sha256(JSON.stringify([config.path, config.entry, after])),
  };
  return { preview, config, text };
}

/**
 * Starts the server as the file now says. A file may have come with a cloned
 * project, so no program, flag or variable of its own choosing is used.
 */
export function prove(around: Surroundings, place: Place): Promise<Handshake> {
  const { launcher, signal } = around;
  const found = commandIn(openConfig(around, place).entry);
  const own = found && ownCommandIn(around, found);
  if (!found || !own) {
    fail(
      "not-found",
      `${place.path} has no entry that starts this installation`,
      {
        hint: `run \`rotifer connect ${place.client} --scope ${place.scope}\``,
      },
    );
  }
  return launcher.handshake(commandWith(own, flagsIn(found)), signal);
}

export async function connect(
  around: Surroundings,
  place: Place,
  { fingerprint, ...choices }: Choices & { fingerprint: string },
): Promise<z.infer<typeof Connected>> {
  const { preview, config, text } = plan(around, place, choices);
  if (preview.fingerprint !== fingerprint) {
    fail(
      "changed-on-disk",
      `${preview.key} in ${place.path} changed while you were being asked`,
      {
        hint: "look at the change again, then connect",
      },
    );
  }
  writeRelay(around);
  const changed = preview.change !== "none";
  const written = changed
    ? writeConfig(around.user, place.client, config, text)
    : undefined;
  const backup = written?.backup ?? null;
  try {
    const handshake = await prove(around, place);
    const { nextStep } = CLIENTS[place.client];
    return {
      ...place,
      changed,
      backup,
      command: preview.after,
      handshake,
      nextStep,
    };
  } catch (error) {
    if (!written) throw error;
    const found = toFailure(error);
    const outcome = written.undo()
      ? `${place.path} is back as it was`
      : `${place.path} has changed since, so it keeps the new entry`;
    throw new RotiferError({ ...found, hint: `${outcome}; ${found.hint}` });
  }
}

export function disconnect(
  around: Surroundings,
  place: Place,
): { removed: boolean; backup: string | null } {
  const config = openConfig(around, place);
  if (config.entry === undefined) return { removed: false, backup: null };
  const text = removeMember(config.text, [
    CLIENTS[place.client].key,
    SERVER_NAME,
  ]);
  const { backup } = writeConfig(around.user, place.client, config, text);
  return { removed: true, backup };
}
