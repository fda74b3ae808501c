import type { OutputOf } from "@rotifer/engine";
import { formatBytes } from "@rotifer/engine/presentation";
import { table } from "../terminal/table.ts";
import { dim, type Text } from "../terminal/text.ts";

function sizes(
  title: string,
  rows: { name: string; size: number }[],
  width: number,
): Text[] {
  if (rows.length === 0) return [];
  return [
    "",
    ...table(
      [
        { title, whenNarrow: "cut last", cell: ({ name }) => name },
        {
          title: "Size",
          align: "right",
          cell: ({ size }) => formatBytes(size),
        },
      ],
      rows,
      width,
    ),
  ];
}

function names(title: string, all: string[]): Text[] {
  return all.length === 0 ? [] : ["", dim(title), ...all];
}

export function artifactLines(
  { bundle, sections, imports, exports }: OutputOf<"gene.artifact">,
  width: number,
): Text[] {
  return [
    ...sizes("JavaScript from", bundle, width),
    ...sizes("Section", sections, width),
    ...names(
      "Imports",
      imports.map(({ module, name }) => `${module}.${name}`),
    ),
    ...names(
      "Exports",
      exports.map(({ name }) => name),
    ),
  ];
}
