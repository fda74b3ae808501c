import assert from "node:assert/strict";
import { inScratchProject } from "./scratch-project.ts";
import { sideBySide, time, type Figure } from "./timing.ts";

const sourceOf = (
  edit: number,
): string => `export function express({ title }: { title: string }) {
  return { slug: title.toLowerCase().split(/\\W+/).join("-") + "-${edit}" };
}`;

function measureEdits(name: string, phenotype: object): Promise<Figure[]> {
  return inScratchProject(async (project) => {
    const path = "genes/slug/index.ts";
    let edit = 0;
    project.addGene("slug", sourceOf(edit), phenotype);
    let { version } = await project.call("file.read", { path });
    const saveAndRun = async (): Promise<void> => {
      ({ version } = await project.call("file.write", {
        path,
        text: sourceOf(++edit),
        baseVersion: version,
      }));
      const { output } = await project.call("gene.run", {
        gene: "slug",
        input: { title: "A Title" },
      });
      assert.deepEqual(output, { slug: `a-title-${edit}` });
    };
    const { value } = await sideBySide(
      { value: () => time(saveAndRun) },
      { warmUps: 5, rounds: 21 },
    );
    return [
      {
        name,
        detail: "save, compile, run and record",
        value,
        unit: "ms",
        target: { atMost: 150 },
      },
    ];
  });
}

export async function editToResult(): Promise<Figure[]> {
  return [
    ...(await measureEdits("Edit to result", {})),
    ...(await measureEdits("Edit to result, with inferred schemas", {
      inferred: true,
    })),
  ];
}
