/**
 * Writes the usual ways through one turn of a loop as code with no calls.
 *
 * It follows the engine from the loop's start, into the functions that it
 * calls, along the branches that training took. A path that gets back to the
 * start does what the engine does there, for the same fuel. Any other gives up:
 * it puts back what it has stored, costs nothing, and leaves the turn to the
 * engine's own code.
 */
import { Op, Type } from "../../runtime/wasm/format.ts";
import {
  opensLabel,
  type Instruction,
} from "../../runtime/wasm/instructions.ts";
import {
  added,
  addedTable,
  charge,
  localTypes,
  sure,
  type Functions,
} from "./code.ts";
import {
  landing,
  otherwise,
  outermost,
  outward,
  type Interpreter,
} from "./flow.ts";
import { formulaOf } from "./hoisted.ts";
import {
  fork,
  jump,
  localValue,
  pop,
  scopeOf,
  startAt,
  top,
  type Path,
  type Value,
} from "./path.ts";
import { Locals, Stretch } from "./stretch.ts";
import type { Counts } from "./training.ts";

// Wider bounds add code, which takes time to compile, and no speed.
const MOST_FUEL = 350;
/** A bytecode's share of all that ran in training. */
const LEAST_SHARE = 0.0003;
/** A path's share of its bytecode's runs. */
const LEAST_CHANCE = 0.03;
/** The share of its runs that a bytecode's paths must cover, since giving up is waste. */
const LEAST_SUCCESS = 0.4;

export interface Turn extends Interpreter {
  functions: Functions;
  counts: Counts;
  /** The locals whose values the next turn may read. */
  live: number[];
}

interface Tree {
  code: Instruction[];
  /** How often its paths get back to the loop's start. */
  chance: number;
  mayGiveUp: boolean;
}

/** One of the ways on from a branch. */
interface Way {
  chance: number;
  go(path: Path): void;
}

function giveUp({ undo }: Path, depth: number): Instruction[] {
  return [...undo, added(Op.br, depth + 1)];
}

function joined(
  code: Instruction[],
  arms: (Tree | undefined)[],
): Tree | undefined {
  if (!arms.some(Boolean)) return undefined;
  return {
    code,
    chance: arms.reduce((sum, arm) => sum + (arm?.chance ?? 0), 0),
    mayGiveUp: arms.some((arm) => arm?.mayGiveUp ?? true),
  };
}

export class Shortcuts {
  /** The looping function's own, then temporaries. */
  readonly locals: Locals;
  /** To stand in a loop in a block: it branches to the one, or out of the other. */
  readonly code: Instruction[];
  readonly #turn: Turn;
  readonly #atStart: Value[];

