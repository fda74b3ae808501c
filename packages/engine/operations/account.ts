import { z } from "zod";
import { addressOf, chooseRegistry } from "../account/choosing.ts";
import { Doors, doorsOf, Provider } from "../account/identity.ts";
import {
  signInThroughBrowser,
  signInWithToken,
} from "../account/signing-in.ts";
import {
  Account,
  confirmedAccount,
  SignedOut,
  signOut,
  storedAccount,
} from "../account/standing.ts";
import { RegistryClient } from "../registry/client.ts";
import { fail } from "../runtime/failure.ts";
import { operation, type Context } from "./operation.ts";

const Place = z.strictObject({
  address: z.string().optional().describe("By default, the registry in use."),
  anonKey: z.string().optional().describe("The public key of Rotifer Cloud."),
});

const ThroughBrowser = z.strictObject({
  provider: Provider.optional().describe("By default, the registry's first."),
  openBrowser: z.boolean().default(true),
});

function clientAt(
  context: Context,
  { address, anonKey }: z.infer<typeof Place>,
): RegistryClient {
  return new RegistryClient(context, addressOf(context.user, address, anonKey));
}

/** Gives the address that the person has still to visit, if any. */
async function signInUnlessSignedIn(
  client: RegistryClient,
  choices: z.infer<typeof ThroughBrowser> & { waitSeconds?: number },
  context: Context,
): Promise<string | undefined> {
  if (!client.isRemote) return undefined;
  const { signedIn, problem, fromEnvironment } = await confirmedAccount(client);
  if (signedIn && !problem) return undefined;
  if (fromEnvironment) {
    fail("signed-out", `ROTIFER_CLOUD_TOKEN does not work: ${problem}`, {
      hint: "correct it, or unset it to sign in another way",
    });
  }
  return signInThroughBrowser(client, {
    ...choices,
    signal: context.signal,
    onWaiting: (page) => context.emit({ type: "sign-in", ...page }),
  });
}

export const accountOperations = {
  "account.status": operation({
    description: "Which registry is in use, and as whom. It sends nothing.",
    effect: "reads",
    input: z.strictObject({}),
    output: Account,
    run: (_input, context) => storedAccount(new RegistryClient(context)),
  }),

  "account.confirm": operation({
    description: "Ask the registry in use whether it still takes the token.",
    effect: "reaches",
    input: z.strictObject({}),
    output: Account,
    run: (_input, context) => confirmedAccount(new RegistryClient(context)),
  }),

  "account.doors": operation({
    description: "The ways to sign in to a registry.",
    effect: "reaches",
    input: Place,
    output: Doors.extend({ account: Account }),
    async run(place, context) {
      const client = clientAt(context, place);
      const doors = await doorsOf(client);
      return { ...doors, account: await confirmedAccount(client) };
    },
  }),

  "account.use": operation({
    description:
      'Use the registry at an address, or "embedded", from now on. Only for a person.',
    effect: "reaches",
    input: Place.required({ address: true }),
    output: Account,
    async run(place, context) {
      const client = clientAt(context, place);
      if (client.isRemote) await doorsOf(client);
      chooseRegistry(context.user, client.address);
      return confirmedAccount(client);
    },
  }),

  "account.join": operation({
    description:
      "Sign in to a registry, with a token or through a browser, and then use it. Only for a person.",
    effect: "reaches",
    input: z.strictObject({
      ...Place.shape,
      ...ThroughBrowser.shape,
      token: z.string().optional(),
    }),
    output: Account,
    async run({ address, anonKey, token, ...choices }, context) {
      const client = clientAt(context, { address, anonKey });
      if (token === undefined)
        await signInUnlessSignedIn(client, choices, context);
      else if (client.isRemote) await signInWithToken(client, token);
      else {
        fail("bad-argument", "the embedded registry takes no token", {
          hint: "give the address of the registry that issued it",
        });
      }
      if (address !== undefined) chooseRegistry(context.user, client.address);
      return confirmedAccount(client);
    },
  }),

  "account.login": operation({
    description:
      "Sign in to the registry in use through a browser. If the person needs longer, the next call waits on.",
    effect: "reaches",
    input: ThroughBrowser.extend({ waitSeconds: z.number().min(0).max(600) }),
    output: Account.extend({
      url: z.string().nullable().describe("Where to finish signing in."),
    }),
    async run(choices, context) {
      const client = new RegistryClient(context);
      const url = await signInUnlessSignedIn(client, choices, context);
      return { ...(await confirmedAccount(client)), url: url ?? null };
    },
  }),

  "account.logout": operation({
    description: "Revoke the stored token for a registry, and remove it.",
    effect: "reaches",
    input: Place.pick({ address: true }),
    output: SignedOut,
    run: (place, context) => signOut(clientAt(context, place)),
  }),
};
