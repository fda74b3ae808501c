/** The inputs that wait to be shrunk. Those that look new go first. */
import { nameOf, type Findings, type Split } from "./findings.ts";
import { traitsOf } from "./kinds.ts";
import type { Reply } from "./panel.ts";
import { bySimplicity } from "./simpler.ts";

const MOST_WAITING = 200;
/** After this many tries, a kind of input is taken to hold no news. */
const MOST_ATTEMPTS = 2;
/** The share of all inputs that may go to shrinking, by how new the difference looks. */
const SHARE = { new: 1, unexplained: 0.7, explained: 0.3 };

export interface Suspect {
  input: unknown;
  split: Split;
  /** Those of every rival. */
  replies: Reply[];
}

export class Suspects {
  readonly #findings: Findings;
  readonly #waiting = new Map<string, Suspect & { traits: string[] }>();
  readonly #attempts = new Map<string, number>();

  constructor(findings: Findings) {
    this.#findings = findings;
  }

  all(): Suspect[] {
    return [...this.#waiting.values()];
  }

  /** Of the inputs with one split and the same traits, only the simplest waits. */
  add(suspect: Suspect): void {
    const { input, split } = suspect;
    const traits = traitsOf(input);
    const key = `${nameOf(split)} ${traits.join()}`;
    const twin = this.#waiting.get(key);
    const hasPlace = twin
      ? bySimplicity(input, twin.input) < 0
      : this.#waiting.size < MOST_WAITING ||
        !this.#findings.explains(split, traits);
    if (hasPlace) this.#waiting.set(key, { ...suspect, traits });
  }

  /** The next that is worth shrinking, given the share of inputs that shrinking has had. */
  take(spent: number): Suspect | undefined {
    const [best] = [...this.#waiting]
      .map(([key, suspect]) => {
        const { split, traits } = suspect;
        const attempts = this.#attempts.get(key) ?? 0;
        const isExplained =
          attempts >= MOST_ATTEMPTS || this.#findings.explains(split, traits);
        const novelty = this.#findings.knows(split) ? "unexplained" : "new";
        const share = SHARE[isExplained ? "explained" : novelty];
        return { key, suspect, attempts, share };
      })
      .sort(
        (one, other) =>
          other.share - one.share ||
          one.attempts - other.attempts ||
          bySimplicity(one.suspect.input, other.suspect.input),
      );
    if (!best || spent > best.share) return undefined;
    this.#waiting.delete(best.key);
    this.#attempts.set(best.key, best.attempts + 1);
    return best.suspect;
  }

  dropCutShort(): void {
    for (const [key, { replies }] of this.#waiting)
      if (replies.some(({ isCutShort }) => isCutShort))
        this.#waiting.delete(key);
  }
}
