import assert from "node:assert/strict";
import { join } from "node:path";
import { inScratchProject, type ScratchProject } from "./scratch-project.ts";
import { ms, sideBySide, time, type Figure, type Round } from "./timing.ts";

const FILES_PER_FOLDER = 20;

const sourceOf = (n: number): string => `import { other } from "./elsewhere.ts";

interface Order${n} {
  items: { price: number; count: number }[];
  coupon?: string;
}

function discount(coupon: string | undefined): number {
  return coupon?.startsWith("SAVE") ? Number(coupon.slice(4)) / 100 : 0;
}

/** What order ${n} costs. */
export function total${n}({ items, coupon }: Order${n}): number {
  let sum = 0;
  for (const { price, count } of items) sum += price * count;
  return other(sum * (1 - discount(coupon)));
}

export const label${n} = async (name: string, width = ${n}) => name.padEnd(width);
`;

/** Each folder has an index that re-exports the others, and a file that its own rules ignore. */
function scanOf(project: ScratchProject, files: number): Round {
  const folders = files / FILES_PER_FOLDER;
  const parts = Array.from({ length: FILES_PER_FOLDER - 1 }, (_, n) => n);
  for (let folder = 0; folder < folders; folder++) {
    const dir = `tree-${files}/area-${folder % 5}/part-${folder}`;
    for (const n of parts)
      project.write(`${dir}/f${n}.ts`, sourceOf(folder * FILES_PER_FOLDER + n));
    const index = parts.map((n) => `export * from "./f${n}.js";\n`);
    project.write(`${dir}/index.ts`, index.join(""));
    project.write(`${dir}/.gitignore`, "*.generated.ts\n");
    project.write(`${dir}/api.generated.ts`, sourceOf(0));
  }
  const path = join(project.root, `tree-${files}`);
  return () =>
    time(async () => {
      const scan = await project.call("code.scan", { path });
      assert.equal(scan.filesScanned, files);
      assert.equal(scan.functions.length, folders * parts.length * 4);
    });
}

export function scanGrowth(): Promise<Figure[]> {
  return inScratchProject(async (project) => {
    const { few, many } = await sideBySide(
      { few: scanOf(project, 500), many: scanOf(project, 5000) },
      { warmUps: 1, rounds: 7 },
    );
    return [
      {
        name: "Scanning 5,000 files against 500",
        detail: `${ms(many)} against ${ms(few)}`,
        value: many / few,
        unit: "×",
        target: { atMost: 12 },
      },
    ];
  });
}
