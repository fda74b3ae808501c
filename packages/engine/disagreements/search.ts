/**
 * The search goes in steps, each of which runs a batch of inputs on every
 * thread and takes in the replies in order. No step looks at the clock or the
 * number of threads, so the seed and the count of inputs decide the findings.
 */
import { previewJson } from "../presentation/preview.ts";
import { Findings, splitsOf } from "./findings.ts";
import type { Gate } from "./gate.ts";
import { Inventor, type Idea } from "./inventor.ts";
import { isBlank, keyOf, kindOf } from "./kinds.ts";
import { schemasOf, type LineUp } from "./line-up.ts";
import type { Panel, Reply } from "./panel.ts";
import { Random } from "./random.ts";
import type { SearchReport } from "./report.ts";
import { bySimplicity, simplerThan } from "./simpler.ts";
import { Suspects, type Suspect } from "./suspects.ts";

/** Batches start small, so that slow genes show something early. */
const FIRST_BATCH = 4;
const FULL_BATCH = 48;
const SHRINK_BATCH = 6;
const CHECKED_AT_ONCE = 48;
const MOST_SHRINK_STEPS = 400;
const MOST_RETRIES = 100;
/** After this many batches in a row with no new input, there are taken to be none. */
const MOST_BARREN_BATCHES = 40;

export class Search {
  inputs = 0;
  /** Changes whenever the findings do. */
  revision = 0;
  readonly #lineUp: LineUp;
  readonly #panel: Panel;
  readonly #gate: Gate;
  readonly #mostInputs: number;
  readonly #schemas: unknown[];
  readonly #inventor: Inventor;
  readonly #findings: Findings;
  readonly #tried = new Set<string>();
  readonly #settled = new Set<string>();
  readonly #suspects: Suspects;
  /** Inputs to try as they are. */
  readonly #waiting: unknown[];
  /** Inputs on which a rival ran out of its allowance. */
  readonly #cutShort: unknown[] = [];
  #answered = 0;
  #shrinking = 0;
  /** As far as it has been shrunk. */
  #inHand: Suspect | undefined;

