import type { ImportPlan } from "@rotifer/engine";
import {
  countOf,
  describeExpectation,
  describeRowProblem,
  previewJson,
} from "@rotifer/engine/presentation";
import { table } from "../terminal/table.ts";
import { dim, red, type Text } from "../terminal/text.ts";

const MOST_SHOWN = 10;

function rest(count: number): Text[] {
  return count > MOST_SHOWN ? [dim(`… and ${count - MOST_SHOWN} more`)] : [];
}

export function describeColumns(
  { columns, notes }: ImportPlan,
  width: number,
): Text[] {
  return [
    ...table<ImportPlan["columns"][number]>(
      [
        { title: "Column", cell: ({ name }) => name, whenNarrow: "cut last" },
        { title: "Fills", cell: ({ to }) => to ?? dim("nothing") },
        {
          title: "Type",
          cell: ({ to, types }) => (to && types?.join(" or ")) ?? "",
        },
        { title: "Example", cell: ({ example }) => example, whenNarrow: "cut" },
      ],
      columns,
      width,
    ),
    ...notes,
    "",
  ];
}

export function describeSample(
  { sample, unit }: ImportPlan,
  width: number,
): Text[] {
  if (sample.length === 0) return [];
  return [
    ...table<ImportPlan["sample"][number]>(
      [
        {
          title: unit.replace(/^./, (letter) => letter.toUpperCase()),
          cell: ({ row }) => String(row),
          align: "right",
        },
        {
          title: "Name",
          cell: (one) => one.case.name ?? "",
          whenNarrow: "cut",
        },
        {
          title: "Input",
          cell: (one) => previewJson(one.case.input),
          whenNarrow: "cut last",
        },
        {
          title: "Expects",
          cell: (one) => describeExpectation(one.case),
          whenNarrow: "cut last",
        },
      ],
      sample.slice(0, MOST_SHOWN),
      width,
    ),
    "",
  ];
}

export function describeRowProblems({
  problems,
  problemCount,
  unit,
}: ImportPlan): Text[] {
  return [
    ...problems
      .slice(0, MOST_SHOWN)
      .map((problem) => [red("✗ "), describeRowProblem(unit, problem)]),
    ...rest(problemCount),
  ];
}

export function describeDuplicates({
  duplicates,
  duplicateCount,
  unit,
}: ImportPlan): Text[] {
  if (duplicateCount === 0) return [];
  return [
    `${countOf(duplicateCount, "duplicate")} left out:`,
    ...duplicates
      .slice(0, MOST_SHOWN)
      .map(({ row, of }) => `  ${unit} ${row} is the same as ${of}`),
    ...rest(duplicateCount),
  ];
}
