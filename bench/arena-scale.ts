/** A project of many genes, and a domain of many cases, in the window and in the engine. */
import type { Locator, Page } from "@playwright/test";
import assert from "node:assert/strict";
import { inScratchProject, type ScratchProject } from "./scratch-project.ts";
import { median, ms, time, type Figure } from "./timing.ts";
import { inWindow, scrolling } from "./window.ts";

const GENES = 500;
const GENES_PER_DOMAIN = 10;
const RIVALS = 20;
const CASES = 5000;
const ROUNDS = 3;

function writeSuite(
  project: ScratchProject,
  domain: string,
  count: number,
): void {
  const testCases = Array.from({ length: count }, (_, n) => ({
    name: `title ${n}`,
    input: { text: `The Title Of Page ${n}`, n },
    expectedOutput: { slug: `the-title-of-page-${n}` },
  }));
  project.write(`arena/${domain}.json`, JSON.stringify({ testCases }, null, 2));
}

/** Wrong on one case in every `stride`, so that no two rivals share code or results. */
function slugger(stride: number): string {
  return `export const express = ({ text, n }: { text: string; n: number }) => ({
    slug: (n + 1) % ${stride} ? text.toLowerCase().replaceAll(" ", "-") : text,
  });`;
}

/**
 * From a navigation until `shown` is on the screen. The first is to a server
 * that has only just started, and has read nothing of the project.
 */
async function opening(
  name: string,
  page: Page,
  open: () => Promise<unknown>,
  shown: Locator,
): Promise<Figure> {
  const times: number[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    times.push(
      await time(async () => {
        await open();
        await shown.waitFor();
      }),
    );
    await settled(page);
  }
  return {
    name,
    detail: `from loading the page, the median of ${times.map(ms).join(", ")}; the first has a new server and an empty browser cache`,
    value: median(times),
    unit: "ms",
    target: { atMost: 1000 },
  };
}

function settled(page: Page): Promise<void> {
  return page.getByText("Ranking is current").waitFor({ timeout: 120_000 });
}

async function manyGenes(project: ScratchProject): Promise<Figure[]> {
  for (let gene = 0; gene < GENES; gene++) {
    const domain = `bench.d${Math.floor(gene / GENES_PER_DOMAIN)}`;
    project.addGene(`gene-${gene}`, slugger(gene + 2), { domain });
    if (gene % GENES_PER_DOMAIN === 0) writeSuite(project, domain, 10);
  }
  await project.call("arena.run", {});
  return inWindow(project, async (page, url) => {
    const list = page.locator('[role=listbox][aria-label="Genes"]');
    const ranked = list.getByText("#1", { exact: true }).first();
    const load = (): Promise<unknown> =>
      page.url() === "about:blank"
        ? page.goto(url, { waitUntil: "commit" })
        : page.reload({ waitUntil: "commit" });
    return [
      await opening(`Opening a project of ${GENES} genes`, page, load, ranked),
      await scrolling(`Scrolling ${GENES} genes`, list),
    ];
  });
}

async function reranking(project: ScratchProject): Promise<Figure> {
  const run = (): Promise<number> =>
    time(async () => {
      const { rankings } = await project.call("arena.run", {});
      assert.equal(rankings.filter(({ rank }) => rank).length, RIVALS);
    });
  const full = await run();
  const again: number[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    project.addGene("rival-0", slugger(1000 + round));
    again.push(await run());
  }
  return {
    name: `Re-ranking after one of ${RIVALS} rivals changed, against the full run`,
    detail: `${ms(median(again))} against ${ms(full)}, on ${CASES} cases; with nothing changed, ${ms(await run())}`,
    value: median(again) / full,
    unit: "×",
    target: { atMost: 0.1 },
  };
}

async function manyCases(project: ScratchProject): Promise<Figure[]> {
  writeSuite(project, "bench", CASES);
  for (let rival = 0; rival < RIVALS; rival++)
    project.addGene(`rival-${rival}`, slugger(3 + rival * rival));
  const rerank = await reranking(project);
  return inWindow(project, async (page, url) => {
    const grid = page.locator(`[role=grid][aria-rowcount="${CASES + 1}"]`);
    const load = async (): Promise<void> => {
      // The window comes back to the screen that it was on.
      if (page.url() !== "about:blank")
        return void (await page.reload({ waitUntil: "commit" }));
      await page.goto(url, { waitUntil: "commit" });
      await page
        .locator("nav button", { hasText: "Arena" })
        .dispatchEvent("click");
    };
    const what = `${RIVALS} rivals by ${CASES} cases`;
    return [
      await opening(
        `Opening ${what}`,
        page,
        load,
        grid.locator(".outcome").first(),
      ),
      await scrolling(`Scrolling ${what}`, grid),
      rerank,
    ];
  });
}

export async function arenaScale(): Promise<Figure[]> {
  return [
    ...(await inScratchProject(manyGenes)),
    ...(await inScratchProject(manyCases)),
  ];
}
