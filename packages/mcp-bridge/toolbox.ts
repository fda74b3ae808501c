/** The tools of one server, apart from any transport. */
import {
  ErrorCode,
  McpError,
  type CallToolResult,
  type Tool as Listing,
} from "@modelcontextprotocol/sdk/types.js";
import {
  fail,
  realPath,
  RotiferError,
  type Failure,
  type JsonObject,
  type OfferedTool,
  type OperationName,
  type Workbench,
} from "@rotifer/engine";
import { shorten } from "@rotifer/engine/presentation";
import { resolve } from "node:path";
import { CallTally } from "./call-tally.ts";
import { fixedListings } from "./fixed-listings.ts";
import { askForGrant } from "./grant-question.ts";
import { callOffered, describeOffered } from "./offered-tools.ts";
import { progressOf, type Peer } from "./peer.ts";
import { Places } from "./places.ts";
import {
  failureResult,
  successResult,
  withNotices,
  type Answer,
} from "./results.ts";
import {
  namedTools,
  OFFERED,
  PRESETS,
  toSettings,
  type ServerOptions,
  type Settings,
} from "./settings.ts";
import type { Call } from "./tool.ts";

/** The operations that work without a project, and so must not make the default one. */
const NEEDS_NO_PROJECT: readonly OperationName[] = [
  "project.initWithGene",
  "account.status",
  "account.login",
  "account.logout",
];

/** With these, an assistant can still reach and mend every gene and agent. */
const ESSENTIAL = [
  "search_genes",
  "get_gene_detail",
  "run_gene",
  "read_gene",
  "write_gene",
  "add_test_case",
  "arena_submit",
  "agent_run",
];

const TERMINAL: Peer = { name: "terminal" };

export class Toolbox {
  readonly workbench: Workbench;
  readonly settings: Settings;
  readonly #fixed: Listing[];
  readonly #tally: CallTally;

  private constructor(workbench: Workbench, settings: Settings) {
    this.workbench = workbench;
    this.settings = settings;
    this.#fixed = fixedListings().filter(({ name }) => settings.hasTool(name));
    this.#tally = new CallTally(workbench);
  }

