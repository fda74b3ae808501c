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

/** Every round has a server that has only just started, and a browser with an empty cache. */
async function inNewWindows(
  project: ScratchProject,
  what: string,
  start: string,
  open: (page: Page, url: string) => Promise<{ took: number; list: Locator }>,
): Promise<Figure[]> {
  const times: number[] = [];
  const scrolls: Figure[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    await inWindow(project, async (page, url) => {
      const { took, list } = await open(page, url);
      times.push(took);
      if (round > 0) return;
      await settled(page);
      scrolls.push(await scrolling(`Scrolling ${what}`, list));
    });
  }
  const opening: Figure = {
    name: `Opening ${what}`,
    detail: `from ${start}, with a new server and browser each time; the median of ${times.map(ms).join(", ")}`,
    value: median(times),
    unit: "ms",
    target: { atMost: 1000 },
  };
  return [opening, ...scrolls];
}

/** A locator's own waiting would add its polling interval to the time. */
function painted(page: Page, selector: string): Promise<unknown> {
  return page.waitForFunction((one) => document.querySelector(one), selector);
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
  const what = `a project of ${GENES} genes`;
  const starts: number[] = [];
  const figures = await inNewWindows(
    project,
    what,
    "when the page connects to the engine",
    async (page, url) => {
      const list = '[role=listbox][aria-label="Genes"]';
      const asked = performance.now();
      const connected = page
        .waitForEvent("websocket")
        .then(() => performance.now());
      await page.goto(url, { waitUntil: "commit" });
      await painted(page, `${list} .trailing`);
      const shown = performance.now();
      starts.push(shown - asked);
      assert.match(await page.locator(list).innerText(), /#1/);
      return { took: shown - (await connected), list: page.locator(list) };
    },
  );
  const whole: Figure = {
    name: `Starting the window with ${what}`,
    detail: `the same, with the time that the page takes to load its own code; the median of ${starts.map(ms).join(", ")}`,
    value: median(starts),
    unit: "ms",
    target: { atMost: 1000 },
  };
  return [...figures, whole];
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
  const what = `a domain of ${RIVALS} rivals by ${CASES} cases`;
  const figures = await inNewWindows(
    project,
    what,
    "the click on Arena",
    async (page, url) => {
      const grid = `[role=grid][aria-rowcount="${CASES + 1}"]`;
      await page.goto(url);
      // The click comes at once, while the first screen is still busy.
      await painted(page, "nav button");
      const took = await time(async () => {
        await page
          .locator("nav button", { hasText: "Arena" })
          .dispatchEvent("click");
        await painted(page, `${grid} .outcome`);
      });
      return { took, list: page.locator(grid) };
    },
  );
  return [...figures, rerank];
}

export async function arenaScale(): Promise<Figure[]> {
  return [
    ...(await inScratchProject(manyGenes)),
    ...(await inScratchProject(manyCases)),
  ];
}
