import type { OutputOf } from "@rotifer/engine";
import { countOf, formatBytes } from "@rotifer/engine/presentation";
import { bold, dim, green, red, yellow, type Text } from "../terminal/text.ts";

type Preview = OutputOf<"publish.preview">;
type Published = OutputOf<"publish.gene">;

function destination({ leavesMachine, registry }: Preview | Published): string {
  return leavesMachine ? registry : "the embedded registry, on this machine";
}

function remarks({ obstacles, notes }: Preview | Published): Text[] {
  return [
    ...obstacles.flatMap(({ skipped, message, hint }, index): Text[] => {
      if (skipped) return [[yellow("Set aside: "), message]];
      const isLastOfItsKind = obstacles[index + 1]?.hint !== hint;
      return [
        [red("Stopped: "), message],
        ...(isLastOfItsKind ? [dim(`  ${hint}`)] : []),
      ];
    }),
    ...notes.map((note) => dim(note)),
  ];
}

export function describePreview(preview: Preview): Text[] {
  const { name, version, description, changelog, files, packages } = preview;
  const grade = `${preview.grade}${preview.importsOnly ? ", by its imports alone" : ""}`;
  return [
    [bold(`${name} ${version}`), ` would go to ${destination(preview)}:`],
    `  its artifact (${formatBytes(preview.wasmSize)}), which holds its compiled code and`,
    ...files.map(({ path, size }) => [`    ${path} `, dim(formatBytes(size))]),
    ...packages.map((one) => [
      `    ${one.name} ${one.version} `,
      dim("npm, compiled"),
    ]),
    ...(description ? [`  the description: ${description}`] : []),
    ...(changelog ? [`  the changelog: ${changelog}`] : []),
    `${countOf(preview.casesPassed, "case")} passed. V(g) is grade ${grade}.`,
    ...remarks(preview),
  ];
}

export function describePublished(published: Published): Text[] {
  const { reference, files, wasmSize } = published;
  return [
    [green("Published "), bold(reference), ` to ${destination(published)}.`],
    dim(
      `${formatBytes(wasmSize)}, with ${countOf(files.length, "file")}. Install it with \`rotifer install ${reference}\`.`,
    ),
    ...remarks(published),
  ];
}
