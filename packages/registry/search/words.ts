/** How text becomes the terms that are indexed and asked for. */
import { stemmer } from "stemmer";

const MOST_LETTERS = 40;
const MOST_QUERY_WORDS = 32;
/** A shorter stem is the start of too many other words. */
const LEAST_ROOT = 4;
const MOST_ENDING = 3;

const FILLER = new Set(
  "a an and are as at by for from in into is it its of on or that the this to with".split(
    " ",
  ),
);

/** Scripts that are written without spaces. */
const UNSPACED =
  /([\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Thai}\p{sc=Hangul}]+)/u;

/** Overlapping pairs find a word wherever it starts. The last letter alone lets a prefix find each. */
function pairsOf(run: string, isQuery: boolean): string[] {
  const letters = Array.from(run);
  const pairs = letters.map((letter, at) => letter + (letters[at + 1] ?? ""));
  return isQuery && pairs.length > 1 ? pairs.slice(0, -1) : pairs;
}

function wordsOf(text: string, isQuery = false): string[] {
  const plain = text
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .normalize("NFC")
    .toLowerCase();
  return (plain.match(/[\p{L}\p{N}]+/gu) ?? [])
    .flatMap((word) => word.split(UNSPACED))
    .filter(Boolean)
    .flatMap((word) =>
      UNSPACED.test(word)
        ? pairsOf(word, isQuery)
        : Array.from(word).slice(0, MOST_LETTERS).join(""),
    );
}

export interface Described {
  name: string;
  domain: string;
  description: string;
  username: string;
}

/** Each place outweighs all the lesser ones together. A word counts more in a shorter name. */
export function termsOf({
  name,
  domain,
  description,
  username,
}: Described): Map<string, number> {
  const nameWords = wordsOf(name);
  const places: [string[], number][] = [
    [nameWords, 80 + Math.floor(40 / nameWords.length)],
    [wordsOf(domain), 25],
    [wordsOf(description).filter((word) => !FILLER.has(word)), 10],
    [wordsOf(username), 4],
  ];
  const terms = new Map<string, number>();
  for (const [words, weight] of places) {
    for (const term of new Set(words.map((word) => stemmer(word))))
      terms.set(term, (terms.get(term) ?? 0) + weight);
  }
  return terms;
}

/** The terms that one word of a query finds. */
export interface Wanted {
  /** The same word, in any of its forms. */
  stem: string;
  /** Longer words: "slu" finds "slug", and "parsing" finds "parser". */
  prefix: string;
  /** Slightly shorter words: "slugify" finds "slug". */
  roots: string[];
}

export function wantedBy(query: string): Wanted[] {
  const all = [...new Set(wordsOf(query, true))];
  const telling = all.filter((word) => !FILLER.has(word));
  return (telling.length > 0 ? telling : all)
    .slice(0, MOST_QUERY_WORDS)
    .map((word) => {
      const stem = stemmer(word);
      const roots = Array.from({ length: MOST_ENDING + 1 }, (_, cut) =>
        word.slice(0, word.length - cut),
      );
      return {
        stem,
        prefix:
          stem.length >= LEAST_ROOT && word.startsWith(stem) ? stem : word,
        roots: /^[a-z]+$/.test(word)
          ? roots.filter((root) => root.length >= LEAST_ROOT)
          : [],
      };
    });
}
