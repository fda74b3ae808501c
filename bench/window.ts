/** Drives the window of `rotifer ui` in Chromium. */
import { chromium, type Locator, type Page } from "@playwright/test";
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { findChrome } from "../scripts/chrome.js";
import { ROOT } from "../scripts/programs.js";
import type { ScratchProject } from "./scratch-project.ts";
import { ms, type Figure } from "./timing.ts";

const SCROLL_MS = 3000;
/** A brisk flick of a wheel: two rows or so in every frame. */
const SCROLL_STEP = 60;

/** Serves the project, and gives a blank page and the address to open in it. */
export async function inWindow<T>(
  project: ScratchProject,
  work: (page: Page, url: string) => Promise<T>,
): Promise<T> {
  const executablePath = process.env.ROTIFER_TEST_CHROME ?? findChrome();
  assert.ok(
    executablePath,
    "this benchmark needs Chrome or Chromium; ROTIFER_TEST_CHROME can name one",
  );
  const browser = await chromium.launch({
    executablePath,
    args: ["--disable-background-networking"],
  });
  const home = dirname(project.root);
  const server = spawn(
    process.execPath,
    [
      join(ROOT, "dist/cli/rotifer.js"),
      "ui",
      "--no-open",
      "--project",
      project.root,
    ],
    {
      env: { ...process.env, HOME: home, USERPROFILE: home },
      stdio: ["ignore", "pipe", "ignore"],
    },
  );
  const exited = once(server, "exit");
  try {
    for await (const url of createInterface(server.stdout)) {
      const viewport = { width: 1440, height: 900 };
      return await work(await browser.newPage({ viewport }), url);
    }
    return assert.fail("rotifer ui did not start");
  } finally {
    await browser.close();
    server.kill();
    await exited;
  }
}

/** Unlike wall time, the page's own CPU time hardly depends on what else the machine is doing. */
export async function pageCpuMs(
  page: Page,
  work: () => Promise<unknown>,
): Promise<number> {
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  await work();
  const { metrics } = await session.send("Performance.getMetrics");
  await session.detach();
  const seconds = metrics.find(({ name }) => name === "TaskDuration")?.value;
  return (seconds ?? NaN) * 1000;
}

/** Scrolls a list a step in every frame, turning at its ends. */
export async function scrolling(name: string, list: Locator): Promise<Figure> {
  let gaps: number[] = [];
  const cpu = await pageCpuMs(list.page(), async () => {
    gaps = await list.evaluate(
      async (element, { duration, step }) => {
        if (element.scrollHeight < 2 * element.clientHeight)
          throw new Error("there is nothing to scroll");
        const between: number[] = [];
        const started = await new Promise<number>(requestAnimationFrame);
        for (let last = started; last - started < duration;) {
          const top = element.scrollTop;
          element.scrollTop += step;
          if (element.scrollTop === top) step = -step;
          const time = await new Promise<number>(requestAnimationFrame);
          between.push(time - last);
          last = time;
        }
        return between;
      },
      { duration: SCROLL_MS, step: SCROLL_STEP },
    );
  });
  const slow = gaps.toSorted((one, other) => one - other)[
    Math.floor(gaps.length * 0.95)
  ];
  return {
    name,
    detail: `${SCROLL_STEP} px a frame; 95% of frames took at most ${ms(slow ?? NaN)}, and the page's thread worked for ${ms(cpu / gaps.length)} a frame`,
    value: (gaps.length * 1000) / gaps.reduce((sum, gap) => sum + gap),
    unit: "frames a second",
    target: { atLeast: 50 },
  };
}
