import { ANONYMOUS } from "./name-functions.ts";
import type {
  FlameBar,
  FunctionCost,
  Profile,
  ProfiledFunction,
} from "./profile.ts";

/** The calls in the middle of a deeper stack are left out of the picture. */
const MOST_DEPTH = 48;
const LEAST_BAR_SHARE = 0.002;

interface Call {
  fuel: number;
  callees: Map<ProfiledFunction, Call>;
}

function flatten(
  { callees }: Call,
  place: { depth: number; start: number },
  leastFuel: number,
): FlameBar[] {
  const { depth } = place;
  let { start } = place;
  return [...callees]
    .filter(([, { fuel }]) => fuel >= leastFuel)
    .sort(([, one], [, other]) => other.fuel - one.fuel)
    .flatMap(([called, call]) => {
      const bar = { ...called, depth, start, fuel: call.fuel };
      const below = flatten(call, { depth: depth + 1, start }, leastFuel);
      start += call.fuel;
      return [bar, ...below];
    });
}

/** Adds up the fuel of sampled stacks. */
export class CallTree {
  readonly #root: Call = { fuel: 0, callees: new Map() };
  readonly #costs = new Map<ProfiledFunction, FunctionCost>();

  /** The stack is outermost first, and not empty. */
  add(stack: readonly ProfiledFunction[], fuel: number): void {
    if (fuel <= 0) return;
    this.#addCosts(stack, fuel);
    // A function that calls itself gets one bar.
    const path = stack.filter((called, depth) => called !== stack[depth - 1]);
    path.splice(MOST_DEPTH - 1, path.length - MOST_DEPTH);
    let call = this.#root;
    call.fuel += fuel;
    for (const called of path) {
      const next = call.callees.get(called) ?? { fuel: 0, callees: new Map() };
      call.callees.set(called, next);
      next.fuel += fuel;
      call = next;
    }
  }

  #addCosts(stack: readonly ProfiledFunction[], fuel: number): void {
    const own = stack.filter(({ kind }) => kind === "own");
    const named = own.filter(({ name }) => name !== ANONYMOUS);
    // A callback counts for the function that it serves. Failing those, the outermost call pays.
    const answerable =
      [named, own].find(({ length }) => length > 0) ?? stack.slice(0, 1);
    for (const called of new Set(answerable)) {
      const cost = this.#costs.get(called) ?? {
        ...called,
        selfFuel: 0,
        totalFuel: 0,
      };
      this.#costs.set(called, cost);
      cost.totalFuel += fuel;
      if (called === answerable.at(-1)) cost.selfFuel += fuel;
    }
  }

  finish(): Profile {
    return {
      fuel: this.#root.fuel,
      functions: [...this.#costs.values()].sort(
        (one, other) =>
          other.selfFuel - one.selfFuel || other.totalFuel - one.totalFuel,
      ),
      flame: flatten(
        this.#root,
        { depth: 0, start: 0 },
        this.#root.fuel * LEAST_BAR_SHARE,
      ),
    };
  }
}
