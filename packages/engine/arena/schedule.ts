/** Keeps every thread busy, whether one gene has many cases or many genes have few. */
import pLimit, { type LimitFunction } from "p-limit";
import type { Progress, Workspace } from "../project/workspace.ts";

/** As `Promise.all`, but no work outlives a failure. */
async function allEnded<T>(work: Promise<T>[]): Promise<T[]> {
  await Promise.allSettled(work);
  return Promise.all(work);
}

/** The work of one round of the Arena, begun in order and done side by side. */
export class Schedule {
  readonly #workspace: Workspace;
  readonly #geneCount: number;
  readonly #domains: LimitFunction;
  readonly #genes: LimitFunction;
  /** Of the genes under way, oldest first. */
  readonly #progress = new Map<object, Progress>();
  #finished = 0;

  constructor(workspace: Workspace, geneCount: number) {
    const { size, appetite } = workspace.pool;
    // Shared lanes go to one gene after another, so a thread seldom changes its program.
    this.#workspace = { ...workspace, lanes: pLimit(appetite) };
    this.#geneCount = geneCount;
    // Twice the threads, since a compile also waits for the bundler.
    this.#domains = pLimit(2 * size);
    this.#genes = pLimit(2 * size);
  }

  eachDomain<Domain, T>(
    domains: Domain[],
    work: (domain: Domain) => Promise<T>,
  ): Promise<T[]> {
    return allEnded(domains.map((domain) => this.#domains(work, domain)));
  }

  eachGene<Gene extends object, T>(
    genes: Gene[],
    work: (workspace: Workspace, gene: Gene) => Promise<T>,
  ): Promise<T[]> {
    const inTurn = async (gene: Gene): Promise<T> => {
      const onProgress = (progress: Progress): void =>
        this.#report(gene, progress);
      try {
        return await work({ ...this.#workspace, onProgress }, gene);
      } finally {
        this.#progress.delete(gene);
        this.#finished++;
      }
    };
    return allEnded(genes.map((gene) => this.#genes(inTurn, gene)));
  }

  /** Each gene has an equal share of the whole, and the oldest gives the label. */
  #report(gene: object, progress: Progress): void {
    const all = [...this.#progress.set(gene, progress).values()];
    const [{ label, total } = progress] = all;
    const shares = all.reduce(
      (sum, one) => sum + (one.total && one.done / one.total),
      this.#finished,
    );
    this.#workspace.onProgress({
      label,
      done: Math.round(shares * total),
      total: this.#geneCount * total,
    });
  }
}
