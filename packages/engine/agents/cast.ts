/** Finds the genes that a graph names, and makes them ready to be called. */
import type { Standings } from "../arena/domains.ts";
import { redactorOf } from "../permissions/live-access.ts";
import { declarationOf } from "../project/declared-access.ts";
import { loadGene, type Gene } from "../project/genes.ts";
import type { Workspace } from "../project/workspace.ts";
import { remember } from "../running/remember.ts";
import { reachesOut } from "../runtime/capabilities/access.ts";
import { Redactor } from "../runtime/capabilities/redaction.ts";
import type { Failure } from "../runtime/failure.ts";
import type { CallableGene } from "../runtime/graph/plan.ts";
import type { RunSummary } from "../store/runs.ts";
import { admittedGenes, championOf, currentStandings } from "./arena-order.ts";
import {
  inNode,
  inSandbox,
  type CallSetting,
  type GeneCaller,
} from "./gene-callers.ts";

export interface CastGene extends CallableGene {
  gene: Gene;
  /** Set if it declares access that no person has allowed. */
  whyNotGranted: string | undefined;
}

export interface CastSetting extends CallSetting {
  /** The run of an agent that the genes' runs are steps of. */
  stepOf?: RunSummary["stepOf"];
  /** The user has chosen to run the genes as plain Node. */
  noSandbox?: boolean;
  /** The graph may be an assistant's, whose next step could disguise a secret. */
  hideSecrets?: boolean;
}

const ALREADY_REDACTED = new Redactor([]);

function once<T>(known: Map<string, T>, key: string, make: () => T): T {
  const value = known.get(key) ?? make();
  known.set(key, value);
  return value;
}

/** The genes of one check or run. Each is resolved once, so a run sees one champion throughout. */
export class Cast {
  readonly workspace: Workspace;
  readonly #setting: CastSetting;
  readonly #genes = new Map<string, Promise<CastGene>>();
  readonly #standings = new Map<string, Promise<Standings>>();
  readonly #redactors: Redactor[] = [];

  constructor(workspace: Workspace, setting: CastSetting) {
    this.workspace = workspace;
    this.#setting = setting;
  }

  /** One gene's secret can reach any later step, so all are taken out of everything. */
  redact(value: unknown): unknown {
    return this.#redactors.reduce((rest, one) => one.json(rest), value);
  }

  redactText(text: string): string {
    return this.#redactors.reduce((rest, one) => one.text(rest), text);
  }

  redactFailure(error: Failure): Failure {
    return this.#redactors.reduce((rest, one) => one.failure(rest), error);
  }

  gene(name: string): Promise<CastGene> {
    return once(this.#genes, name, async (): Promise<CastGene> => {
      const { workspace } = this;
      const gene = loadGene(workspace.project, name);
      const prepare = this.#setting.noSandbox ? inNode : inSandbox;
      const { call, whyNotGranted } = await prepare(
        workspace,
        gene,
        this.#setting,
        (text) => this.redactText(text),
      );
      const declaration = declarationOf(workspace, gene);
      if (reachesOut(declaration.access))
        this.#redactors.push(redactorOf(workspace, gene, declaration));
      return { name, gene, whyNotGranted, call: this.#remembering(gene, call) };
    });
  }

  #standingsOf(domain: string): Promise<Standings> {
    return once(this.#standings, domain, () =>
      currentStandings(this.workspace, domain),
    );
  }

  async champion(domain: string): Promise<string> {
    return championOf(await this.#standingsOf(domain), domain);
  }

  async admitted(domain: string): Promise<string[]> {
    return admittedGenes(await this.#standingsOf(domain));
  }

  /** Rivals as the Arena lists them, domain by domain in the order given. */
  async inArenaOrder(genes: readonly CastGene[]): Promise<CastGene[]> {
    const names: string[] = [];
    const domains = new Set(genes.map(({ gene }) => gene.phenotype.domain));
    for (const domain of domains) {
      const { rankings } = await this.#standingsOf(domain);
      const ranked = rankings.filter(({ admitted }) => admitted);
      names.push(...ranked.map(({ geneName }) => geneName));
    }
    const place = ({ name }: CastGene): number =>
      names.includes(name) ? names.indexOf(name) : names.length;
    return genes.toSorted((one, other) => place(one) - place(other));
  }

  /** Adds each call to the gene's own history, where it can be saved as a case. */
  #remembering(gene: Gene, call: GeneCaller): CallableGene["call"] {
    return async (request) => {
      const startedAt = Date.now();
      const { result, calls, ...version } = await call(request);
      const sandboxed = !this.#setting.noSandbox;
      const stored = {
        ...result,
        ...(!result.ok && { error: this.redactFailure(result.error) }),
        ...(!sandboxed && { fuel: null, memoryBytes: null }),
        output: this.redact(result.output),
        logs: result.logs.map((line) => this.redactText(line)),
      };
      const runId = remember(this.workspace, ALREADY_REDACTED, stored, {
        ...request.conditions,
        ...version,
        geneName: gene.name,
        stepOf: this.#setting.stepOf,
        limits: request.limits,
        startedAt,
        sandboxed,
        input: this.redact(request.input),
        calls: calls.map((made) =>
          this.#redactors.reduce((rest, one) => one.hostCall(rest), made),
        ),
      });
      if (!this.#setting.hideSecrets) return { ...result, runId };
      return { ...result, output: stored.output, runId };
    };
  }
}
