/** Drags nodes of a large agent in Chromium, with the whole graph in view. */
import type { Page } from "@playwright/test";
import assert from "node:assert/strict";
import { setTimeout } from "node:timers/promises";
import { inScratchProject } from "./scratch-project.ts";
import { median, ms, type Figure } from "./timing.ts";
import { inWindow, pageCpuMs } from "./window.ts";

const ROWS = 18;
const COLUMNS = 11;
const NODES = ROWS * COLUMNS + 2;
const DRAG_MS = 3000;
/** A common mouse reports 125 times a second. */
const MOUSE_MS = 8;
const ROUNDS = 3;

/** Chains of genes, side by side, from one input to one output. */
function largeAgent(): object {
  const chains = Array.from({ length: ROWS }, (_, row) =>
    Array.from({ length: COLUMNS }, (_, column) => `n${row}_${column}`),
  );
  return {
    nodes: [
      { id: "input", kind: "input" },
      ...chains.flat().map((id) => ({ id, kind: "gene", gene: "echo" })),
      { id: "output", kind: "output" },
    ],
    wires: chains.flatMap((chain) =>
      [...chain, "output"].map((to, place) => ({
        from: chain[place - 1] ?? "input",
        to,
      })),
    ),
  };
}

/** The times of the frames in which the node had moved. Like a hand, the pointer does not wait for the page. */
async function dragInACircle(page: Page, id: string): Promise<number[]> {
  const node = page.locator(`.react-flow__node[data-id="${id}"]`);
  const box = await node.boundingBox();
  assert.ok(box);
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  await page.mouse.move(x, y);
  await page.mouse.down();
  const watch = await node.evaluateHandle((element) => {
    const seen = { times: new Array<number>(), isOver: false };
    void (async () => {
      for (let place = element.style.transform; !seen.isOver;) {
        const time = await new Promise<number>(requestAnimationFrame);
        if (place !== (place = element.style.transform)) seen.times.push(time);
      }
    })();
    return seen;
  });
  const moves: Promise<void>[] = [];
  const started = performance.now();
  for (let elapsed = 0; elapsed < DRAG_MS;) {
    const angle = (elapsed / 1000) * 2 * Math.PI;
    moves.push(
      page.mouse.move(x + 60 * Math.sin(angle), y + 60 * Math.cos(angle) - 60),
    );
    await setTimeout(MOUSE_MS);
    elapsed = performance.now() - started;
  }
  await Promise.all(moves);
  const times = await watch.evaluate((seen) => {
    seen.isOver = true;
    return seen.times;
  });
  await page.mouse.up();
  assert.ok(times.length > 2, "the node did not follow the pointer");
  return times;
}

async function measure(page: Page, name: string): Promise<Figure> {
  const rates: number[] = [];
  const gaps: number[] = [];
  const worked = await pageCpuMs(page, async () => {
    for (let round = 0; round < ROUNDS; round++) {
      const times = await dragInACircle(page, "n9_5");
      const between = times
        .slice(1)
        .map((time, place) => time - (times[place] ?? 0));
      rates.push(
        (between.length * 1000) / between.reduce((sum, gap) => sum + gap),
      );
      gaps.push(...between);
    }
  });
  const cpu = ms(worked / gaps.length);
  const slow = gaps.sort((one, other) => one - other)[
    Math.floor(gaps.length * 0.95)
  ];
  return {
    name,
    detail: `the median of ${ROUNDS} drags; 95% of frames took at most ${ms(slow ?? NaN)}, and the page's thread worked for ${cpu} a frame`,
    value: median(rates),
    unit: "frames a second",
  };
}

async function measureAt(page: Page, url: string): Promise<Figure[]> {
  await page.goto(url);
  await page.getByRole("button", { name: "Agents" }).click();
  await page.locator(".screen-head .chip[data-outdated=false]").waitFor();
  assert.equal(await page.locator(".react-flow__node").count(), NODES);
  const one = await measure(page, `Dragging a node in a graph of ${NODES}`);
  await page.keyboard.press("ControlOrMeta+a");
  const all = await measure(page, `Dragging all ${NODES} at once`);
  return [{ ...one, target: { atLeast: 30 } }, all];
}

export function canvasDrag(): Promise<Figure[]> {
  return inScratchProject(async (project) => {
    project.addGene(
      "echo",
      "export const express = (input: unknown) => input;",
    );
    project.write("agents/large.json", JSON.stringify(largeAgent()));
    return inWindow(project, measureAt);
  });
}
