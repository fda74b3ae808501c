/** What a server is started with. It is fixed from then on. */
import { fail } from "@rotifer/engine";

const ALLOWANCES = ["no-sandbox", "trust-unsigned", "skip-security"] as const;
export type Allowance = (typeof ALLOWANCES)[number];

/** Stands for every gene, champion and agent that the project offers. */
export const OFFERED = "offered";

/** Exactly those of Rotifer's own server, so that one never gives more here. */
export const PRESETS: Record<string, string[]> = {
  evolve: [
    "search_genes",
    "get_gene_detail",
    "get_arena_rankings",
    "compare_genes",
    "install_gene",
    "rollback_gene",
    "list_local_genes",
    "list_local_agents",
    "create_agent",
    "agent_run",
  ],
  readonly: [
    "search_genes",
    "get_gene_detail",
    "get_arena_rankings",
    "compare_genes",
    "get_gene_stats",
    "get_leaderboard",
    "get_developer_profile",
    "get_gene_reputation",
    "list_gene_versions",
    "list_local_genes",
    "list_local_agents",
    "suggest_domain",
    "auth_status",
    "doctor",
  ],
};

export interface ServerOptions {
  /** Without one, the first of the client's roots that is a project, else the default project. */
  project?: string;
  /** Presets and names of tools, with commas between. Blank means all. */
  tools?: string;
  /** `no-sandbox`, `trust-unsigned` and `skip-security`, with commas between. */
  allow?: string;
  /** Answer genes' host calls from their recordings, and send nothing. */
  recorded?: boolean;
}

export interface Settings {
  project: string | undefined;
  recorded: boolean;
  allowed: ReadonlySet<Allowance>;
  hasTool(name: string): boolean;
  hasOffered(name: string): boolean;
}

function wordsIn(list = ""): string[] {
  return list
    .split(",")
    .map((word) => word.trim())
    .filter(Boolean);
}

function toAllowance(word: string): Allowance {
  return (
    ALLOWANCES.find((known) => known === word.replaceAll("_", "-")) ??
    fail(
      "bad-argument",
      `${JSON.stringify(word)} is nothing that can be allowed`,
      {
        hint: `--allow and ROTIFER_MCP_ALLOW take ${ALLOWANCES.join(", ")}`,
      },
    )
  );
}

function presetNamed(word: string): string[] | undefined {
  const name = word.toLowerCase();
  if (name === OFFERED) return [OFFERED];
  return Object.hasOwn(PRESETS, name) ? PRESETS[name] : undefined;
}

/** The words of `tools` that must each be the name of a tool. */
export function namedTools({ tools }: ServerOptions): string[] {
  return wordsIn(tools).filter((word) => !presetNamed(word));
}

export function toSettings(options: ServerOptions): Settings {
  const chosen = new Set(
    wordsIn(options.tools).flatMap((word) => presetNamed(word) ?? word),
  );
  const hasTool = (name: string): boolean =>
    chosen.size === 0 || chosen.has(name);
  return {
    project: options.project,
    recorded: options.recorded ?? false,
    allowed: new Set(wordsIn(options.allow).map(toAllowance)),
    hasTool,
    hasOffered: (name) => hasTool(name) || chosen.has(OFFERED),
  };
}

/** Fails if an option is asked for that the server was not started with. */
export function checkAllowed(
  settings: Settings,
  allowance: Allowance,
  isAsked: boolean,
): void {
  if (!isAsked || settings.allowed.has(allowance)) return;
  fail(
    "not-allowed",
    `${allowance.replace("-", "_")} is not allowed on this server`,
    {
      hint: `call again without it; only the user can allow it, by starting the server with --allow ${allowance}`,
    },
  );
}
