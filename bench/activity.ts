/** Opens, scrolls and searches a long history in the window. */
import type { Page } from "@playwright/test";
import assert from "node:assert/strict";
import { dirname } from "node:path";
import { currentUser } from "../packages/engine/project/user.ts";
import { newRunId } from "../packages/engine/store/history.ts";
import {
  recordRun,
  RunDetail,
  RunSummary,
} from "../packages/engine/store/runs.ts";
import { Store } from "../packages/engine/store/store.ts";
import { inScratchProject, type ScratchProject } from "./scratch-project.ts";
import { median, ms, time, type Figure } from "./timing.ts";
import { inWindow, scrolling } from "./window.ts";

const RUNS = 100_000;
const GENES = 20;
const FAILING_EVERY = 50;
const ROUNDS = 5;
const RUNS_TEXT = RUNS.toLocaleString("en-US");
const FILLER = "the quick brown rotifer swims past a lazy water flea ".repeat(
  3,
);

/** Copies of one real run, each with its own text, written as the engine writes them. */
async function fillHistory(project: ScratchProject): Promise<void> {
  project.addGene(
    "echo-0",
    "export const express = (input: unknown) => input;",
  );
  const { runId } = await project.call("gene.run", {
    gene: "echo-0",
    input: 0,
  });
  const real = await project.call("run.get", { runId });
  const [summary, detail] = [RunSummary.parse(real), RunDetail.parse(real)];
  const store = new Store(project.root, currentUser(dirname(project.root)));
  store.exclusively(() => {
    for (let number = 1; number < RUNS; number++) {
      const input = { title: `Post no${number}.`, text: FILLER };
      recordRun(
        store,
        {
          ...summary,
          runId: newRunId(),
          geneName: `echo-${number % GENES}`,
          caller: "mcp",
          client: number % 2 ? "cursor-vscode" : "claude-code",
          startedAt: real.startedAt - (RUNS - number) * 20_000,
          outcome: number % FAILING_EVERY === 1 ? "threw" : "ok",
          inputPreview: JSON.stringify(input).slice(0, 120),
        },
        { ...detail, input, output: input, logs: [`read ${number}`] },
      );
    }
  });
  store.close();
}

/** Until the count is right, and the first row and its output are drawn. */
async function shown(page: Page, count: string, first: string): Promise<void> {
  await page.waitForFunction(
    ([count, first]) =>
      document.querySelector(".screen-head [role=status]")?.textContent ===
        count &&
      [".run-list .list-row", "[aria-label=Output]"].every((selector) =>
        document.querySelector(selector)?.textContent.includes(first),
      ),
    [count, first] as const,
  );
}

async function measure(page: Page, url: string): Promise<Figure[]> {
  const rail = page.getByRole("navigation");
  const showsAll = (): Promise<void> =>
    shown(page, `${RUNS_TEXT} runs`, `no${RUNS - 1}.`);
  const openings: number[] = [];
  await page.goto(url);
  for (let round = 0; round < ROUNDS; round++) {
    await page.getByText("Ranking is current").waitFor();
    await rail.getByRole("button", { name: "Arena" }).click();
    await page.reload();
    await page.getByText("Ranking is current").waitFor();
    openings.push(
      await time(async () => {
        await page.keyboard.press("ControlOrMeta+4");
        await showsAll();
      }),
    );
  }

  const narrowing = async (
    name: string,
    narrow: () => Promise<unknown>,
    ...wanted: [count: string, first: string]
  ): Promise<Figure> => {
    const times: number[] = [];
    for (let round = 0; round < ROUNDS; round++) {
      times.push(await time(() => narrow().then(() => shown(page, ...wanted))));
      await page.getByRole("button", { name: "Show all" }).click();
      await showsAll();
    }
    const detail = `the median of ${ROUNDS}, until ${wanted[0]} and the first one's output are drawn`;
    return { name, detail, value: median(times), unit: "ms" };
  };
  const search = (text: string) => (): Promise<void> =>
    page.getByRole("searchbox").fill(text);
  const figures: Figure[] = [
    {
      name: `Opening ${RUNS_TEXT} runs`,
      detail: `the median of ${ROUNDS} in a freshly loaded page, until the rows and the latest run are drawn; the first took ${ms(openings[0] ?? NaN)}`,
      value: median(openings),
      unit: "ms",
      target: { atMost: 1000 },
    },
    await narrowing(
      "Filtering them by outcome",
      () => page.getByLabel("Outcome").selectOption("Failed"),
      `${(RUNS / FAILING_EVERY).toLocaleString("en-US")} matching runs`,
      `no${RUNS - FAILING_EVERY + 1}.`,
    ),
    await narrowing(
      "Searching them for a word in one",
      search("no4321."),
      "1 matching run",
      "no4321.",
    ),
    await narrowing(
      "Searching them for a word in nearly all",
      search("flea"),
      `${(RUNS - 1).toLocaleString("en-US")} matching runs`,
      `no${RUNS - 1}.`,
    ),
  ];
  const list = page.getByRole("listbox", { name: "Runs" });
  figures.push(await scrolling("Scrolling them", list));
  await list.press("End");
  await list
    .getByRole("option", { selected: true })
    .getByText("echo-0")
    .waitFor();
  assert.equal(await list.locator("[aria-busy=true]").count(), 0);
  return figures;
}

export function activity(): Promise<Figure[]> {
  return inScratchProject(async (project) => {
    await fillHistory(project);
    return inWindow(project, (page, url) => measure(page, url));
  });
}