  constructor(
    lineUp: LineUp,
    { panel, gate }: { panel: Panel; gate: Gate },
    { seed, inputs }: { seed: number; inputs: number },
  ) {
    this.#lineUp = lineUp;
    this.#findings = new Findings(lineUp.vocabulary);
    this.#suspects = new Suspects(this.#findings);
    this.#waiting = [...lineUp.known];
    this.#panel = panel;
    this.#gate = gate;
    this.#mostInputs = inputs;
    this.#schemas = schemasOf(lineUp.rivals);
    this.#inventor = new Inventor(
      new Random(seed),
      this.#schemas,
      lineUp.clues,
    );
    this.#inventor.adopt([...lineUp.shared, ...lineUp.known]);
  }

  /** Yields after each step. Ends when the inputs are used up, or no more can be made. */
  async *steps(): AsyncGenerator<void> {
    let barren = 0;
    for (
      let size = FIRST_BATCH;
      this.#room > 0 && barren < MOST_BARREN_BATCHES;
    ) {
      // However many cases there are, half of each batch is new.
      const ideas = this.#waiting
        .splice(0, size / 2)
        .map((input): Idea => ({ input }));
      while (ideas.length < size) ideas.push(this.#inventor.next());
      barren = (await this.#explore(ideas)) ? 0 : barren + 1;
      size = Math.min(size * 2, FULL_BATCH);
      yield;
      while (this.#room > 0) {
        // With nothing new to try, all the time may go to shrinking.
        const next = this.#suspects.take(
          barren > 0 ? 0 : this.#shrinking / this.inputs,
        );
        if (!next) break;
        yield* this.#shrink(next);
      }
    }
  }

  /** Call it once, at the end: keeps the inputs not yet shrunk that are like no finding. Gives notes. */
  finish(): string[] {
    const notes = new Map<string, string>();
    const left = [
      ...this.#suspects.all(),
      ...(this.#inHand ? [this.#inHand] : []),
    ].sort(
      (one, other) =>
        bySimplicity(one.input, other.input) ||
        (keyOf(one.input) < keyOf(other.input) ? -1 : 1),
    );
    for (const { input, split, replies } of left) {
      if (this.#findings.knows(split) || this.#lineUp.settled.has(keyOf(input)))
        continue;
      const slow = replies.find(({ isCutShort }) => isCutShort)?.gene;
      if (!slow) this.#findings.add({ input, replies, minimal: false });
      else if (!notes.has(slow))
        notes.set(
          slow,
          `${slow} is slow or stuck on ${previewJson(input)}; a longer search would tell which.`,
        );
    }
    return [...notes.values()];
  }

  report(
    limit: number,
  ): Pick<
    SearchReport,
    | "disagreements"
    | "crashes"
    | "found"
    | "omitted"
    | "inputs"
    | "answered"
    | "settled"
  > {
    return {
      ...this.#findings.report(limit),
      inputs: this.inputs,
      answered: this.#answered,
      settled: this.#settled.size,
    };
  }

  get #room(): number {
    return this.#mostInputs - this.inputs;
  }

  #count(batch: Reply[][]): void {
    this.inputs += batch.length;
    this.#answered += batch.filter((replies) =>
      replies.some(({ outcome }) => outcome === "ok"),
    ).length;
  }

  /** Whether any of the ideas was new, and fit to run. */
  async #explore(ideas: Idea[]): Promise<boolean> {
    const fresh = new Map<unknown, Idea>();
    for (const idea of ideas) {
      const key = keyOf(idea.input);
      if (this.#tried.has(key) || this.#lineUp.settled.has(key)) continue;
      this.#tried.add(key);
      fresh.set(idea.input, idea);
    }
    const admitted = await this.#gate.admit(this.#schemas, [...fresh.keys()]);
    const inputs = admitted.slice(0, this.#room);
    const batch = await Promise.all(inputs.map((one) => this.#panel.ask(one)));
    this.#count(batch);
    for (const [index, replies] of batch.entries()) {
      const input = inputs[index];
      this.#inventor.learn(fresh.get(input) ?? { input }, replies);
      for (const split of splitsOf(this.#lineUp.vocabulary, replies))
        this.#suspects.add({ input, split, replies });
      if (
        replies.some(({ isCutShort }) => isCutShort) &&
        this.#cutShort.length < MOST_RETRIES
      )
        this.#cutShort.push(input);
    }
    return inputs.length > 0;
  }

  /** The valid inputs that are simpler, a few at a time. */
  async *#candidates(
    input: unknown,
    seen: Set<string>,
  ): AsyncGenerator<unknown[]> {
    const all = simplerThan(this.#schemas[0], input);
    for (let isDone = false; !isDone;) {
      const some: unknown[] = [];
      while (some.length < CHECKED_AT_ONCE && !isDone) {
        const next = all.next();
        if (next.done) isDone = true;
        else if (!seen.has(keyOf(next.value))) some.push(next.value);
      }
      const distinct = [
        ...new Map(some.map((one) => [keyOf(one), one])).values(),
      ];
      const valid = await this.#gate.admit(this.#schemas, distinct);
      while (valid.length > 0) yield valid.splice(0, SHRINK_BATCH);
    }
  }

  /** Only the two rivals of the split run on each candidate. */
  async *#shrink(suspect: Suspect): AsyncGenerator<void> {
    const { split } = suspect;
    const { settled, vocabulary } = this.#lineUp;
    const seen = new Set<string>();
    const shows = ([one, other]: Reply[] = []): boolean =>
      Boolean(one && other && kindOf(vocabulary, one, other) === split.kind);
    // Once it is known, an empty input would swallow every other cause.
    const isSink = (input: unknown): boolean =>
      isBlank(input) &&
      (this.#findings.has(input) || this.#settled.has(keyOf(input)));

    let held = (this.#inHand = suspect);
    let steps = 0;
    for (let isStuck = false; !isStuck && !this.#findings.has(held.input);) {
      isStuck = true;
      for await (const some of this.#candidates(held.input, seen)) {
        if (this.#room === 0) return;
        if (steps++ >= MOST_SHRINK_STEPS) break;
        const inputs = some.slice(0, this.#room);
        const batch = await Promise.all(
          inputs.map((input) => this.#panel.ask(input, split.genes)),
        );
        const [input] = inputs
          .filter((one, index) => shows(batch[index]) && !isSink(one))
          .sort(bySimplicity);
        if (input !== undefined) {
          held = { input, split, replies: await this.#panel.ask(input) };
          this.#inHand = held;
          isStuck = false;
        }
        for (const one of inputs) seen.add(keyOf(one));
        this.#count(batch);
        this.#shrinking += batch.length;
        yield;
        if (!isStuck) break;
      }
    }

    const { input } = held;
    if (this.#room === 0) return;
    if (settled.has(keyOf(input))) {
      this.#settled.add(keyOf(input));
      this.#findings.noteCause(split, input);
    } else if (!this.#findings.has(input) && !this.#isSameLoop(held)) {
      const replies = await this.#panel.askInFull(input);
      this.#findings.add({
        input,
        replies,
        minimal: steps <= MOST_SHRINK_STEPS,
      });
      this.revision++;
      const hasFinished = replies.some(
        ({ outcome }, place) =>
          outcome !== "out-of-fuel" && held.replies[place]?.isCutShort,
      );
      if (hasFinished) this.#retry();
    }
    // This counts, so that a search cut off here can be repeated by its count.
    this.#count([held.replies]);
    this.#shrinking++;
    this.#inHand = undefined;
    yield;
  }

  /** A rival has proved slow and got more fuel, so what it cut short said nothing. */
  #retry(): void {
    this.#suspects.dropCutShort();
    for (const input of this.#cutShort.splice(0)) {
      this.#tried.delete(keyOf(input));
      this.#waiting.unshift(input);
    }
  }

  /** Proving a loop endless takes seconds, so it is done once for each split. */
  #isSameLoop({ split, replies }: Suspect): boolean {
    return (
      this.#findings.knows(split) &&
      replies.some(
        ({ gene, isCutShort }) => isCutShort && split.genes.includes(gene),
      )
    );
  }
}
