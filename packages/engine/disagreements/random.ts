import { sha256 } from "../runtime/sha256.ts";

export type Choices<T> = readonly [T, ...T[]];

/** A stream of choices that its seed decides, on every machine. */
export class Random {
  #state: number;

  constructor(seed: number) {
    this.#state = Number.parseInt(sha256(String(seed)).slice(0, 8), 16) || 1;
  }

  /** From 0 up to, but not including, 1. A 32-bit xorshift, scrambled by a product. */
  fraction(): number {
    this.#state ^= this.#state << 13;
    this.#state ^= this.#state >>> 17;
    this.#state ^= this.#state << 5;
    return (Math.imul(this.#state, 0x9e3779bb) >>> 0) / 2 ** 32;
  }

  chance(probability: number): boolean {
    return this.fraction() < probability;
  }

  /** A whole number, both ends included. */
  between(least: number, most: number): number {
    return least + Math.floor(this.fraction() * (most - least + 1));
  }

  pick<T>(items: Choices<T>): T;
  pick<T>(items: readonly T[]): T | undefined;
  pick<T>(items: readonly T[]): T | undefined {
    return items[this.between(0, items.length - 1)];
  }

  /** One of the words of a list that is written with spaces between them. */
  word(list: string): string {
    return this.pick(list.split(" ")) ?? "";
  }

  weighted<T>(items: Choices<T>, weightOf: (item: T) => number): T {
    let left =
      this.fraction() * items.reduce((sum, item) => sum + weightOf(item), 0);
    return items.find((item) => (left -= weightOf(item)) < 0) ?? items[0];
  }

  several<T>(least: number, most: number, make: (index: number) => T): T[] {
    const length = this.between(least, most);
    return Array.from({ length }, (_, index) => make(index));
  }

  /** The text, or else nothing. */
  maybe(probability: number, text: string): string {
    return this.chance(probability) ? text : "";
  }
}