  /** Fails on a project that does not open, and on a name that is no tool's. */
  static async open(
    workbench: Workbench,
    options: ServerOptions = {},
  ): Promise<Toolbox> {
    const project = options.project && realPath(resolve(options.project));
    const toolbox = new Toolbox(workbench, toSettings({ ...options, project }));
    if (project) await workbench.call("project.info", {}, { project });
    const fixed = fixedListings().map(({ name }) => name);
    for (const name of namedTools(options)) {
      if (
        fixed.includes(name) ||
        (await toolbox.#offers(TERMINAL, name)).length > 0
      )
        continue;
      fail(
        "bad-argument",
        `there is no tool or preset named ${JSON.stringify(name)}`,
        {
          hint: `--tools and ROTIFER_MCP_TOOLS take ${[...Object.keys(PRESETS), OFFERED, ...fixed].join(", ")}, and the names of the tools that the project offers`,
        },
      );
    }
    return toolbox;
  }

  async list(peer: Peer = TERMINAL): Promise<Listing[]> {
    return this.withFixed(await this.listOffered(peer));
  }

  /**
   * Some clients keep only the first tools of a long list. What the user chose
   * to offer must outlast the built-in tools that few people need.
   */
  withFixed(offered: Listing[]): Listing[] {
    const first = this.#fixed.filter(({ name }) => ESSENTIAL.includes(name));
    const rest = this.#fixed.filter((tool) => !first.includes(tool));
    return offered.length > 0 ? [...first, ...offered, ...rest] : this.#fixed;
  }

  async listOffered(peer: Peer): Promise<Listing[]> {
    const offers = await this.#offers(peer).catch((error: unknown) => {
      // A broken rotifer.json hides no fixed tool, and a call to one explains it.
      if (error instanceof RotiferError) return [];
      throw error;
    });
    return offers.flatMap((offer) =>
      offer.signature && this.settings.hasOffered(offer.toolName)
        ? describeOffered(offer, offer.signature)
        : [],
    );
  }

  /** Every failure is a result, except that of a name which is no tool's. */
  async call(
    name: string,
    args: JsonObject = {},
    peer: Peer = TERMINAL,
  ): Promise<CallToolResult> {
    const notices: Failure[] = [];
    const onNotice = (notice: Failure): void => void notices.push(notice);
    try {
      const answer = await this.run(name, args, { onNotice, ...peer });
      return withNotices(successResult(answer), notices);
    } catch (error) {
      if (error instanceof McpError) throw error;
      return withNotices(failureResult(error), notices);
    }
  }

  /** Gives a tool's answer, and throws its failure. */
  async run(name: string, args: JsonObject, peer: Peer): Promise<Answer> {
    // A server that has only listed its tools has not yet had to load them.
    const { FIXED_TOOLS } = await import("./tools/index.ts");
    const fixed = FIXED_TOOLS.find((tool) => tool.name === name);
    const [offer] = fixed ? [] : await this.#offers(peer, name);
    const work =
      fixed?.run.bind(fixed) ?? (offer && callOffered.bind(undefined, offer));
    if (!work) {
      throw new McpError(
        ErrorCode.InvalidParams,
        `There is no tool named ${JSON.stringify(shorten(name, 100))}. List the tools again; run_gene runs any gene.`,
      );
    }
    if (
      !(fixed ? this.settings.hasTool(name) : this.settings.hasOffered(name))
    ) {
      fail("not-allowed", `this server was started without ${name}`, {
        hint: `its tools are ${this.#fixed.map((tool) => tool.name).join(", ") || "only offered ones"}; the user can add ${name} to --tools or ROTIFER_MCP_TOOLS, or do this with the rotifer command`,
      });
    }
    if (name === "get_mcp_stats") this.#tally.flush();

    const root =
      fixed && typeof args.project_root === "string"
        ? args.project_root
        : undefined;
    const call = this.#callFor(peer, root);
    const gene = offer
      ? offer.kind === "gene" && offer.name
      : (args.gene_name ?? args.gene_id);
    const calledAt = Date.now();
    let result: Answer | undefined;
    try {
      return (result = await work(args, call));
    } finally {
      const project = call.places.chosen;
      const geneName = typeof gene === "string" ? shorten(gene, 100) : null;
      const use = {
        toolName: name,
        geneName,
        succeeded: result !== undefined && result.value.success !== false,
        latencyMs: Date.now() - calledAt,
      };
      if (project && !peer.signal?.aborted)
        this.#tally.add(project, { ...use, calledAt });
      // The name of an offered tool is the user's own. No call waits for a report, or fails by it.
      if (fixed)
        this.workbench.call("usage.report", use, { project }).catch(() => {});
    }
  }

  /** The project that calls go to, unless it is a default one which is still to be made. */
  project(peer: Peer): Promise<string | undefined> {
    return new Places(
      this.workbench,
      this.settings.project,
      peer,
    ).existingProject();
  }

  /** The workbench is left open, for whoever made it. */
  close(): void {
    this.#tally.flush();
  }

  async #offers(peer: Peer, toolName?: string): Promise<OfferedTool[]> {
    const project = await this.project(peer);
    if (!project) return [];
    return (await this.workbench.call("offer.list", { toolName }, { project }))
      .tools;
  }

  #callFor(peer: Peer, root: string | undefined): Call {
    const { workbench, settings } = this;
    const places = new Places(workbench, settings.project, peer, root);
    const perform: Call<OperationName>["perform"] = async (name, input) => {
      const project = NEEDS_NO_PROJECT.includes(name)
        ? undefined
        : await places.project();
      peer.signal?.throwIfAborted();
      return workbench.call(name, input, {
        project,
        client: peer.name,
        signal: peer.signal,
        onEvent: progressOf(peer),
        askUser: peer.askUser,
        askModel: peer.askModel,
      });
    };
    return {
      perform,
      askForGrant: async (gene) =>
        askForGrant(perform, peer, await places.project(), gene),
      places,
      peer,
      settings,
    };
  }
}
