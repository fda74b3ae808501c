/** How an answer is held to a case, and two cases to each other. */
import {
  expectationKind,
  EXPECTATION_KEYS,
  type Expectation,
} from "../presentation/expectations.ts";
import { isJsonObject, sortedJson } from "../runtime/json.ts";
import { allowanceFor, findDifference, type Difference } from "./difference.ts";
import { expectsRefusal, hasExpectation, type TestCase } from "./suite.ts";

function expectedValue({
  expectedOutput,
  expectedSubset,
}: Expectation): unknown {
  return expectedOutput === undefined ? expectedSubset : expectedOutput;
}

/** Where an answer misses the exact value or the subset that a case expects. */
export function findMiss(
  expectation: Expectation,
  output: unknown,
): Difference | undefined {
  const expected = expectedValue(expectation);
  if (expected === undefined) return undefined;
  const { tolerance, relativeTolerance, expectedOutput } = expectation;
  return findDifference(expected, output, {
    tolerance,
    relativeTolerance,
    isSubset: expectedOutput === undefined,
  });
}

/** The same for equal inputs, whatever the order of their keys. */
export function inputKey({ input }: TestCase): string {
  return sortedJson(input);
}

function demandOf(testCase: TestCase): unknown {
  if (expectsRefusal(testCase)) return "a refusal";
  const kind = expectationKind(testCase);
  return {
    kind,
    value: kind && testCase[EXPECTATION_KEYS[kind]],
    schema: kind === "subset" ? testCase.expectedSchema : undefined,
    tolerance: testCase.tolerance ?? 0,
    relativeTolerance: testCase.relativeTolerance ?? 0,
  };
}

export function expectTheSame(one: TestCase, other: TestCase): boolean {
  return !findDifference(demandOf(one), demandOf(other));
}

/**
 * Whether no answer could pass two cases of one input, as far as their values
 * say. A schema takes the sandbox to check, so it is not looked at here.
 */
export function contradict(one: TestCase, other: TestCase): boolean {
  if (!hasExpectation(one) || !hasExpectation(other)) return false;
  if (expectsRefusal(one) || expectsRefusal(other))
    return expectsRefusal(one) !== expectsRefusal(other);

  const clash = (left: unknown, right: unknown): boolean => {
    if (typeof left === "number" && typeof right === "number") {
      const room = allowanceFor(left, one) + allowanceFor(right, other);
      return Math.abs(left - right) > room;
    }
    if (Array.isArray(left) && Array.isArray(right)) {
      return (
        left.length !== right.length ||
        left.some((item, index) => clash(item, right[index]))
      );
    }
    if (!isJsonObject(left) || !isJsonObject(right)) return left !== right;
    return Object.keys({ ...left, ...right }).some((key) => {
      if (!Object.hasOwn(left, key)) return one.expectedOutput !== undefined;
      if (!Object.hasOwn(right, key)) return other.expectedOutput !== undefined;
      return clash(left[key], right[key]);
    });
  };
  const [left, right] = [expectedValue(one), expectedValue(other)];
  return left !== undefined && right !== undefined && clash(left, right);
}