  constructor(turn: Turn) {
    const types = localTypes(turn.func);
    this.#turn = turn;
    this.#atStart = types.map((type, local) => {
      const code = formulaOf(turn.func.instructions, local);
      return code ? { type, code } : localValue(type, local);
    });
    this.locals = new Locals(types);
    const path = startAt(turn.func, landing(turn.loop), this.#atStart);
    this.code = sure(this.#follow(path)).code;
  }

  /** Hands the path's locals to the next turn, and pays. */
  #finish(path: Path): Tree {
    const { locals } = top(path);
    const changed = this.#turn.live.filter(
      (local) => locals[local] !== this.#atStart[local],
    );
    const code = [
      ...changed.flatMap((local) => sure(locals[local]).code),
      ...changed.toReversed().map((local) => added(Op.localSet, local)),
      charge(path.cost),
      added(Op.br, path.depth),
    ];
    return { code, chance: path.chance, mayGiveUp: false };
  }

  /** How often the code at a position ran, for each run of the path's branch. */
  #share(path: Path, next: number): number {
    const { func, at } = top(path);
    const runsAt = (position: number): number => {
      const instruction = func.instructions[position];
      return (instruction && this.#turn.counts.get(instruction)) ?? 0;
    };
    return Math.min(1, runsAt(next) / (runsAt(at) || 1));
  }

  /** Follows a copy of the path, whose code will lie in this many more blocks. */
  #try(from: Path, { chance, go }: Way, blocks: number): Tree | undefined {
    if (chance < LEAST_CHANCE) return undefined;
    const path = { ...fork(from), chance, depth: from.depth + blocks };
    go(path);
    return this.#follow(path);
  }

  #either(path: Path, { op, index }: Instruction): Tree | undefined {
    const test = [...pop(path).code];
    const { at, heights } = top(path);
    const scope = scopeOf(top(path));
    if (op === Op.if) heights.set(at, path.stack.length);
    const share = this.#share(path, at + 1);
    const onward: Way = {
      chance: path.chance * share,
      go: (way) => top(way).at++,
    };
    const away: Way = {
      chance: path.chance * (1 - share),
      go(way) {
        if (op === Op.if) top(way).at = otherwise(scope);
        else jump(way, outward(scope, index));
      },
    };
    const [rarer, commoner] = share < 0.5 ? [onward, away] : [away, onward];
    if ((rarer === onward) !== (op === Op.if)) test.push(added(Op.i32Eqz));
    const inside = this.#try(path, rarer, 1);
    const after = this.#try(path, commoner, 0);
    const code = [
      ...test,
      added(Op.if, Type.empty),
      ...(inside?.code ?? giveUp(path, path.depth + 1)),
      added(Op.end),
      ...(after?.code ?? giveUp(path, path.depth)),
    ];
    return joined(code, [inside, after]);
  }

  #table(path: Path, instruction: Instruction): Tree | undefined {
    const selector = pop(path).code;
    const depths = [...new Set(instruction.targets)];
    const arms = depths.map((depth, place) => {
      const scope = outward(scopeOf(top(path)), depth);
      const share = this.#share(path, landing(scope));
      const go = (way: Path): void => jump(way, scope);
      const blocks = depths.length - place;
      if (instruction !== this.#turn.dispatch) {
        return this.#try(path, { chance: path.chance * share, go }, blocks);
      }
      if (share < LEAST_SHARE) return undefined;
      const arm = this.#try(path, { chance: 1, go }, blocks);
      return arm && arm.chance >= LEAST_SUCCESS ? arm : undefined;
    });
    // Each arm follows the end of its block. One more block is for giving up.
    const blockOf = (depth: number): number => {
      const place = depths.indexOf(depth);
      return arms[place] ? place : depths.length;
    };
    const code = [
      ...[...arms, undefined].map(() => added(Op.block, Type.empty)),
      ...selector,
      addedTable(instruction.targets.map(blockOf)),
      ...arms.flatMap((arm) => [added(Op.end), ...(arm?.code ?? [])]),
      added(Op.end),
      ...giveUp(path, path.depth),
    ];
    return joined(code, arms);
  }

  /** Goes on to the next choice, or to the path's end. */
  #run(path: Path, stretch: Stretch): Tree | undefined {
    const { loop } = this.#turn;
    while (path.cost < MOST_FUEL) {
      const frame = top(path);
      if (path.frames.length === 1 && path.cost > 0) {
        if (frame.at === landing(loop)) return this.#finish(path);
        if (frame.at <= loop.start || frame.at >= loop.end) break;
      }
      const instruction = sure(frame.func.instructions[frame.at]);
      const { op, index } = instruction;
      const scope = scopeOf(frame);
      path.cost += instruction.cost;
      if (op === Op.if || op === Op.brIf)
        return this.#either(path, instruction);
      if (op === Op.brTable) return this.#table(path, instruction);
      if (opensLabel(op)) frame.heights.set(frame.at, path.stack.length);
      frame.at++;
      if (op === Op.br) jump(path, outward(scope, index));
      else if (op === Op.return) jump(path, outermost(scope));
      else if (op === Op.else) jump(path, scope);
      else if (op === Op.end && !scope.outer) jump(path, scope);
      else if (!stretch.add(instruction)) break;
    }
    return undefined;
  }

  #follow(path: Path): Tree | undefined {
    const stretch = new Stretch(path, this.locals, this.#turn.functions);
    const rest = this.#run(path, stretch);
    return rest && { ...rest, code: [...stretch.code(rest), ...rest.code] };
  }
}
