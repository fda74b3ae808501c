/** What the MCP servers and the window need to know of each other. */
import { z } from "zod";
import {
  announceClient,
  ConnectedClient,
  forgetClient,
  listClients,
} from "../assistants/clients.ts";
import { Offer, readOffers, setOffered } from "../assistants/offer-list.ts";
import {
  describeOffer,
  named,
  NamedOffer,
  offerCandidates,
  OfferedTool,
  resolveOffer,
} from "../assistants/offers.ts";
import { Signature } from "../assistants/signatures.ts";
import { runArena } from "../arena/domains.ts";
import {
  defaultProjectDir,
  makeDefaultProject,
} from "../project/default-project.ts";
import { listGenes, loadGene } from "../project/genes.ts";
import { realPath } from "../project/paths.ts";
import { isProject } from "../project/project.ts";
import { rememberProject } from "../project/recent.ts";
import type { Workspace } from "../project/workspace.ts";
import { fail } from "../runtime/failure.ts";
import {
  recordToolCalls,
  ToolCall,
  toolStats,
  ToolStats,
} from "../store/tool-calls.ts";
import {
  addWaitingGrant,
  listWaitingGrants,
  removeWaitingGrant,
  WaitingGrant,
} from "../store/waiting-grants.ts";
import { GeneRef } from "./genes.ts";
import { operation } from "./operation.ts";

const Offers = z.object({
  tools: z.array(OfferedTool),
  count: z.int().describe("How many of them clients are shown."),
});

async function describeOffers(
  workspace: Workspace,
  offers = readOffers(workspace),
): Promise<z.infer<typeof Offers>> {
  const tools: OfferedTool[] = [];
  for (const offer of offers) tools.push(await describeOffer(workspace, offer));
  return { tools, count: tools.filter(({ error }) => !error).length };
}

function isAmong(offers: Offer[], { kind, name }: Offer): boolean {
  return offers.some((other) => other.kind === kind && other.name === name);
}

