import assert from "node:assert/strict";
import { addLibraryRivals, LIBRARY_DOMAINS } from "./library-rivals.ts";
import { inScratchProject } from "./scratch-project.ts";
import { median, ms, type Figure } from "./timing.ts";

const SEEDS = [1, 2, 3];

/** In a new project with new threads, so the time includes compiling both libraries. */
function search(
  domain: string,
  seed: number,
): Promise<{ first: number; whole: number; found: number; inputs: number }> {
  return inScratchProject(async (project) => {
    addLibraryRivals(project);
    const startedAt = performance.now();
    let first = Infinity;
    const { disagreements, inputs } = await project.call(
      "arena.diff",
      { domain, seed },
      {
        onEvent(event) {
          if (event.type !== "disagreements") return;
          if (event.report.disagreements.some(({ minimal }) => minimal))
            first = Math.min(first, performance.now() - startedAt);
        },
      },
    );
    assert.ok(Number.isFinite(first), `nothing was found in ${domain}`);
    const whole = performance.now() - startedAt;
    return { first, whole, found: disagreements.length, inputs };
  });
}

export async function disagreements(): Promise<Figure[]> {
  const figures: Figure[] = [];
  for (const [domain, { rivals }] of Object.entries(LIBRARY_DOMAINS)) {
    const rounds: Awaited<ReturnType<typeof search>>[] = [];
    for (const seed of SEEDS) rounds.push(await search(domain, seed));
    const middle = (key: keyof (typeof rounds)[number]): number =>
      median(rounds.map((round) => round[key]));
    figures.push({
      name: `First minimal disagreement of ${Object.keys(rivals).join(" and ")}`,
      detail: `the whole search took ${ms(middle("whole"))}, for ${middle("found")} findings in ${middle("inputs")} inputs`,
      value: middle("first"),
      unit: "ms",
      target: { atMost: 10_000 },
    });
  }
  return figures;
}
