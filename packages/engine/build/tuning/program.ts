/**
 * What the engine is tuned on: the kinds of work that genes do. It shares no
 * code with the benchmarks, and decides only what is fast, never a result.
 */
import Decimal from "decimal.js";
import { diffWords } from "diff";
import { micromark } from "micromark";
import semver from "semver";

interface Order {
  id: number;
  customer: string;
  price: number;
  paid: boolean;
  note: string | null;
  tags: string[];
}

const WORDS = "north river stone über lamp quiet seven 輪虫 orchard".split(" ");

let state = 1;
function below(limit: number): number {
  state ^= state << 13;
  state ^= state >>> 17;
  state ^= state << 5;
  return (state >>> 0) % limit;
}

function words(count: number): string[] {
  return Array.from({ length: count }, () => WORDS[below(WORDS.length)] ?? "");
}

/** Numbers that arrive as JSON are floats, and take other paths than integers. */
function asInput<T>(value: T): T {
  return JSON.parse(JSON.stringify(value)) as T;
}

function records(): unknown {
  const orders = asInput<Order[]>(
    words(400).map((customer, id) => ({
      id,
      customer,
      price: below(9000) / 4,
      paid: id % 3 !== 0,
      note: id % 5 === 0 ? null : `order ${id}`,
      tags: words(2),
    })),
  );
  const byCustomer = new Map<string, Order[]>();
  const tagged: Record<string, number> = {};
  for (const order of orders.filter(({ paid, price }) => paid || price > 900)) {
    if (!byCustomer.has(order.customer)) byCustomer.set(order.customer, []);
    byCustomer.get(order.customer)?.push({ ...order, note: order.note ?? "" });
    for (const tag of order.tags) tagged[tag] = (tagged[tag] || 0) + 1;
  }
  const sums = [...byCustomer].map(([name, own]) => [
    name,
    own.reduce((sum, { price }) => sum + price * 1.2, 0).toFixed(2),
  ]);
  orders.sort((one, other) => other.price - one.price || one.id - other.id);
  return JSON.stringify([sums, Object.entries(tagged), orders]);
}

function text(): unknown {
  const lines = words(120).map(
    (word, n) => `${n}. **${word}**: ${words(5).join(" ")}`,
  );
  const whole = lines.join("\n");
  let shifted = "";
  for (let at = 0; at < whole.length; at++) {
    const code = whole.charCodeAt(at);
    shifted +=
      code >= 97 && code <= 121 ? String.fromCharCode(code + 1) : whole[at];
  }
  return [
    shifted.split(/\s+/).map((word) => word.trim().toUpperCase().slice(1)),
    whole.replace(/[aeiou]+/gi, (vowels) => `<${vowels.length}>`),
    whole.replace(/(\d+)\. (\S+)/g, "$2 ($1)").match(/[a-z]{4,}/g),
    lines.map((line) => /^(\d+)\.\s*\*+(.*?)\*+:/.exec(line)?.[2]),
    lines.filter((line) => line.includes("lamp") && !/seven$/.test(line)),
    micromark(lines.slice(0, 12).join("\n")),
    diffWords(whole.slice(0, 500), whole.slice(60, 560)),
    words(60).map((_, n) => semver.satisfies(`1.${n}.0`, "^1.20.0")),
  ];
}

function arithmetic(limit: number): unknown {
  const composite = new Uint8Array(limit);
  const primes: number[] = [];
  for (let n = 2; n < limit; n++) {
    if (composite[n]) continue;
    primes.push(n);
    for (let multiple = n * 2; multiple < limit; multiple += n) {
      composite[multiple] = 1;
    }
  }
  let [mean, mixed] = [0, 7];
  primes.forEach((prime, n) => {
    mean += (Math.sqrt(prime) - mean) / (n + 1);
    mixed = ((mixed * 33 + (prime >> 1)) & 0xffffff) ^ ((prime % 7) | 2);
  });
  return [Math.floor(-mean), mixed];
}

function distance(one: string, other: string): number {
  let row = [...other, ""].map((_, n) => n);
  for (let i = 1; i <= one.length; i++) {
    const next = [i];
    for (let j = 1; j <= other.length; j++) {
      const swap = (row[j - 1] ?? 0) + (one[i - 1] === other[j - 1] ? 0 : 1);
      next[j] = Math.min(swap, (row[j] ?? 0) + 1, (next[j - 1] ?? 0) + 1);
    }
    row = next;
  }
  return row[other.length] ?? 0;
}

class Tree {
  readonly branches: Tree[] = [];

  constructor(depth: number) {
    for (let n = 0; depth > 0 && n < 3; n++) {
      this.branches.push(new Tree(depth - 1));
    }
  }

  *all(): Generator<Tree> {
    yield this;
    for (const branch of this.branches) yield* branch.all();
  }
}

async function walk(depth: number): Promise<void> {
  for (const tree of new Tree(depth).all()) await Promise.resolve(tree);
}

records();
text();
for (const limit of [4000, asInput(4000)]) arithmetic(limit);
distance(words(12).join(), words(12).join());
new Decimal(2).sqrt().times("1234.5678").pow(9).toString();
for (const depth of [5, asInput(5)]) void walk(depth);