export const assistantOperations = {
  "offer.list": operation({
    description:
      "The genes, champions and agents that are offered as tools of their own.",
    effect: "reads",
    input: z.strictObject({
      toolName: z.string().optional().describe("Only this one."),
    }),
    output: Offers,
    run({ toolName }, context) {
      const workspace = context.open();
      const offers = readOffers(workspace).filter(
        (offer) => toolName === undefined || named(offer).toolName === toolName,
      );
      return describeOffers(workspace, offers);
    },
  }),

  "offer.candidates": operation({
    description:
      "Everything that could be offered as a tool, and whether it is.",
    effect: "reads",
    input: z.strictObject({}),
    output: z.object({
      candidates: z.array(NamedOffer.extend({ offered: z.boolean() })),
    }),
    run(_input, context) {
      const workspace = context.open();
      const offers = readOffers(workspace);
      const present = offerCandidates(workspace.project);
      // One that has gone since is listed too, so that it can be withdrawn.
      const gone = offers.filter((offer) => !isAmong(present, offer));
      return {
        candidates: [...present, ...gone].map((offer) => ({
          ...named(offer),
          offered: isAmong(offers, offer),
        })),
      };
    },
  }),

  "offer.set": operation({
    description:
      "Offer a gene, a champion or an agent as a tool, or withdraw it.",
    effect: "writes",
    input: z.strictObject({ ...Offer.shape, offered: z.boolean() }),
    output: Offers,
    run({ offered, ...offer }, context) {
      const workspace = context.open();
      if (offered && !isAmong(offerCandidates(workspace.project), offer)) {
        fail(
          "not-found",
          `there is no ${offer.kind} ${JSON.stringify(offer.name)} to offer`,
          {
            hint: "`rotifer list` gives the genes and their domains, and `rotifer agent list` the agents",
          },
        );
      }
      setOffered(workspace, offer, offered);
      return describeOffers(workspace);
    },
  }),

  "offer.describe": operation({
    description:
      "The tool that something would be, whether or not it is offered.",
    effect: "reads",
    input: z.strictObject(Offer.shape),
    output: OfferedTool,
    run: (offer, context) => describeOffer(context.open(), offer),
  }),

  "offer.resolve": operation({
    description:
      "What a call to an offer would run now, first ranking any domain that changed.",
    effect: "writes",
    input: z.strictObject(Offer.shape),
    output: Signature,
    run: (offer, context) => resolveOffer(context.open(), offer),
  }),

  "client.list": operation({
    description: "The clients of all of this user's MCP servers.",
    effect: "reads",
    input: z.strictObject({}),
    output: z.object({ clients: z.array(ConnectedClient) }),
    run: (_input, { user }) => ({ clients: listClients(user) }),
  }),

  "client.announce": operation({
    description: "Say that this process serves a client, or still does.",
    effect: "writes",
    input: z.strictObject(ConnectedClient.shape),
    output: z.object({}),
    run(client, { user }) {
      announceClient(user, client);
      return {};
    },
  }),

  "client.leave": operation({
    description: "Say that a client has gone.",
    effect: "writes",
    input: z.strictObject({ id: ConnectedClient.shape.id }),
    output: z.object({}),
    run({ id }, { user }) {
      forgetClient(user, id);
      return {};
    },
  }),

  "client.recordCalls": operation({
    description: "Count calls of MCP tools.",
    effect: "writes",
    input: z.strictObject({ calls: z.array(ToolCall) }),
    output: z.object({}),
    run({ calls }, context) {
      recordToolCalls(context.open().store, calls);
      return {};
    },
  }),

  "client.stats": operation({
    description: "How the project's MCP tools have been used lately.",
    effect: "reads",
    input: z.strictObject({ days: z.number().positive().default(7) }),
    output: ToolStats,
    run: ({ days }, context) => toolStats(context.open().store, days),
  }),

  "grant.request": operation({
    description: "Leave a request for a grant waiting for the person.",
    effect: "writes",
    input: z.strictObject({ gene: GeneRef, client: WaitingGrant.shape.client }),
    output: z.object({}),
    run({ gene, client }, context) {
      const { project, store } = context.open();
      const geneName = loadGene(project, gene).name;
      addWaitingGrant(store, { geneName, client, askedAt: Date.now() });
      return {};
    },
  }),

  "grant.waiting": operation({
    description:
      "The requests for a grant that wait for the person. Giving the grant ends one.",
    effect: "reads",
    input: z.strictObject({}),
    output: z.object({ requests: z.array(WaitingGrant) }),
    run(_input, context) {
      const { project, store } = context.open();
      const waiting = listWaitingGrants(store);
      const genes = waiting.length > 0 ? listGenes(project).genes : [];
      return {
        requests: waiting.filter(({ geneName }) =>
          genes.some(({ name }) => name === geneName),
        ),
      };
    },
  }),

  "grant.dismiss": operation({
    description: "Turn down a waiting request for a grant.",
    effect: "writes",
    input: z.strictObject({ gene: GeneRef }),
    output: z.object({}),
    run({ gene }, context) {
      removeWaitingGrant(context.open().store, gene);
      return {};
    },
  }),

  "project.default": operation({
    description:
      "The project of an MCP server that was given none: ~/Rotifer/default.",
    effect: "writes",
    input: z.strictObject({
      create: z
        .boolean()
        .describe("Make it, with the genesis genes, if it is not there."),
    }),
    output: z.object({ root: z.string(), exists: z.boolean() }),
    async run({ create }, context) {
      const dir = defaultProjectDir(context.user);
      if (create && !isProject(dir)) {
        makeDefaultProject(context.user);
        const workspace = context.open(dir);
        rememberProject(context.user, workspace.project);
        await runArena(workspace);
      }
      return { root: realPath(dir), exists: isProject(dir) };
    },
  }),
};
