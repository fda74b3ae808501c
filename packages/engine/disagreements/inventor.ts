/** Makes up inputs, and learns from the rivals' replies which are worth making. */
import { generate, type Supply } from "./generate.ts";
import { traitsOf } from "./kinds.ts";
import { mutate } from "./mutate.ts";
import type { Reply } from "./panel.ts";
import { childrenOf } from "./places.ts";
import type { Random } from "./random.ts";
import { typeOf } from "./shapes.ts";
import { THEMES, type Theme } from "./themes.ts";

/** What the rivals' files give away about their inputs. */
export interface Clues {
  /** The domain and the descriptions. */
  topic: string;
  texts: string[];
  numbers: number[];
}

export interface Idea {
  input: unknown;
  /** Set if it was made from nothing, mostly of this theme's text. */
  theme?: Theme;
}

const MOST_PARENTS = 500;
/** Parts of a schema that would be taken for cues. */
const KEYWORDS = /"(type|\$schema)":"[^"]*"|"(min|max)Length"/g;
const CUE_WEIGHT = 5;
/** Fuel is exact, so a step of this ratio stands in for a new path through the code. */
const FUEL_STEP = 1.25;

function outline(value: unknown, depth = 2): string {
  if (typeof value === "boolean") return String(value);
  if (typeof value === "number") return String(Math.sign(value));
  if (value === "") return "empty";
  const within = depth > 0 ? childrenOf(value).slice(0, 4) : [];
  return `${typeOf(value)}(${within.map(([, child]) => outline(child, depth - 1)).join()})`;
}

/** Things that the rivals did, coarse enough to be seen again. */
function behaviours(replies: Reply[]): string[] {
  const each = replies.flatMap(({ gene, outcome, output, location, fuel }) => [
    `${gene} ${outcome} ${location?.line} ${outline(output)} ${traitsOf(output).join()}`,
    `${gene} ${outcome} ${Math.round(Math.log(fuel) / Math.log(FUEL_STEP))}`,
  ]);
  return [...each, replies.map(({ output }) => outline(output)).join()];
}

/** The start of one text with the end of another, joined at a mark that both have. */
function graft(random: Random, stock: string, scion: string): string {
  const marks = [...new Set(stock.match(/[ -/:-@]/g))];
  const mark = random.pick(marks.filter((one) => scion.includes(one)));
  return mark === undefined
    ? scion
    : stock.slice(0, stock.lastIndexOf(mark)) +
        scion.slice(scion.lastIndexOf(mark));
}

export class Inventor {
  readonly #random: Random;
  readonly #schemas: readonly unknown[];
  readonly #clues: Clues;
  readonly #topic: string;
  /** Inputs that people used, and those that showed something new. */
  readonly #given: unknown[] = [];
  readonly #parents: unknown[] = [];
  readonly #seen = new Set<string>();
  readonly #timesSeen = new Map<string, number>();
  readonly #records = new Map<Theme, { tries: number; reward: number }>();

  constructor(random: Random, schemas: readonly unknown[], clues: Clues) {
    this.#random = random;
    this.#schemas = schemas;
    this.#clues = clues;
    const names = JSON.stringify(schemas).replace(KEYWORDS, "");
    this.#topic = `${clues.topic} ${names}`;
  }

  /** Takes inputs to vary. They need not fit the schemas. */
  adopt(inputs: readonly unknown[]): void {
    for (const input of inputs) this.#given.push(input);
  }

  next(): Idea {
    const random = this.#random;
    const theme = this.#pickTheme(this.#topic);
    const { texts, numbers } = this.#clues;
    // Two versions to compare must both be versions; a version and a range must not.
    const isOfOneTheme = random.chance(0.6);
    let last = "";
    const supply: Supply = {
      random,
      root: random.pick(this.#schemas),
      numbers,
      text: (name) => {
        const literal = random.chance(0.08) ? random.pick(texts) : undefined;
        const fresh =
          literal ??
          (isOfOneTheme ? theme : this.#pickTheme(name)).make(random);
        last = last && random.chance(0.4) ? graft(random, last, fresh) : fresh;
        return last;
      },
    };
    const parent = (): unknown =>
      random.pick(
        this.#parents.length === 0 ||
          (this.#given.length > 0 && random.chance(0.4))
          ? this.#given
          : this.#parents,
      );
    const first = random.chance(0.6) ? parent() : undefined;
    if (first !== undefined) return { input: mutate(supply, first, parent()) };
    const input = generate(supply, supply.root);
    return isOfOneTheme ? { input, theme } : { input };
  }

  learn({ input, theme }: Idea, replies: Reply[]): void {
    const fresh = behaviours(replies).filter((one) => !this.#seen.has(one));
    for (const behaviour of fresh) this.#seen.add(behaviour);
    // A gene may turn an input down by answering null or false, so what counts
    // is an answer that is not the usual one.
    const answer = replies
      .map(({ output }) => JSON.stringify(output)?.slice(0, 40))
      .join();
    const times = (this.#timesSeen.get(answer) ?? 0) + 1;
    this.#timesSeen.set(answer, times);
    const share =
      replies.filter(({ outcome }) => outcome === "ok").length / replies.length;
    const worth = share ** 2 / Math.sqrt(times);
    if (theme) {
      const { tries = 0, reward = 0 } = this.#records.get(theme) ?? {};
      this.#records.set(theme, {
        tries: tries + 1,
        reward: reward + worth + Number(fresh.length > 0 && share > 0),
      });
    }
    // Only where all rivals answer can their answers differ, so such inputs are bred most.
    const odds =
      fresh.length > 0
        ? share ** 2
        : Math.max(worth / 4, share === 1 ? 0.05 : 0);
    if (!this.#random.chance(odds)) return;
    const isFull = this.#parents.length >= MOST_PARENTS;
    this.#parents[
      isFull ? this.#random.between(0, MOST_PARENTS - 1) : this.#parents.length
    ] = input;
  }

  #pickTheme(words: string): Theme {
    const weights = new Map(
      THEMES.map((theme) => {
        const { tries = 0, reward = 0 } = this.#records.get(theme) ?? {};
        const cue = theme.cues.test(words) ? CUE_WEIGHT : 1;
        return [theme, (cue * (reward + 0.5)) / (tries + 1)];
      }),
    );
    return this.#random.weighted(THEMES, (theme) => weights.get(theme) ?? 0);
  }
}
