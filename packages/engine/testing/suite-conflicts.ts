/** Brings cases from several places together. Where they differ, only a person chooses. */
import { z } from "zod";
import { countOf } from "../presentation/amounts.ts";
import { describeExpectation } from "../presentation/expectations.ts";
import { previewJson } from "../presentation/preview.ts";
import { fail } from "../runtime/failure.ts";
import { sha256 } from "../runtime/sha256.ts";
import { expectTheSame, inputKey } from "./expectations.ts";
import { TestCase } from "./suite.ts";

/** Each choice of an input is compared with the others, and someone has to read them all. */
const MOST_CHOICES = 100;

const Choice = z.object({
  case: TestCase,
  from: z
    .array(z.string())
    .describe("The genes, rows or cases that expect this."),
});
type Choice = z.infer<typeof Choice>;

export const Conflict = z.object({
  id: z.string().describe("Changes when the input or the choices do."),
  input: z.unknown(),
  choices: z.array(Choice),
});
export type Conflict = z.infer<typeof Conflict>;

export const Settlements = z
  .record(z.string(), z.int().nonnegative().nullable())
  .default({})
  .describe(
    "By the id of each conflict, the index of the right choice, or null to take none.",
  );
export type Settlements = z.infer<typeof Settlements>;

export interface Candidate {
  case: TestCase;
  from: string;
}

/** The different things that are expected of each input, in the order in which they came. */
export function choicesByInput(candidates: Candidate[]): Map<string, Choice[]> {
  const byInput = new Map<string, Choice[]>();
  for (const { case: testCase, from } of candidates) {
    const key = inputKey(testCase);
    const choices = byInput.get(key) ?? [];
    byInput.set(key, choices);
    const same = choices.find((choice) => expectTheSame(choice.case, testCase));
    if (!same) choices.push({ case: testCase, from: [from] });
    else if (same.from.at(-1) !== from) same.from.push(from);
    if (choices.length > MOST_CHOICES) {
      fail(
        "too-large",
        `the input ${previewJson(testCase.input, 80)} has more than ${MOST_CHOICES} different expectations`,
        {
          hint: "check that the input holds every field that the answer depends on",
        },
      );
    }
  }
  return byInput;
}

export function conflictOf(choices: Choice[]): Conflict {
  const cases = choices.map((choice) => choice.case);
  return {
    id: sha256(JSON.stringify(cases)).slice(0, 16),
    input: cases[0]?.input,
    choices,
  };
}

/** Fails, and names the first, unless every conflict is settled. */
export function checkSettled(
  conflicts: Conflict[],
  settlements: Settlements,
): void {
  const open = conflicts.filter(({ id, choices }) => {
    const index = settlements[id];
    return index !== null && !(index !== undefined && index < choices.length);
  });
  const [first] = open;
  if (!first) return;
  const sides = first.choices
    .slice(0, 3)
    .map(
      ({ case: testCase, from }) =>
        `${from[0]} expects ${describeExpectation(testCase, 60)}`,
    );
  fail(
    "conflicting-cases",
    `expectations differ for ${countOf(open.length, "input")}; for ${previewJson(first.input, 60)}, ${sides.join(" and ")}`,
    {
      hint: "choose the right one for each; nothing was written",
    },
  );
}

/** The case that was chosen, or the only one. Undefined if none was taken. */
export function chosenCase(
  choices: Choice[],
  settlements: Settlements,
): TestCase | undefined {
  const index = choices.length === 1 ? 0 : settlements[conflictOf(choices).id];
  return typeof index === "number" ? choices[index]?.case : undefined;
}
