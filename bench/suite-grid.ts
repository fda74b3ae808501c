/** Opens, scrolls and edits a large suite as a grid, in Chromium. */
import type { Page } from "@playwright/test";
import { countOf } from "../packages/engine/presentation/amounts.ts";
import { inScratchProject } from "./scratch-project.ts";
import { ms, type Figure } from "./timing.ts";
import { inWindow, pageCpuMs, scrolling } from "./window.ts";

const CASES = 5000;
const EDITS = 10;

/** Ends when what the last key changed has been drawn. */
function drawn(page: Page): Promise<unknown> {
  return page.evaluate(
    () =>
      new Promise((resolve) =>
        requestAnimationFrame(() => setTimeout(resolve)),
      ),
  );
}

async function measure(page: Page, url: string): Promise<Figure[]> {
  const cases = countOf(CASES, "case");
  page.setDefaultTimeout(120_000);
  await page.goto(url);
  await page.locator(".count.good[data-outdated=false]").waitFor();
  const grid = page.getByRole("grid");
  const started = performance.now();
  await page.getByRole("tab", { name: "Shared suite" }).click();
  await grid.waitFor();
  const opening = performance.now() - started;

  await grid.focus();
  const editing = await pageCpuMs(page, async () => {
    for (let edit = 0; edit < EDITS; edit++) {
      await page.keyboard.type("x\n");
      await drawn(page);
    }
  });
  await grid
    .getByText("x", { exact: true })
    .nth(EDITS - 1)
    .waitFor();
  return [
    {
      name: `Opening a suite of ${cases} as a grid`,
      detail: "from the click on its tab to its rows",
      value: opening,
      unit: "ms",
      target: { atMost: 1000 },
    },
    {
      name: "Editing one of its cells",
      detail: `the page's thread worked for ${ms(editing)} in ${EDITS} edits, drafts included`,
      value: editing / EDITS,
      unit: "ms",
    },
    await scrolling("Scrolling that grid", grid),
  ];
}

export function suiteGrid(): Promise<Figure[]> {
  return inScratchProject(async (project) => {
    project.addGene(
      "echo",
      "export const express = (input: unknown) => input;",
    );
    const testCases = Array.from({ length: CASES }, (_, n) => {
      const input = { title: `The title of page ${n}`, length: n };
      return { name: `page ${n}`, input, expectedOutput: input };
    });
    project.write("arena/bench.json", JSON.stringify({ testCases }, null, 2));
    return inWindow(project, measure);
  });
}
